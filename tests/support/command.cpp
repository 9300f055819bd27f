#include "support/command.hpp"

#include <lucivox/core/installation.hpp>

namespace lucivox::test {

ProcessResult runLucivox(std::vector<std::string> arguments, const std::filesystem::path& folder) {
    arguments.insert(arguments.begin(), installFolder() / "bin/lucivox");
    return runProcess(arguments, folder);
}

}  // namespace lucivox::test
