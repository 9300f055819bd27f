#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// The matrix with these steps along the stored axes, and voxel 0 at `origin`.
[[nodiscard]] glm::dmat4 affine(const glm::dmat3& steps, const glm::dvec3& origin = glm::dvec3{0});

/// The same for stored axes that are the world's.
[[nodiscard]] glm::dmat4 axisAligned(const glm::dvec3& spacing,
                                     const glm::dvec3& origin = glm::dvec3{0});

/// Sets a matrix with the world's axes from voxel sizes in a header. Any that is zero or not finite
/// becomes 1, and then, unless its axis has one voxel, the spacing counts as unknown.
void setSpacing(VolumeInfo& info, glm::dvec3 spacing);

/// Takes an index-to-world matrix from left, posterior, superior to right, anterior, superior.
[[nodiscard]] glm::dmat4 lpsToRas(const glm::dmat4& indexToLps);

/// Whether the matrix is finite and its three axes span a volume, whatever their scale.
[[nodiscard]] bool isUsableAffine(const glm::dmat4& indexToWorld);

/// Gives an axis that has no step, as the third of a flat image has none, a step normal to the
/// other two and as long as the shorter. Only an axis of one voxel qualifies.
void completeFlatAxis(VolumeInfo& info);

/// The symbol for a length unit ("micron" gives "µm"). "pixel" and the like give nothing, and an
/// unknown unit stays as it is.
[[nodiscard]] std::string unitSymbol(std::string_view unit);

/// The length of a unit, however it is spelt; nothing if it is unknown.
[[nodiscard]] std::optional<double> millimetresPer(std::string_view unit);

/// The length of a time unit, such as "ms" or "minute"; nothing if it is unknown.
[[nodiscard]] std::optional<double> secondsPer(std::string_view unit);

}  // namespace lucivox
