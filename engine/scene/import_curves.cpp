#include <lucivox/scene/import_curves.hpp>

#define GLM_ENABLE_EXPERIMENTAL

#include <algorithm>
#include <cmath>
#include <glm/gtx/color_space.hpp>
#include <numbers>

#include <lucivox/core/error.hpp>
#include <lucivox/core/lab_color.hpp>
#include <lucivox/scene/log_scale.hpp>

namespace lucivox {
namespace {

/// Lab in polar form, from Moreland, "Diverging Color Maps for Scientific Visualization" (2009).
struct Msh {
    double magnitude, saturation, hue;

    static Msh of(const glm::dvec3& rgb) {
        const glm::dvec3 lab = rgbToLab(rgb);
        const double saturation = std::atan2(std::hypot(lab.y, lab.z), lab.x);
        return {length(lab), saturation, saturation > .001 ? std::atan2(lab.z, lab.y) : 0};
    }

    [[nodiscard]] bool saturated() const { return saturation > .05; }

    /// The hue to give a grey of that magnitude, for an even ramp between it and this colour.
    [[nodiscard]] double hueTowards(double grey) const {
        if (magnitude >= grey - .1) return hue;
        const double spin = saturation * std::sqrt(grey * grey - magnitude * magnitude) /
                            (magnitude * std::sin(saturation));
        return hue > -.3 * std::numbers::pi ? hue + spin : hue - spin;
    }
};

glm::dvec3 blendDiverging(Msh a, Msh b, double share) {
    const double apart = std::abs(std::remainder(a.hue - b.hue, 2 * std::numbers::pi));
    if (a.saturated() && b.saturated() && apart > .33 * std::numbers::pi) {
        const Msh white{std::max({a.magnitude, b.magnitude, 88.0}), 0, 0};
        (share < .5 ? b : a) = white;
        share = share < .5 ? 2 * share : 2 * share - 1;
    }
    if (!a.saturated() && b.saturated()) a.hue = b.hueTowards(a.magnitude);
    if (!b.saturated() && a.saturated()) b.hue = a.hueTowards(b.magnitude);
    const double saturation = std::lerp(a.saturation, b.saturation, share);
    const double hue = std::lerp(a.hue, b.hue, share), chroma = std::sin(saturation);
    return labToRgb(
        std::lerp(a.magnitude, b.magnitude, share) *
        glm::dvec3{std::cos(saturation), chroma * std::cos(hue), chroma * std::sin(hue)});
}

glm::dvec3 blendHsv(const glm::dvec3& from, const glm::dvec3& to, double share, bool wrap) {
    const auto hsvOf = [](const glm::dvec3& rgb) {
        const glm::dvec3 hsv = glm::hsvColor(glm::vec3{rgb});
        return glm::dvec3{hsv.y > 0 ? hsv.x : 0, hsv.y, hsv.z};
    };
    glm::dvec3 a = hsvOf(from), b = hsvOf(to);
    if (wrap && std::abs(a.x - b.x) > 180) (a.x < b.x ? a : b).x += 360;
    glm::vec3 hsv = glm::mix(a, b, share);
    hsv.x = std::fmod(hsv.x, 360.f);
    return glm::rgbColor(hsv);
}

glm::dvec3 blendIn(ColorSpace space, const glm::dvec3& a, const glm::dvec3& b, double share) {
    switch (space) {
        case ColorSpace::Hsv:
        case ColorSpace::HsvWrap: return blendHsv(a, b, share, space == ColorSpace::HsvWrap);
        case ColorSpace::Lab: return labToRgb(glm::mix(rgbToLab(a), rgbToLab(b), share));
        case ColorSpace::Diverging: return blendDiverging(Msh::of(a), Msh::of(b), share);
        default: return glm::mix(a, b, share);
    }
}

/// The inner corners of a ramp: each a share of its length, and of its rise.
std::vector<glm::dvec2> cornersOfRamp(RampShape shape, bool curved) {
    const auto [midpoint, sharpness] = shape;
    if (sharpness > .99) return {{midpoint, 0}, {midpoint, 1}};
    const bool straight = sharpness < .01;
    const int pieces = !straight ? 128 : curved ? 32 : midpoint == .5 ? 1 : 2;
    std::vector<glm::dvec2> corners;
    for (int i = 1; i < pieces; ++i) {
        const double even = static_cast<double>(i) / pieces;
        const double nearEnd = std::pow(1 - std::abs(2 * even - 1), 1 + 10 * sharpness) / 2;
        const double s = even < .5 ? nearEnd : 1 - nearEnd;
        const double hermite = s * s * (3 - 2 * s) + (1 - sharpness) * s * (s - 1) * (2 * s - 1);
        corners.emplace_back(
            even < .5 ? 2 * even * midpoint : std::lerp(midpoint, 1.0, 2 * even - 1),
            straight ? even : std::clamp(hermite, 0.0, 1.0));
    }
    return corners;
}

/// Other programs round what they save, a little past the ends.
void clampShare(std::string_view what, double& value) {
    if (!(value >= -1e-3 && value <= 1.001)) fail("{} is {}, but must be from 0 to 1", what, value);
    value = std::clamp(value, 0.0, 1.0);
}

template <class Point>
std::vector<Point> straighten(std::vector<Shaped<Point>> points, bool curved, bool log,
                              auto blend) {
    constexpr size_t most = 65536;
    if (points.size() > most) fail("has {} points, but the limit is {}", points.size(), most);
    for (auto& [point, shape] : points) {
        if (!std::isfinite(point.value)) fail("a point's value is {}", point.value);
        clampShare("a midpoint", shape.midpoint);
        clampShare("a sharpness", shape.sharpness);
    }
    std::ranges::stable_sort(points, {}, [](const auto& one) { return one.point.value; });
    // Neighbours in a long table are too alike for the colour space to show.
    curved = curved && points.size() <= 64;
    std::vector<Point> result;
    for (size_t i = 0; i < points.size(); ++i) {
        const Point& from = points[i].point;
        result.push_back(from);
        if (i + 1 == points.size() || points[i + 1].point.value == from.value) continue;
        const Point& to = points[i + 1].point;
        for (const glm::dvec2& corner : cornersOfRamp(points[i].shape, curved))
            result.push_back({std::clamp(valueAlong({from.value, to.value}, corner.x, log),
                                         result.back().value, to.value),
                              blend(from, to, corner.y)});
    }
    return result;
}

}  // namespace

std::vector<OpacityPoint> straightened(std::vector<Shaped<OpacityPoint>> points, bool log) {
    for (auto& one : points) clampShare("an opacity", one.point.opacity);
    return straighten(std::move(points), false, log,
                      [](const auto& a, const auto& b, double share) {
                          return std::lerp(a.opacity, b.opacity, share);
                      });
}

std::vector<ColorPoint> straightened(std::vector<Shaped<ColorPoint>> points, ColorSpace space,
                                     bool log) {
    for (auto& [point, shape] : points) {
        for (int i = 0; i < 3; ++i) clampShare("a part of a colour", point.color[i]);
        if (space == ColorSpace::Step) shape = {.midpoint = 0, .sharpness = 1};
    }
    return straighten(std::move(points), space != ColorSpace::Rgb, log,
                      [&](const auto& a, const auto& b, double share) {
                          return glm::clamp(blendIn(space, a.color, b.color, share), 0.0, 1.0);
                      });
}

}  // namespace lucivox
