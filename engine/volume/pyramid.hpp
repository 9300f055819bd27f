#pragma once

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

struct PyramidLevel {
    VolumeInfo info;
    Index3 factor{1};  ///< its voxel, in those of the level before: 1 or 2 along each axis
};

/// From the volume itself down to one of at most `side` voxels a side. Coarse axes wait for the
/// fine ones to catch up.
[[nodiscard]] std::vector<PyramidLevel> pyramidOf(const VolumeInfo& info, int64_t side);

/// The mean of each box of `factor` voxels, less NaNs; or for labels, the commonest.
[[nodiscard]] Voxels shrink(const Voxels& voxels, Index3 factor, bool labels);

}  // namespace lucivox
