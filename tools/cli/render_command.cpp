#include <lucivox/core/files.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/render/png.hpp>

#include "commands.hpp"
#include "scene_options.hpp"
#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

struct RenderOptions {
    SceneOptions scene;
    std::string output;
};

void declareRender(Command& command, RenderOptions& options) {
    command.text("-o,--output", options.output, "FILE", "The PNG to write",
                 Command::Need::Required);
    declareSceneFlags(command, options.scene);
}

void runRender(const RenderOptions& options) {
    if (!lowerCase(options.output).ends_with(".png"))
        fail("-o {}: the name must end in .png", options.output);
    auto [renderer, scene] = startJob(options.scene);
    checkOutput(options.output, options.scene, scene);

    Progress progress;
    const TerminalProgress watcher{progress};
    PngEncoder encoder{scene.size, 8};
    renderer.renderBands(scene, [&](const Image& band) { encoder.addRows(band); }, progress);
    writeFile(options.output, encoder.finish());
}

}  // namespace

void addRender(Command& root) {
    root.add("render", "Draw volumes into a PNG", declareRender, runRender);
}

}  // namespace lucivox::cli
