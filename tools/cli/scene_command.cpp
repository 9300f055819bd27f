#include <lucivox/core/error.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "commands.hpp"

namespace lucivox::cli {
namespace {

struct PrintSceneOptions {
    std::string file;
};

void declarePrintScene(Command& command, PrintSceneOptions& options) {
    command.text("FILE", options.file, "", "A PNG that Lucivox wrote, or a scene file to check",
                 Command::Need::Required);
}

void runPrintScene(const PrintSceneOptions& options) {
    fmt::print("{}", formatScene(readScene(options.file), "."));
}

}  // namespace

void addScene(Command& root) {
    root.add("scene", "Print the scene that a PNG carries", declarePrintScene, runPrintScene);
}

}  // namespace lucivox::cli
