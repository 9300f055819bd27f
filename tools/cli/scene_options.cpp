#include "scene_options.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <set>

#include <lucivox/core/parallel.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/presets.hpp>
#include <lucivox/scene/scene_file.hpp>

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

std::optional<uint64_t> parseMemory(const std::string& text) {
    if (text.empty()) return {};
    const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::string suffix = lowerCase(trim(text.substr(digits)));
    const size_t power = suffix.empty() ? 0 : std::string_view{"bkmgt"}.find(suffix[0]);
    const auto amount = toNumber(text.substr(0, digits));
    const bool known = suffix.size() < 2 || suffix.substr(1) == "b" || suffix.substr(1) == "ib";
    if (!amount || *amount <= 0 || power == std::string_view::npos || !known)
        fail("--memory {}: expected a size such as 512M or 8G", text);
    return static_cast<uint64_t>(std::min(std::ldexp(*amount, 10 * static_cast<int>(power)), 1e18));
}

template <class Enum>
Enum parseChoice(std::string_view flag, const std::string& text) {
    return withContext(flag, [&] { return static_cast<Enum>(choose(text, choices(Enum{}))); });
}

void printNotes(const Scene& scene) {
    std::set<std::string> told;
    for (const Layer& layer : scene.layers)
        if (told.insert(layer.file).second)
            for (const std::string& note : layer.volume->info().notes)
                fmt::print(stderr, "lucivox: {}: {}\n", printable(layer.file), note);
}

}  // namespace

Scene describedScene(const SceneOptions& options) {
    Scene scene = sceneFromInputs(options.inputs, options.open);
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
    for (Layer& layer : scene.layers) {
        if (options.channel) layer.channel = options.channel;
        if (!options.kind.empty()) layer.kind = parseChoice<LayerKind>("--kind", options.kind);
    }
    return scene;
}

/// Looks go to the intensities; where all layers look like labels, the flag says that they are not.
void applyLooks(const SceneOptions& options, Scene& scene) {
    const auto isLabels = [](const Layer& layer) { return kindOf(layer) == LayerKind::Labels; };
    if (options.preset.empty() && options.colormap.empty() && options.range.empty()) return;
    const bool allLabels = std::ranges::all_of(scene.layers, isLabels);
    for (Layer& layer : scene.layers) {
        if (!allLabels && isLabels(layer)) continue;
        TransferFunction& transfer = layer.transfer;
        if (!options.preset.empty()) transfer = preset(options.preset).fittedTo(*layer.volume);
        const bool complete = !transfer.color.empty() && !transfer.opacity.empty();
        if (!options.range.empty()) {
            const auto ends = parseNumbers("--range", options.range, 2);
            layer.window.range = {ends[0], ends[1]};
            if (complete) transfer = transfer.remapped(transfer.range(), *layer.window.range);
        }
        if (!options.colormap.empty()) {
            const TransferFunction ramp{colormap(layer.window.colormap = options.colormap)};
            transfer.color = complete ? ramp.remapped({0, 1}, transfer.range()).color
                                      : std::vector<ColorPoint>{};
        }
    }
}

void declareSceneFlags(Command& command, SceneOptions& options, Command::Need inputs) {
    command.list("INPUT", options.inputs, "",
                 "Volume files or folders, a scene .json, or sample:head", inputs);
    command.group("Picture");
    command.text("--plugin", options.plugin.plugin, "NAME",
                 "How to draw: dvr, mip, slice, ... (see `lucivox plugins`)");
    command.list("--set", options.plugin.assignments, "KEY=VALUE", "A parameter of the plugin");
    command.text("--size", options.size, "WxH", "In pixels; 1024x1024 by default");
    command.text("--view", options.view, "SIDE",
                 "anterior, posterior, left, right, superior or inferior");
    command.text("--projection", options.projection, "KIND", "perspective or orthographic");
    command.text("--background", options.background, "COLOR",
                 "#rrggbb, R,G,B[,A] from 0 to 1, or transparent");
    command.number("--samples", options.samples, 1, 1 << 20, "Rays for each pixel");

    command.group("Layers");
    command.text("--preset", options.preset, "NAME", "A transfer function, such as ct-bone");
    command.text("--colormap", options.colormap, "NAME", "Such as gray or viridis, or #rrggbb");
    command.text("--range", options.range, "LOW,HIGH", "The values that the colours span");
    command.text("--kind", options.kind, "KIND", "intensity or labels, where the guess is wrong");
    command.number("--channel", options.channel, 0, 1 << 30,
                   "Show only this channel, counting from 0");
    command.number("--frame", options.frame, 0, 1 << 30, "The time step, counting from 0");
    declareOpenFlags(command, options.open);

    command.group("Machine");
    command.text("--backend", options.backend, "NAME", "auto, cuda or cpu");
    command.text("--memory", options.memory, "SIZE",
                 "A limit on the back end's memory, such as 512M");
    command.number("--threads", options.threads, 1, 4096, "CPU threads; all by default");
}

Renderer startRenderer(const SceneOptions& options) {
    const Backend backend = withContext("--backend", [&] { return parseBackend(options.backend); });
    const auto memory = parseMemory(options.memory);
    return Renderer{Device::open(backend), memory};
}

Job startJob(const SceneOptions& options) {
    setThreadCount(options.threads.value_or(0));
    Scene scene = describedScene(options);

    // CUDA takes as long to start as a large file does to read.
    Progress progress;
    auto starting = std::async(std::launch::async, [&, copy = scene]() mutable {
        try {
            Job job{startRenderer(options), std::move(copy)};
            applyPlugin(options.plugin, job.renderer.plugins(), job.scene);
            return job;
        } catch (const Error&) {
            progress.cancel();
            throw;
        }
    });
    try {
        const TerminalProgress watcher{progress};
        scene = loadVolumes(std::move(scene), progress);
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): get() throws the cause
    }
    Job job = starting.get();
    job.scene.layers = std::move(scene.layers);
    applyLooks(options, job.scene);
    printNotes(job.scene);

    const Device& device = job.renderer.device();
    fmt::print(stderr, "lucivox: back end {} ({}){}\n", backendName(device.backend()),
               device.name(),
               device.whyNotCuda().empty() ? "" : "; no CUDA: " + device.whyNotCuda());
    return job;
}

void checkOutput(const std::filesystem::path& output, const SceneOptions& options,
                 const Scene& scene) {
    std::vector<std::string> inputs = options.inputs;
    for (const Layer& layer : scene.layers) inputs.push_back(layer.file);
    std::error_code absent;
    for (const std::string& input : inputs)
        if (equivalent(output, input, absent))
            fail("{}: is an input; choose another output", output.string());
    if (is_directory(output, absent)) fail("{}: is a folder; name a file", output.string());
    if (const auto folder = absolute(output).parent_path(); !is_directory(folder, absent))
        fail("{}: cannot write: there is no folder {}", output.string(), folder.string());
}

}  // namespace lucivox::cli
