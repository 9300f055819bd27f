#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lucivox {

struct ProcessResult {
    int status = 0;  ///< the exit status, or 128 plus the signal that ended it
    std::string output, errors;
};

/// Runs a program from PATH to its end. No shell sees the arguments. `input` is the descriptor
/// that it has as its standard input.
[[nodiscard]] ProcessResult runProcess(const std::vector<std::string>& command,
                                       const std::filesystem::path& folder = ".", int input = 0);

}  // namespace lucivox
