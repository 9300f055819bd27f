#include <nlohmann/json.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/render/frame_timer.hpp>
#include <lucivox/render/image_error.hpp>
#include <lucivox/render/png.hpp>
#include <lucivox/scene/defaults.hpp>

#include "commands.hpp"
#include "output_guard.hpp"

namespace lucivox::cli {
namespace {

struct BenchOptions {
    SceneOptions scene;
    std::optional<int> frames = 24;
    bool json = false, error = false, edit = false;
    std::string output;
};

void declareBench(Command& command, BenchOptions& options) {
    command.number("--frames", options.frames, 1, 1'000'000, "How many; 24 by default");
    command.toggle("--error", options.error,
                   "Also measure the error against a converged image, which is slow");
    command.toggle("--edit", options.edit, "Also time a frame after a transfer-function edit");
    command.toggle("--json", options.json, "Print JSON");
    command.text("-o,--output", options.output, "FILE", "Write frame 0 as a PNG");
    declareSceneFlags(command, options.scene);
}

/// At a sixteenth of a voxel; or for a plugin whose error is noise, with 16 times the rays.
Image convergedImage(Renderer& renderer, Scene scene) {
    if (renderer.plugins().find(scene.plugin)->schema().samples > 1) {
        scene.samples = std::min(16 * renderer.passCount(scene), 1 << 20);
    } else {
        scene.params["step"] = 1.0 / 16;
    }
    return renderer.render(scene);
}

/// The median time to a new frame after the first layer's transfer function has moved a little.
double editMilliseconds(FrameTimer& timer, Scene scene, Look look) {
    const TransferFunction transfer = controlPointsOf(scene, 0, look);
    const glm::dvec2 range = transfer.range();
    // Enough for the renderer's store of earlier scenes to fill and turn over.
    std::array<double, 15> times{};
    for (size_t i = 0; i < times.size(); ++i) {
        scene.layers[0].transfer =
            transfer.remapped(range, range + (range.y - range.x) * 1e-4 * (i + 1));
        times.at(i) = timer.milliseconds(scene);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void runBench(const BenchOptions& options) {
    auto [renderer, scene] = startJob(options.scene);
    if (!options.output.empty()) OutputGuard{options.scene, scene}.check(options.output);
    if (options.edit && kindOf(scene.layers[0]) == LayerKind::Labels)
        fail("--edit: the first layer is a label map, which has no transfer function");
    const Camera camera = renderer.camera(scene);
    scene.camera = Framing::exactly(camera);
    FrameTimer timer{renderer, scene};
    const double first = timer.milliseconds(scene);
    renderer.preload(scene);

    const int frames = *options.frames;
    double total = 0, slowest = 0;
    Image image;
    for (int frame = 0; frame < frames; ++frame) {
        scene.camera = Framing::exactly(camera.orbited(1.0 * frame / frames));
        const double taken = timer.milliseconds(scene);
        total += taken;
        slowest = std::max(slowest, taken);
        if (frame == 0) image = timer.image();
    }
    if (!options.output.empty()) writePng(options.output, image);

    scene.camera = Framing::exactly(camera);
    nlohmann::ordered_json result{{"backend", backendName(renderer.device().backend())},
                                  {"device", renderer.device().name()},
                                  {"frames", frames},
                                  {"frame_ms", total / frames},
                                  {"slowest_frame_ms", slowest},
                                  {"first_frame_ms", first},
                                  {"memory_bytes", renderer.resources().usedBytes()}};
    constexpr int sides = 4;
    uint64_t samples = 0;
    for (int side = 0; side < sides; ++side) {
        Scene turned = scene;
        turned.camera = Framing::exactly(camera.orbited(1.0 * side / sides));
        samples += renderer.countSamples(turned);
    }
    result["samples"] = samples / sides;
    if (options.error)
        result["error_db"] = compareImages(image, convergedImage(renderer, scene)).decibels;
    if (options.edit)
        result["edit_ms"] =
            editMilliseconds(timer, scene, renderer.plugins().find(scene.plugin)->schema().look);
    if (options.json) return fmt::print("{}\n", result.dump(2));

    fmt::print("{:.3f} ms a frame over {} frames; the slowest took {:.3f} ms\n", total / frames,
               frames, slowest);
    fmt::print("{:.1f} ms for the first, with uploads and maps\n", first);
    fmt::print("{:.1f} samples a pixel, from four sides\n",
               result["samples"].get<double>() / scene.size.x / scene.size.y);
    if (options.edit)
        fmt::print("{:.3f} ms for a frame after an edit\n", result["edit_ms"].get<double>());
    if (options.error)
        fmt::print("{:.1f} dB against a converged image\n", result["error_db"].get<double>());
}

}  // namespace

void addBench(Command& root) {
    root.add("bench", "Time frames over one orbit", declareBench, runBench);
}

}  // namespace lucivox::cli
