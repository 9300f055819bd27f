#include <lucivox/scene/transfer_function.hpp>

#include <algorithm>

namespace lucivox {
namespace {

template <class Point, class Result>
Result interpolate(const std::vector<Point>& points, Result Point::* result, double value) {
    const auto after = std::ranges::lower_bound(points, value, {}, &Point::value);
    if (after == points.begin()) return points.front().*result;
    if (after == points.end()) return points.back().*result;
    const Point &a = *(after - 1), &b = *after;
    return a.*result + (b.*result - a.*result) * ((value - a.value) / (b.value - a.value));
}

}  // namespace

glm::dvec3 TransferFunction::colorAt(double value) const {
    return interpolate(color, &ColorPoint::color, value);
}

double TransferFunction::opacityAt(double value) const {
    return interpolate(opacity, &OpacityPoint::opacity, value);
}

glm::dvec2 TransferFunction::range() const {
    if (color.empty()) return {opacity.front().value, opacity.back().value};
    if (opacity.empty()) return {color.front().value, color.back().value};
    return {std::min(color.front().value, opacity.front().value),
            std::max(color.back().value, opacity.back().value)};
}

TransferFunction TransferFunction::remapped(glm::dvec2 from, glm::dvec2 to) const {
    const double scale = from.y == from.x ? 0 : (to.y - to.x) / (from.y - from.x);
    TransferFunction result = *this;
    for (auto& point : result.color) point.value = to.x + (point.value - from.x) * scale;
    for (auto& point : result.opacity) point.value = to.x + (point.value - from.x) * scale;
    if (scale < 0) {
        std::ranges::reverse(result.color);
        std::ranges::reverse(result.opacity);
    }
    return result;
}

}  // namespace lucivox
