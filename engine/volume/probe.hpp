#pragma once

#include <optional>

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// The continuous index of a world position.
[[nodiscard]] glm::dvec3 worldToIndex(const VolumeInfo& info, const glm::dvec3& position);

/// The real value at a continuous index, interpolated trilinearly. The voxels reach half a voxel
/// past their outer centres; beyond that there is no value.
[[nodiscard]] std::optional<double> valueAt(const Voxels& voxels, const VolumeInfo& info,
                                            const glm::dvec3& index);

}  // namespace lucivox
