#include <GLFW/glfw3.h>

#include <lucivox/core/error.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/render/png.hpp>

#include "app/benchmark.hpp"
#include "app/clock.hpp"
#include "launch.hpp"
#include "ui/screen.hpp"

namespace lucivox::viewer {
namespace {

/// How long a frame waits for the picture that it asked for. One that comes in time is on the
/// screen a whole refresh sooner, and agrees with its overlays.
constexpr double picturePatience = .005;

template <class Enum>
std::optional<Enum> chosen(const char* flag, const std::string& text) {
    if (text.empty()) return {};
    return withContext(flag, [&] { return static_cast<Enum>(choose(text, choices(Enum{}))); });
}

std::optional<float> scaleOf(const std::string& text) {
    if (text.empty()) return {};
    const auto scale = toNumber(text);
    if (!scale || !(*scale >= .5 && *scale <= 4))
        fail("--scale {}: expected a number from 0.5 to 4", text);
    return static_cast<float>(*scale);
}

/// The window and its loop. Members that hold textures come after those that made them.
class Viewer {
public:
    explicit Viewer(const Launch& launch)
        : launch_{launch},
          scene_{launch.scene},
          presenter_{glfwGetProcAddress},
          gui_{window_, scaleOf(launch.flags.scale)},
          work_{launch.startRenderer(scene_), scene_, window_,
                chosen<DisplayPath>("--display", launch.flags.display)},
          ui_{work_},
          screen_{ui_} {
        const auto layout = chosen<Layout>("--layout", launch.flags.layout);
        if (const auto frames = launch.flags.benchmarkFrames) {
            if (launch.inputs.empty()) fail("--benchmark needs a volume or a scene");
            benchmark_.emplace(*frames);
        }
        if (!launch.inputs.empty())
            work_.open(launch.inputs, scene_, [&launch, layout](Session& session) {
                launch.applyLooks(session.scene);
                session.layout = layout.value_or(session.layout);
            });
        if (!launch.pluginSource.empty()) work_.watchPlugin(launch.pluginSource);
        ui_.showsPanels = !launch.flags.noPanels;
        window_.setVsync(!benchmark_);
        window_.show(launch.sized
                         ? scene_.size + screen_.marginSize()
                         : min(glm::ivec2{dp(1440, 920)}, AppWindow::desktopSize() * 19 / 20));
    }

    void run() {
        while (!ui_.quit) {
            window_.wait(takeRedrawWish());
            if (const auto wait = work_.update(ui_.pictures.current)) redrawWithin(*wait);
            if (window_.size().x > 0 && window_.size().y > 0) {
                drawFrame();
            } else {
                window_.events.clear();
            }
        }
    }

private:
    void drawFrame() {
        // Where the pointer happens to rest is no part of a screenshot or a benchmark.
        const bool unattended = !launch_.flags.screenshot.empty() || benchmark_;
        if (unattended) window_.events.clear();
        ui_.pictures = work_.thread.pictures();
        ui_.key = gui_.beginFrame();
        screen_.draw(window_);
        work_.submit();
        ui_.pictures = work_.thread.pictures(picturePatience);

        constexpr glm::vec3 gapColor{.173, .18, .208};
        presenter_.clear(window_.size(), gapColor);
        for (size_t pane = 0; pane < paneCount; ++pane) {
            const auto& place = screen_.places().at(pane);
            const auto& texture = ui_.pictures.panes.at(pane).texture;
            if (place && texture) presenter_.draw(*texture, *place, dp(10));
        }
        gui_.endFrame();
        if (unattended) {
            runUnattended();
        } else {
            window_.swap();
        }
    }

    /// Ends the frame of a screenshot or a benchmark, for which a failure is the end.
    void runUnattended() {
        for (const Notice& notice : work_.notices)
            if (notice.kind == Notice::Kind::Failure) fail("{}", notice.text);
        for (const PaneFrame& frame : ui_.pictures.panes)
            if (!frame.error.empty()) fail("{}", frame.error);
        const bool loaded =
            !work_.jobs.busy() && !(work_.watcher && work_.watcher->status().compiling);
        if (benchmark_) {
            Presenter::finish();
            const double drawnAt = now();
            window_.swap();
            if (loaded && benchmark_->advance(work_, ui_.pictures, now() - drawnAt)) {
                fmt::print("{}\n", benchmark_->report(work_));
                benchmark_.reset();
                ui_.quit = launch_.flags.screenshot.empty();
            }
            if (ui_.pictures.current && loaded) redrawWithin(0);
            return;
        }
        // Widgets take a few frames to find their sizes.
        constexpr int settlingFrames = 3;
        settled_ = loaded && ui_.pictures.finished() ? settled_ + 1 : 0;
        if (settled_ > 0) redrawWithin(0);
        if (settled_ == settlingFrames) {
            writePng(launch_.flags.screenshot, presenter_.capture());
            ui_.quit = true;
        }
        window_.swap();
    }

    const Launch& launch_;
    Scene scene_;
    AppWindow window_;
    Presenter presenter_;
    Gui gui_;
    Workspace work_;
    Context ui_;
    Screen screen_;
    std::optional<Benchmark> benchmark_;
    int settled_ = 0;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] void lucivox_view(const Launch& launch) {
    Viewer{launch}.run();
}

}  // namespace lucivox::viewer
