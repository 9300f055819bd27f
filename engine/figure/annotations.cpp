#include <lucivox/figure/annotations.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/figure/color_bars.hpp>
#include <lucivox/figure/round_numbers.hpp>

namespace lucivox {
namespace {

using Align = Overlay::Align;

constexpr double inset = 1.2;  // from the image's edges, in ems

Pen penFor(const Scene& scene) {
    const auto isLight = [](const glm::dvec3& color) { return dot(color, {.3, .6, .1}) > .5; };
    // A transparent figure most often ends up on white paper.
    const glm::dvec3 paper = mix(glm::dvec3{1}, glm::dvec3{scene.background}, scene.background.w);
    const glm::dvec3 ink = scene.annotations.color.value_or(glm::dvec3{isLight(paper) ? 0. : 1.});
    return {std::max(12.0, std::min(scene.size.x, scene.size.y) / 42.0) * scene.annotations.size,
            ink, isLight(ink) != isLight(paper) ? paper : glm::dvec3{isLight(ink) ? 0. : 1.}};
}

void drawScaleBar(Overlay& overlay, const Scene& scene, const Camera& camera) {
    const double em = overlay.pen().em, perPixel = camera.height() / scene.size.y;
    const double length =
        scene.annotations.scaleLength.value_or(roundBelow(perPixel * scene.size.x / 4));
    const std::string text = lengthText(length, scene.layers.front().volume->info());
    const double pixels = std::round(length / perPixel);
    const int right = static_cast<int>(scene.size.x - inset * em);
    if (pixels < 1 || pixels > right)
        fail("a scale bar of {} would be {:.0f} pixels long, in an image {} wide", text, pixels,
             scene.size.x);
    const glm::ivec2 size{pixels, std::max(.28 * em, 2.0)};
    const glm::ivec2 corner = glm::ivec2{right, scene.size.y - inset * em} - size;
    overlay.halo(corner, size);
    overlay.box(corner, size, {overlay.pen().ink});
    const bool narrow = pixels < 4 * em;
    overlay.text(text, {narrow ? right : right - pixels / 2, corner.y - .8 * em},
                 {narrow ? Align::Right : Align::Centre});
}

void drawAxes(Overlay& overlay, glm::ivec2 size, const Camera::Axes& view, WorldSpace space) {
    constexpr std::array<glm::vec3, 3> colors{{{1, .45, .42}, {.5, .85, .42}, {.45, .68, 1}}};
    const double em = overlay.pen().em, arm = 1.9 * em, radius = .58 * em;
    const glm::dvec2 centre{inset * em + arm + radius, size.y - inset * em - arm - radius};
    std::vector<std::pair<int, double>> ends;
    for (int axis = 0; axis < 3; ++axis)
        for (const double sign : {1, -1}) ends.emplace_back(axis, sign);
    const auto depthOf = [&](const auto& end) { return view.forward[end.first] * end.second; };
    std::ranges::stable_sort(ends, std::greater{}, depthOf);
    for (const auto& end : ends) {
        const auto [axis, sign] = end;
        const glm::dvec2 tip = centre + glm::dvec2{view.right[axis], -view.up[axis]} * (sign * arm);
        const glm::vec3 color = colors.at(axis) * (depthOf(end) > .1 ? .68f : 1.f);
        const bool named = space == WorldSpace::Ras || sign > 0;
        glm::dvec3 direction{0};
        direction[axis] = sign;
        overlay.stroke(centre, tip, (named ? .06 : .03) * em, color);
        overlay.stroke(tip, tip, named ? radius : .16 * em, color);
        if (named)
            overlay.text(directionName(direction, space), tip,
                         {.align = Align::Centre, .size = .75, .engraved = true});
    }
}

void drawLetters(Overlay& overlay, glm::dvec2 size, const Camera::Axes& view, WorldSpace space) {
    const double edge = .7 * overlay.pen().em, end = 1.1 * overlay.pen().em;
    const glm::dvec2 middle = size / 2.0;
    overlay.text(directionName(-view.right, space), {edge, middle.y}, {Align::Left});
    overlay.text(directionName(view.right, space), {size.x - edge, middle.y}, {Align::Right});
    overlay.text(directionName(view.up, space), {middle.x, end}, {Align::Centre});
    overlay.text(directionName(-view.up, space), {middle.x, size.y - end}, {Align::Centre});
}

/// The unit and the decimals follow the interval alone, and so stay the same throughout a film.
std::string timeText(const Scene& scene, int step) {
    std::optional<double> seconds = scene.annotations.stepSeconds;
    for (const Layer& layer : scene.layers)
        if (!seconds && layer.volume->info().frames > 1)
            seconds = layer.volume->info().frameSeconds;
    if (!seconds) return fmt::format("step {}", step);
    constexpr std::array<std::pair<double, const char*>, 6> units{
        {{3600, "h"}, {60, "min"}, {1, "s"}, {1e-3, "ms"}, {1e-6, "µs"}, {1e-9, "ns"}}};
    const auto& [length, unit] = *std::find_if(
        units.begin(), units.end() - 1,
        [&](const auto& one) { return *seconds >= (one.first > 1 ? one.first : one.first / 20); });
    const double interval = *seconds / length;
    int decimals = 0;
    while (decimals < 3 && std::abs(std::remainder(interval * std::pow(10, decimals), 1)) > 1e-4)
        ++decimals;
    return fmt::format("{:.{}f} {}", step * interval, decimals, unit);
}

}  // namespace

std::string directionName(const glm::dvec3& direction, WorldSpace space) {
    std::array axes{0, 1, 2};
    std::ranges::stable_sort(axes, std::greater{},
                             [&](int axis) { return std::abs(direction[axis]); });
    std::string name;
    for (const int axis : axes) {
        if (std::abs(direction[axis]) <= .35) break;
        const bool forwards = direction[axis] > 0;
        if (space == WorldSpace::Ras) {
            name += (forwards ? "RAS" : "LPI")[axis];
        } else {
            name +=
                fmt::format("{}{}{}", name.empty() ? "" : " ", forwards ? "" : "−", "XYZ"[axis]);
        }
    }
    return name;
}

std::string lengthText(double length, const VolumeInfo& info) {
    if (info.lengthUnit.empty() || !info.spacingKnown) {
        const glm::dvec3 spacing = info.spacing();
        const bool inVoxels = !info.spacingKnown && spacing.x == 1 && spacing.y == 1;
        if (inVoxels) return figureNumber(length) + (length == 1 ? " voxel" : " voxels");
        if (info.lengthUnit.empty()) return figureNumber(length);
    }
    constexpr std::array<std::string_view, 5> thousands{"nm", "µm", "mm", "m", "km"};
    const auto* unit = std::ranges::find(thousands, info.lengthUnit);
    if (unit == thousands.end()) return fmt::format("{} {}", figureNumber(length), info.lengthUnit);
    for (; length < 1 && unit != thousands.begin(); --unit) length *= 1000;
    for (; length >= 1000 && unit != &thousands.back(); ++unit) length /= 1000;
    return fmt::format("{} {}", figureNumber(length), *unit);
}

Overlay annotationsOf(const Scene& scene, const Camera& camera, Look look, int step) {
    const Annotations& wanted = scene.annotations;
    Overlay overlay{penFor(scene)};
    const WorldSpace space = scene.layers.front().volume->info().space;
    if (wanted.colorBar) drawColorBars(overlay, scene, look);
    if (wanted.orientation) drawAxes(overlay, scene.size, camera.axes(), space);
    if (wanted.letters) drawLetters(overlay, scene.size, camera.axes(), space);
    if (wanted.scaleBar || wanted.scaleLength) drawScaleBar(overlay, scene, camera);

    const double em = overlay.pen().em;
    glm::dvec2 place{inset * em, (inset + .4) * em};
    if (!wanted.caption.empty()) {
        const double share = wanted.letters ? .47 : wanted.colorBar ? .55 : 1;
        overlay.text(wanted.caption, place,
                     {.size = 1.15, .widest = share * scene.size.x - 2 * inset * em});
        place.y += 1.6 * em;
    }
    if (wanted.time) overlay.text(timeText(scene, step), place, {});
    return overlay;
}

}  // namespace lucivox
