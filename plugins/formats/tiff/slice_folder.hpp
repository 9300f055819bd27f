#pragma once

#include <lucivox/io/format_plugin.hpp>

#include "stack.hpp"

namespace lucivox::tiff {

/// Files that are named alike make a volume: the largest is opened, or the one asked for.
[[nodiscard]] Stack openSliceFolder(const OpenRequest& request);

}  // namespace lucivox::tiff
