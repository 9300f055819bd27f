#pragma once

#include <lucivox/io/open_volume.hpp>

#include "command_line.hpp"

namespace lucivox::cli {

/// Three numbers, as in "1,2.5,3".
[[nodiscard]] glm::dvec3 parseTriple(const std::string& flag, const std::string& text);

void declareOpenFlags(Command& command, OpenOptions& open);

}  // namespace lucivox::cli
