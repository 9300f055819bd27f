#include <cerrno>
#include <cstring>

#include <lucivox/core/error.hpp>

#include "commands.hpp"

void lucivox::cli::addCommands(Command& root) {
    addRender(root);
    addView(root);
    addInfo(root);
    addConvert(root);
    addBench(root);
    addPlugins(root);
    addAuthorCommands(root);
    addPresets(root);
    addScene(root);
    addReference(root);
}

int main(int argc, char** argv) {
    using namespace lucivox::cli;
    try {
        runCommandLine(argc, argv, addCommands);
        if (std::fflush(stdout) != 0)
            lucivox::fail("cannot write the results: {}", std::strerror(errno));
    } catch (const std::exception& error) {
        fmt::print(stderr, "lucivox: {}\n", error.what());
        return 1;
    }
}
