#include "app/benchmark.hpp"

#include <algorithm>
#include <span>

#include <lucivox/core/error.hpp>
#include <lucivox/scene/defaults.hpp>

#include "app/clock.hpp"
#include "model/scene_edits.hpp"

namespace lucivox::viewer {

bool Benchmark::advance(Workspace& work, const Pictures& shown, double swapSeconds) {
    if (!changedAt_) {
        if (!shown.finished()) return false;
        if (kindOf(work.layer()) != LayerKind::Intensity)
            fail("--benchmark edits a transfer function, but the first layer is a label map");
        work.session().layout = Layout::Volume;
        camera_ = work.session().camera();
        transfer_ = controlPointsOf(work.scene(), 0, work.look());
    } else {
        if (!shown.current) return false;
        const PaneFrame& frame = shown.panes[volumePane];
        timings_.push_back({now() - *changedAt_, frame.seconds, swapSeconds, frame.detail});
        if (std::ssize(timings_) == 2 * frames_) return true;
    }
    change(work);
    return false;
}

void Benchmark::change(Workspace& work) {
    changedAt_ = now();
    const double phase = (static_cast<double>(timings_.size()) + 1) / frames_;
    if (phase <= 1) {
        work.session().setCamera(camera_.orbited(phase));
        return;
    }
    // Slides the whole function by a twentieth of its range, so that no two edits are alike.
    const glm::dvec2 range = transfer_.range();
    setTransfer(work.scene(), 0, work.look(),
                transfer_.remapped(range, range + (range.y - range.x) * (phase - 1) / 20));
}

std::string Benchmark::report(const Workspace& work) const {
    const auto summary = [](std::span<const Timing> part) {
        std::vector<double> times;
        Timing sum{};
        for (const Timing& timing : part) {
            times.push_back(timing.seconds);
            sum = {sum.seconds + timing.seconds, sum.drawSeconds + timing.drawSeconds,
                   sum.swapSeconds + timing.swapSeconds, sum.detail + timing.detail};
        }
        std::ranges::sort(times);
        const auto count = static_cast<double>(part.size());
        return fmt::format(
            R"({{"fps": {:.1f}, "median_ms": {:.2f}, "p95_ms": {:.2f}, "draw_ms": {:.2f}, "swap_ms": {:.2f}, "detail": {:.3f}}})",
            count / sum.seconds, 1e3 * times[times.size() / 2],
            1e3 * times[times.size() * 95 / 100], 1e3 * sum.drawSeconds / count,
            1e3 * sum.swapSeconds / count, sum.detail / count);
    };
    const Machine& machine = work.thread.machine();
    const std::span all{timings_};
    return fmt::format(
        "{{\n  \"backend\": \"{}\",\n  \"display\": \"{}\",\n  \"size\": [{}, {}],\n  \"orbit\": "
        "{},\n  \"edit\": {}\n}}",
        backendName(machine.backend), choices(machine.path).at(static_cast<size_t>(machine.path)),
        work.paneSizes[volumePane].x, work.paneSizes[volumePane].y, summary(all.first(frames_)),
        summary(all.last(frames_)));
}

}  // namespace lucivox::viewer
