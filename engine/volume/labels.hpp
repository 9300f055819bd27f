#pragma once

#include <vector>

#include <lucivox/volume/voxels.hpp>

namespace lucivox {

inline constexpr size_t mostLabels = 65535;

/// The rows, as `z * size.y + y` and ascending, that looksLikeLabels() judges a volume by. It
/// judges a volume of just those rows alike.
[[nodiscard]] std::vector<int64_t> rowsJudged(Index3 size);

/// Whether the voxels are flat regions of whole numbers that meet in jumps, on a background of 0.
[[nodiscard]] bool looksLikeLabels(const Voxels& voxels);

/// The distinct values, ascending; NaN counts as 0. Fails where one is not whole, or there are
/// more than mostLabels. `known` are those of the volume's other parts.
[[nodiscard]] std::vector<int64_t> distinctIds(const Voxels& voxels,
                                               const std::vector<int64_t>& known = {});

[[nodiscard]] inline VoxelType typeOfNumbers(size_t idCount) {
    return idCount <= 256 ? VoxelType::U8 : VoxelType::U16;
}

/// Each voxel's place in `ids`.
[[nodiscard]] Voxels numberLabels(const Voxels& voxels, const std::vector<int64_t>& ids);

/// A field whose gradient is the normal of the labels' surfaces: for each visible voxel, how many
/// of those around it share its label. `visible` is indexed by the numbers of numberLabels().
[[nodiscard]] Voxels labelRelief(const Voxels& numbered, const std::vector<bool>& visible);

}  // namespace lucivox
