#include "model/slices.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <lucivox/scene/framing.hpp>
#include <lucivox/volume/probe.hpp>

namespace lucivox::viewer {
namespace {

/// A patient as radiologists see one; anything else as an image viewer shows it, with y down.
std::array<SlicePlane, sliceCount> standardPlanes(WorldSpace space) {
    const double side = space == WorldSpace::Ras ? 1 : -1;
    return {{{{0, 0, -1}, {0, side, 0}}, {{0, side, 0}, {0, 0, 1}}, {{-side, 0, 0}, {0, 0, 1}}}};
}

/// The unit axis, or its opposite, that lies closest to `direction`.
glm::dvec3 nearestAxis(const glm::dmat3& axes, const glm::dvec3& direction) {
    glm::dvec3 best{0};
    for (int i = 0; i < 3; ++i)
        for (const double sign : {1, -1})
            if (const glm::dvec3 axis = sign * normalize(axes[i]);
                dot(axis, direction) > dot(best, direction))
                best = axis;
    return best;
}

}  // namespace

Slices Slices::across(const Scene& scene) {
    const VolumeInfo& info = scene.layers.front().volume->info();
    Slices slices{.crosshair = info.indexToWorld * glm::dvec4{info.size / int64_t{2}, 1},
                  .planes = standardPlanes(info.space)};
    slices.fit(boundsOf(scene));
    return slices;
}

Lens Slices::lens(size_t plane, glm::dvec2 size) const {
    const auto& [back, up, centre] = planes.at(plane);
    const glm::dvec3 inPlane = centre - back * dot(back, centre);
    const glm::dvec3 target = inPlane + back * dot(back, crosshair);
    // At 90 degrees, the image is twice as high as the eye is far.
    const double away = span * size.y / std::min(size.x, size.y) / 2;
    return {{target + back * away, target, up, 90, Projection::Orthographic}, size};
}

void Slices::scroll(size_t plane, int steps, const VolumeInfo& grid, const Box& bounds) {
    const glm::dvec3 normal = planes.at(plane).back;
    const double spacing = sliceSpacing(grid, normal), here = dot(normal, crosshair);
    // Slices count from the first voxel, so that they pass through centres wherever they can.
    const double first = dot(normal, glm::dvec3{grid.indexToWorld[3]});
    const glm::dvec2 ends = (extentAlong(bounds, normal) - first) / spacing;
    const double lowest = std::ceil(ends.x), highest = std::max(lowest, std::floor(ends.y));
    const double slice = std::clamp(std::round((here - first) / spacing) + steps, lowest, highest);
    crosshair += normal * (first + slice * spacing - here);
}

void Slices::zoom(size_t plane, const Lens& lens, glm::dvec2 pixel, double factor,
                  double sceneSize) {
    const Camera camera = zoomed(lens, pixel, factor, sceneSize);
    const double scale = camera.height() / lens.camera.height();
    span *= scale;
    // The other panes keep their crosshair where it is.
    for (SlicePlane& other : planes) other.centre = crosshair + (other.centre - crosshair) * scale;
    planes.at(plane).centre = camera.target;
}

void Slices::tilt(size_t plane, const Turn& turn) {
    auto& [back, up, centre] = planes.at(plane);
    back = normalize(turn(back));
    up = normalize(turn(up));
    centre = crosshair + turn(centre - crosshair);
}

void Slices::fit(const Box& bounds) {
    const glm::dvec3 extent = bounds.max - bounds.min;
    span = 1.06 * std::max({extent.x, extent.y, extent.z});
    for (SlicePlane& plane : planes) plane.centre = (bounds.min + bounds.max) / 2.0;
}

void Slices::align(const glm::dmat3& axes, WorldSpace space) {
    const auto standard = standardPlanes(space);
    // On a sheared grid, a slice's normal is not the axis that steps from one slice to the next.
    const glm::dmat3 normals = transpose(inverse(axes));
    for (size_t i = 0; i < sliceCount; ++i) {
        const glm::dvec3 back = nearestAxis(normals, standard.at(i).back);
        glm::dvec3 up = nearestAxis(axes, standard.at(i).up);
        if (std::abs(dot(up, back)) > .9) up = standard.at(i).up;
        planes.at(i).back = back;
        planes.at(i).up = normalize(up - back * dot(back, up));
    }
}

double sliceSpacing(const VolumeInfo& grid, const glm::dvec3& normal) {
    const glm::dvec3 pace = abs(inverse(glm::dmat3{grid.indexToWorld}) * normal);
    return 1 / std::max({pace.x, pace.y, pace.z});
}

glm::dvec2 extentAlong(const Box& box, const glm::dvec3& normal) {
    const double middle = dot(normal, box.min + box.max) / 2;
    const double reach = dot(abs(normal), box.max - box.min) / 2;
    return {middle - reach, middle + reach};
}

const char* planeName(size_t plane, WorldSpace space) {
    constexpr std::array patient{"Axial", "Coronal", "Sagittal"}, plain{"XY", "XZ", "YZ"};
    return (space == WorldSpace::Ras ? patient : plain).at(plane);
}

}  // namespace lucivox::viewer
