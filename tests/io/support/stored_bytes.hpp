#pragma once

#include <lucivox/io/compression.hpp>
#include <lucivox/volume/volume_source.hpp>

namespace lucivox::test {

/// Compressed by zlib, which shares no code with what inflates it.
std::string deflated(std::string_view bytes, Deflate wrapper = Deflate::Gzip, int level = 6);

/// The numbers `first`, `first` + 1 and so on, as a file would store them.
std::string storedRamp(VoxelType type, int count, std::endian order = std::endian::little,
                       int first = 0);

/// The same numbers, as a test expects them.
std::vector<double> ramp(int count, double first = 0, double step = 1);

/// The real values in a selection, x fastest.
std::vector<double> realValues(VolumeSource& source, const Selection& selection);
std::vector<double> realValues(VolumeSource& source, int channel = 0, int frame = 0);

}  // namespace lucivox::test
