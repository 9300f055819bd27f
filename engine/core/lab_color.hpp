#pragma once

#include <glm/ext/vector_double3.hpp>

namespace lucivox {

/// Between sRGB, from 0 to 1, and CIELAB with sRGB's white. Neither is clamped.
[[nodiscard]] glm::dvec3 rgbToLab(const glm::dvec3& rgb);
[[nodiscard]] glm::dvec3 labToRgb(const glm::dvec3& lab);

}  // namespace lucivox
