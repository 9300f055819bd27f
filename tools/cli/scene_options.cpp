#include "scene_options.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <future>
#include <map>
#include <ranges>
#include <set>

#include <lucivox/io/text.hpp>
#include <lucivox/scene/layer_edits.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/presets.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "flag_values.hpp"
#include "number_order.hpp"
#include "open_flags.hpp"
#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

glm::ivec2 parseSize(const std::string& text) {
    const auto parts = split(text, "xX, ");
    const auto side = [&](size_t i) {
        return parts.size() == 2 ? toInteger(parts[i]).value_or(0) : 0;
    };
    if (std::min(side(0), side(1)) < 1 || std::max(side(0), side(1)) > maxImageSide)
        fail("--size {}: expected WIDTHxHEIGHT, each from 1 to {}", text, maxImageSide);
    return {side(0), side(1)};
}

/// The scene file's "input:1" is the place where the volumes take turns, or else its first file.
Scene sceneForEach(const SceneOptions& options) {
    const std::vector<std::string> volumes = volumeInputs(options);
    if (volumes.empty()) fail("--each: there are no volumes among the inputs");
    std::vector<std::string> inputs{volumes[0]};
    std::ranges::copy_if(options.inputs, std::back_inserter(inputs), isSceneFile);
    Scene scene = sceneFromInputs(inputs, options.open);
    if (inputs.size() == 1 || scene.layers.size() == readScene(inputs[1]).layers.size())
        return scene;
    scene.layers.pop_back();
    replaceFile(scene, std::string{scene.layers[0].file}, volumes[0]);
    for (Layer& layer : scene.layers)
        if (layer.file == volumes[0] && options.open != OpenOptions{}) layer.open = options.open;
    return scene;
}

}  // namespace

std::vector<std::string> volumeInputs(const SceneOptions& options) {
    std::vector<std::string> volumes = options.inputs;
    std::erase_if(volumes, isSceneFile);
    sortByNumber(volumes);
    return volumes;
}

void printNotes(const Scene& scene) {
    std::set<std::string> told;
    for (const Layer& layer : scene.layers)
        if (told.insert(layer.file).second) printNotes(layer.file, layer.volume->info().notes);
}

Scene describedScene(const SceneOptions& options) {
    if (const size_t count = volumeInputs(options).size(); !options.each && count > maxLayers)
        fail(
            "{} volumes are more than the {} layers of a scene; `render --each` takes them in turn",
            count, maxLayers);
    Scene scene =
        options.each ? sceneForEach(options) : sceneFromInputs(options.inputs, options.open);
    if (!options.size.empty()) scene.size = parseSize(options.size);
    if (!options.view.empty())
        scene.camera = {.view = parseChoice<StandardView>("--view", options.view),
                        .fov = scene.camera.fov,
                        .projection = scene.camera.projection};
    if (!options.projection.empty())
        scene.camera.projection = parseChoice<Projection>("--projection", options.projection);
    if (!options.background.empty())
        scene.background =
            options.background == "transparent"
                ? glm::dvec4{0}
                : withContext("--background", [&] { return parseColor(options.background); });
    if (options.frame) scene.frame = *options.frame;
    if (options.samples) scene.samples = options.samples;
    if (options.mipmaps) scene.mipmaps = true;
    for (const auto& edit : options.edits) edit(scene);
    applyBeforeLoading(options.layers, scene);
    return scene;
}

void declareSceneFlags(Command& command, SceneOptions& options, Command::Need inputs) {
    command.list("INPUT", options.inputs, "",
                 "Volume files or folders, a scene .json, or sample:head", inputs);
    command.group("Picture");
    command.text("--plugin", options.plugin.plugin, "NAME",
                 "How to draw: dvr, mip, slice, ... (see `lucivox plugins`)");
    command.list("--set", options.plugin.assignments, "KEY=VALUE", "A parameter of the plugin");
    command.text("--size", options.size, "WxH", "In pixels; 1024x1024 by default");
    command.text("--background", options.background, "COLOR",
                 "#rrggbb, R,G,B[,A] from 0 to 1, or transparent");
    command.number("--samples", options.samples, 1, 1 << 20, "Rays for each pixel");
    command.toggle("--mipmaps", options.mipmaps,
                   "Average the voxels where they are smaller than pixels");
    command.number("--frame", options.frame, 0, 1 << 30, "The time step, counting from 0");

    command.group("Camera");
    command.text("--view", options.view, "SIDE",
                 "anterior, posterior, left, right, superior or inferior");
    command.text("--projection", options.projection, "KIND", "perspective or orthographic");
    declareCameraFlags(command, options.edits);

    command.group("Light");
    declareLightFlags(command, options.edits);

    command.group("Layers");
    declareLayerFlags(command, options.layers);
    declareOpenFlags(command, options.open);

    command.group("Machine");
    command.text("--backend", options.machine.backend, "NAME", "auto, cuda or cpu");
    declareLimitFlags(command, options.machine, "A limit on the back end's memory, such as 512M");
}

Job startJob(const SceneOptions& options) {
    applyLimits(options.machine);
    Scene scene = describedScene(options);

    // CUDA takes as long to start as a large file does to read.
    Progress progress;
    auto starting = std::async(std::launch::async, [&, copy = scene]() mutable {
        try {
            Job job{startRenderer(options.machine), std::move(copy)};
            applyPlugin(options.plugin, job.renderer.plugins(), job.scene);
            return job;
        } catch (const Error&) {
            progress.cancel();
            throw;
        }
    });
    try {
        const TerminalProgress watcher{progress};
        VolumeLoader{options.machine.team}.load(scene, progress);
    } catch (const Cancelled&) {
        (void)starting.get();  // throws the cause, unless that lies with another process
        throw;
    }
    Job job = starting.get();
    job.scene.layers = std::move(scene.layers);
    applyAfterLoading(options.layers, job.scene);
    if (options.machine.team && options.machine.team->rank > 0) return job;
    printNotes(job.scene);
    printBackend(job.renderer);
    return job;
}

}  // namespace lucivox::cli
