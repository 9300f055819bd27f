#pragma once

#include <string>

#include <lucivox/volume/volume_info.hpp>

#include "teem.hpp"

namespace lucivox {

/// Sets the size, channels, frames and geometry from an array's axes, and returns their order for
/// ArrayLayout::packed().
[[nodiscard]] std::string describeNrrdAxes(const Nrrd& array, VolumeInfo& info);

}  // namespace lucivox
