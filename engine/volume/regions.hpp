#pragma once

#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// Copies an array, x fastest, into Voxels.
[[nodiscard]] Voxels copyVoxels(const void* values, VoxelType type, Index3 size);

/// Every `step`th voxel from `first` on, `size` of them. Beyond the edges, the outermost repeat.
/// A run of whole slices shares its memory with `from`.
[[nodiscard]] Voxels gatherVoxels(const Voxels& from, Index3 first, Index3 size, int64_t step = 1);

/// How many of `size` voxels are left when every `step`th is taken.
[[nodiscard]] inline Index3 thinned(Index3 size, int64_t step) {
    return (size + (step - 1)) / step;
}

/// The least power of two that thins a volume to 256^3 voxels or fewer.
[[nodiscard]] int64_t overviewStep(Index3 size);

/// How many slices of a source are best read at once, within about `bytes`.
[[nodiscard]] int64_t slabDepth(const VolumeSource& source, uint64_t bytes);

}  // namespace lucivox
