#pragma once

#include <lucivox/volume/statistics.hpp>
#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// The statistics of all channels and frames together. It reads one at a time, and one that is
/// larger than `budget` bytes in slabs; 0 leaves that to the source and the free memory.
[[nodiscard]] Statistics survey(VolumeSource& source, Progress& progress, uint64_t budget = 0);

/// valueAt() for channel 0 of frame 0, reading only the voxels around `index`.
[[nodiscard]] std::optional<double> readValueAt(VolumeSource& source, const glm::dvec3& index,
                                                Progress& progress);

}  // namespace lucivox
