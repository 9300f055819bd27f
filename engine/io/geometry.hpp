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

/// Takes an index-to-world matrix from left, posterior, superior to right, anterior, superior.
[[nodiscard]] glm::dmat4 lpsToRas(const glm::dmat4& indexToLps);

/// Whether the matrix is finite and its three axes span a volume, whatever their scale.
[[nodiscard]] bool isUsableAffine(const glm::dmat4& indexToWorld);

/// The symbol for a length unit ("micron" gives "µm"). "pixel" and the like give nothing, and an
/// unknown unit stays as it is.
[[nodiscard]] std::string unitSymbol(std::string_view unit);

/// The length of a unit, however it is spelt; nothing if it is unknown.
[[nodiscard]] std::optional<double> millimetresPer(std::string_view unit);

/// The length of a time unit, such as "ms" or "minute"; nothing if it is unknown.
[[nodiscard]] std::optional<double> secondsPer(std::string_view unit);

}  // namespace lucivox
