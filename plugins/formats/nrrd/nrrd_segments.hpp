#pragma once

#include <lucivox/volume/volume_info.hpp>

#include "nrrd_header.hpp"

namespace lucivox {

/// Gives each channel the names and colours of the Slicer segments that it holds, if there are any.
void describeSegments(const NrrdHeader& header, VolumeInfo& info);

}  // namespace lucivox
