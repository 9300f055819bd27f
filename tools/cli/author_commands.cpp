// The commands for people who write plugins.

#include <cstring>

#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/render/canvas.hpp>
#include <lucivox/render/conformance.hpp>

#include "commands.hpp"
#include "scene_options.hpp"

namespace lucivox::cli {
namespace {

struct Named {
    std::string name;
};

void declareNewPlugin(Command& command, Named& options) {
    command.text("NAME", options.name, "", "Letters, digits, - and _", Command::Need::Required);
}

void runNewPlugin(const Named& options) {
    const std::string name = options.name.ends_with(".cu")
                                 ? options.name.substr(0, options.name.size() - 3)
                                 : options.name;
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_";
    if (name.empty() || name.size() > 40 ||
        lowerCase(name).find_first_not_of(allowed) != name.npos || !std::isalpha(name[0]))
        fail(
            "{} will not do as a name: start with a letter, and use up to 40 letters, digits, - "
            "and _",
            excerpt(name));
    const std::string file = name + ".cu";
    if (std::filesystem::exists(std::filesystem::symlink_status(file)))
        fail("{}: is there already", file);

    std::string type;
    for (const auto word : split(name, "-_"))
        type.append(1, static_cast<char>(std::toupper(word[0]))).append(word.substr(1));
    const std::string text =
        replaced(readFile(assetFolder() / "templates/plugin.cu.in"), "@NAME@", name);
    // The ending keeps a name such as "color" clear of the engine's own types.
    writeFile(file, replaced(text, "@TYPE@", type + "Plugin"));
    fmt::print("{}\n", file);
    fmt::print(stderr, "Next: lucivox render sample:head --plugin {} -o {}.png\n", file, name);
}

void declareCheckPlugin(Command& command, Named& options) {
    command.text("FILE", options.name, "", "A plugin's source, or an installed plugin's name",
                 Command::Need::Required);
}

void runCheckPlugin(const Named& options) {
    Renderer cpu{Device::cpu()};
    std::optional<Renderer> gpu;
    if (const Device best = Device::open(); best.backend() == Backend::Cuda) gpu.emplace(best);
    Scene scene;
    applyPlugin({options.name}, cpu.plugins(), scene);
    if (gpu) applyPlugin({options.name}, gpu->plugins(), scene);

    int failures = 0;
    for (const CheckResult& result : checkPlugin(scene.plugin, cpu, gpu ? &*gpu : nullptr)) {
        constexpr std::array words{"ok", "FAILED", "skipped"};
        fmt::print("{:<9}{}{}\n", words.at(static_cast<size_t>(result.verdict)), result.claim,
                   result.detail.empty() ? "" : ": " + result.detail);
        failures += result.verdict == CheckResult::Verdict::Failed;
    }
    if (failures > 0) fail("{} fails {} of the checks", options.name, failures);
}

struct PixelOptions {
    SceneOptions scene;
    std::string pixel;
};

void declarePixel(Command& command, PixelOptions& options) {
    command.text("--at", options.pixel, "X,Y", "The pixel; the middle one by default");
    declareSceneFlags(command, options.scene);
}

void runPixel(const PixelOptions& given) {
    SceneOptions options = given.scene;
    options.machine.backend = "cpu";
    options.plugin.build = PluginBuild::Debug;
    auto [renderer, scene] = startJob(options);
    glm::ivec2 pixel = scene.size / 2;
    if (!given.pixel.empty()) {
        const auto at = parseIntegers("--at", given.pixel, 2);
        if (std::min(at[0], at[1]) < 0 || at[0] >= scene.size.x || at[1] >= scene.size.y)
            fail("--at {}: is outside the image of {}x{}", given.pixel, scene.size.x, scene.size.y);
        pixel = {at[0], at[1]};
    }
    const Canvas canvas{renderer.device(), {1, 1}, TexelType::U8, true};
    renderer.draw(scene, canvas.surface, {.sums = &*canvas.sums, .corner = pixel});
    const glm::vec4 color = canvas.sums->download<glm::vec4>()[0];
    fmt::print("{} {} {} {}\n", color.x, color.y, color.z, color.w);
}

}  // namespace

void addAuthorCommands(Command& root) {
    root.add("new-plugin", "Write NAME.cu, a working plugin to start from", declareNewPlugin,
             runNewPlugin);
    root.add("check-plugin", "Test a plugin for what every plugin should do", declareCheckPlugin,
             runCheckPlugin);
    root.add("pixel", "Trace one pixel in a debug build of a plugin, and print its colour",
             declarePixel, runPixel);
}

}  // namespace lucivox::cli
