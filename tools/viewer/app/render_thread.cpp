#include "app/render_thread.hpp"

#include <algorithm>
#include <utility>

#include <lucivox/core/error.hpp>

#include "app/app_window.hpp"

namespace lucivox::viewer {
namespace {

/// For the drafts of all panes together; it leaves room for the rest of a thirtieth of a second.
constexpr double draftSeconds = .026;
/// For one step of refinement, which is how long a new request may have to wait.
constexpr double refineSeconds = .008;

Machine examine(const Device& device, std::optional<DisplayPath> wanted) {
    Machine machine{device.backend(), device.name(), device.whyNotCuda()};
    machine.whyNoInterop =
        wanted == DisplayPath::Upload ? "upload was asked for" : whyNoInterop(device);
    if (machine.whyNoInterop.empty()) {
        machine.path = DisplayPath::Interop;
    } else if (wanted == DisplayPath::Interop) {
        fail("--display interop: {}", machine.whyNoInterop);
    }
    return machine;
}

}  // namespace

bool Pictures::finished() const {
    return current && std::ranges::all_of(panes, [](const PaneFrame& pane) {
               return !pane.texture || pane.finished();
           });
}

RenderThread::RenderThread(Renderer renderer, AppWindow& window, std::optional<DisplayPath> path)
    : window_{window},
      machine_{examine(renderer.device(), path)},
      renderer_{std::move(renderer)},
      panes_(paneCount, PaneRenderer{renderer_, machine_.path}),
      thread_{[this](const std::stop_token& stop) { serve(stop); }} {}

RenderThread::~RenderThread() = default;

void RenderThread::nudge() {
    hasWork_ = true;
    changed_.notify_all();
}

void RenderThread::show(size_t pane, const std::optional<Scene>& scene) {
    const Lock lock{mutex_};
    if (requests_.at(pane).scene == scene) return;
    requests_.at(pane) = {scene, true};
    if (pane == volumePane) pickWaiting_ = true;
    nudge();
}

void RenderThread::redraw() {
    const Lock lock{mutex_};
    for (Request& request : requests_) request.waiting = true;
    nudge();
}

void RenderThread::pick(std::optional<glm::dvec2> pixel) {
    const Lock lock{mutex_};
    if (pixel == pickAt_) return;
    pickAt_ = pixel;
    pickWaiting_ = true;
    if (!pixel) pictures_.picked.reset();
    nudge();
}

std::future<void> RenderThread::run(std::function<void(Renderer&)> task) {
    const Lock lock{mutex_};
    nudge();
    return tasks_.emplace_back(std::move(task)).get_future();
}

Pictures RenderThread::pictures(double patience) {
    Lock lock{mutex_};
    pictures_.current = changed_.wait_for(lock, std::chrono::duration<double>{patience}, [&] {
        return !drafting_ && std::ranges::none_of(requests_, &Request::waiting);
    });
    return pictures_;
}

void RenderThread::serve(const std::stop_token& stop) {
    const auto context = window_.useSharedContext();
    Lock lock{mutex_};
    while (changed_.wait(lock, stop, [&] { return hasWork_; }) && !stop.stop_requested()) {
        // A pick follows each round of drafts, so that playback cannot starve the readout.
        const bool tasked = runTask(lock), drafted = drawDrafts(lock), picked = answerPick(lock);
        hasWork_ = tasked || drafted || picked || refinePane(lock);
    }
    pictures_ = {};
    panes_.clear();
}

bool RenderThread::runTask(Lock& lock) {
    if (tasks_.empty()) return false;
    auto task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task(renderer_);
    lock.lock();
    return true;
}

bool RenderThread::drawDrafts(Lock& lock) {
    std::vector<std::pair<size_t, std::optional<Scene>>> wanted;
    int visible = 0;
    for (size_t pane = 0; pane < paneCount; ++pane) {
        if (!std::exchange(requests_.at(pane).waiting, false)) continue;
        visible += wanted.emplace_back(pane, requests_.at(pane).scene).second.has_value();
    }
    if (wanted.empty()) return false;
    drafting_ = true;
    lock.unlock();
    for (auto& [pane, scene] : wanted) {
        if (scene) {
            panes_[pane].draft(std::move(*scene), draftSeconds / visible);
        } else {
            panes_[pane].clear();
        }
    }
    lock.lock();
    drafting_ = false;
    announce();
    return true;
}

bool RenderThread::answerPick(Lock& lock) {
    const Request& request = requests_[volumePane];
    if (request.waiting || !std::exchange(pickWaiting_, false)) return false;
    if (!pickAt_ || !request.scene || !panes_[volumePane].frame().error.empty()) return false;
    const Scene scene = *request.scene;
    const glm::dvec2 pixel = *pickAt_;
    lock.unlock();
    std::optional<glm::dvec3> picked;
    try {
        picked = renderer_.pick(scene, pixel);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): drawing reports the same
    }
    lock.lock();
    if (pickAt_ && picked != pictures_.picked) {
        pictures_.picked = picked;
        window_.wake();
    }
    return true;
}

bool RenderThread::refinePane(Lock& lock) {
    // Every pane comes to full detail before any gets a second pass.
    const auto pane = std::ranges::min_element(panes_, {}, [](const PaneRenderer& one) {
        return std::pair{one.finished(), one.frame().passes};
    });
    if (pane->finished()) return false;
    lock.unlock();
    const bool improved = pane->refine(refineSeconds);
    lock.lock();
    if (improved) announce();
    return true;
}

void RenderThread::announce() {
    for (size_t pane = 0; pane < paneCount; ++pane) pictures_.panes.at(pane) = panes_[pane].frame();
    pictures_.memory = renderer_.resources().usedBytes();
    changed_.notify_all();
    window_.wake();
}

}  // namespace lucivox::viewer
