#pragma once

#include <teem/nrrd.h>

#include <string>

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// Sets the size, channels, frames and geometry from an array's axes, and returns their order for
/// ArrayLayout::packed().
[[nodiscard]] std::string describeNrrdAxes(const Nrrd& array, VolumeInfo& info);

}  // namespace lucivox
