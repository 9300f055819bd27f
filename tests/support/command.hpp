#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <lucivox/core/process.hpp>

namespace lucivox::test {

/// Runs the `lucivox` program of this build in `folder`.
ProcessResult runLucivox(std::vector<std::string> arguments,
                         const std::filesystem::path& folder = ".");

}  // namespace lucivox::test
