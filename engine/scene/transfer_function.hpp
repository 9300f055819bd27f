#pragma once

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <vector>

namespace lucivox {

struct ColorPoint {
    double value = 0;
    glm::dvec3 color{0};  ///< 0 to 1

    bool operator==(const ColorPoint&) const = default;
};

struct OpacityPoint {
    double value = 0;
    double opacity = 0;  ///< 0 to 1

    bool operator==(const OpacityPoint&) const = default;
};

/// Colour and opacity by data value, in the data's real units. Both are piecewise linear and
/// constant past their ends. Points ascend; two at one value make a jump.
struct TransferFunction {
    std::vector<ColorPoint> color;
    std::vector<OpacityPoint> opacity;
    /// A world length d of opacity a lets (1 - a)^(d / unit) through.
    double unit = 1;

    bool operator==(const TransferFunction&) const = default;

    [[nodiscard]] bool empty() const { return color.empty() && opacity.empty(); }

    /// These two need at least one point of their kind.
    [[nodiscard]] glm::dvec3 colorAt(double value) const;
    [[nodiscard]] double opacityAt(double value) const;
    /// The values of the first and the last point of either kind. There must be one.
    [[nodiscard]] glm::dvec2 range() const;

    /// The same shape, with the values `from` moved to `to`.
    [[nodiscard]] TransferFunction remapped(glm::dvec2 from, glm::dvec2 to) const;
};

}  // namespace lucivox
