#pragma once

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// Marks three or four channels as red, green, blue and alpha. Any other number is left alone.
void nameColorChannels(VolumeInfo& info);

/// Makes two channels, for the parts of complex numbers.
void setComplexChannels(VolumeInfo& info);

}  // namespace lucivox
