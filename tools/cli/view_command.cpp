#include <lucivox/core/installation.hpp>
#include <lucivox/core/shared_library.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/plugin/plugin_source.hpp>

#include "../viewer/launch.hpp"
#include "commands.hpp"
#include "output_guard.hpp"
#include "scene_options.hpp"

namespace lucivox::cli {
namespace {

struct ViewOptions {
    SceneOptions scene;
    viewer::ViewerFlags flags;
};

void declareView(Command& command, ViewOptions& options) {
    viewer::ViewerFlags& flags = options.flags;
    command.text("--layout", flags.layout, "NAME", "3d, slice or four");
    command.toggle("--no-panels", flags.noPanels, "Start with the panels hidden; Tab shows them");
    command.text("--scale", flags.scale, "FACTOR", "The size of text; the desktop's by default");
    command.text("--display", flags.display, "PATH",
                 "interop or upload; interop by default, where it works");
    command.text("--screenshot", flags.screenshot, "FILE",
                 "Write the window to a PNG once its picture is finished, and exit");
    command.number("--benchmark", flags.benchmarkFrames, 1, 1'000'000,
                   "Time N frames of an orbit and N edits, print JSON, and exit");
    declareSceneFlags(command, options.scene, Command::Need::Optional);
}

viewer::Entry& viewerEntry() {
    const auto path = installFolder() / "lib/lucivox/viewer.so";
    if (!exists(path))
        fail("this copy was built without the viewer; `lucivox render` draws into a PNG");
    // Never unloaded, as an exception from it outlives this call.
    static const auto* const library =
        withContext("the viewer needs a desktop's libraries, though `lucivox render` does not",
                    [&] { return new SharedLibrary{path}; });
    auto* const entry = library->find<viewer::Entry>(viewer::entryName);
    if (!entry) fail("{}: is not the viewer", path.string());
    return *entry;
}

void runView(const ViewOptions& options) {
    const SceneOptions& given = options.scene;
    applyLimits(given.machine);
    const viewer::Launch launch{
        .flags = options.flags,
        .inputs = given.inputs,
        .scene = describedScene(given),
        .sized = !given.size.empty(),
        .pluginSource = isPluginSource(given.plugin.plugin) ? given.plugin.plugin : "",
        .startRenderer =
            [&](Scene& scene) {
                Renderer renderer = startRenderer(given.machine);
                applyPlugin(given.plugin, renderer.plugins(), scene);
                return renderer;
            },
        .applyLooks = [&](Scene& scene) { applyAfterLoading(given.layers, scene); }};
    if (const std::string& screenshot = options.flags.screenshot; !screenshot.empty()) {
        if (!lowerCase(screenshot).ends_with(".png"))
            fail("--screenshot {}: the name must end in .png", screenshot);
        OutputGuard{given, launch.scene}.check(screenshot);
    }
    viewerEntry()(launch);
}

}  // namespace

void addView(Command& root) {
    root.add("view", "Explore volumes in a window", declareView, runView);
}

}  // namespace lucivox::cli
