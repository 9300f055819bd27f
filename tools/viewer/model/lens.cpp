#include "model/lens.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace lucivox::viewer {

std::optional<glm::dvec2> Lens::project(const glm::dvec3& point) const {
    const auto [right, up, forward] = camera.axes();
    const glm::dvec3 offset = point - camera.target;
    double depth = 1;
    if (camera.projection == Projection::Perspective)
        depth += dot(offset, forward) / distance(camera.position, camera.target);
    if (depth < 1e-3) return {};
    return size / 2.0 + glm::dvec2{dot(offset, right), -dot(offset, up)} / (pixelLength() * depth);
}

glm::dvec3 Lens::pointAt(glm::dvec2 pixel) const {
    return camera.target + worldMove(pixel - size / 2.0);
}

glm::dvec3 Lens::worldMove(glm::dvec2 pixels) const {
    const Camera::Axes axes = camera.axes();
    return (axes.right * pixels.x - axes.up * pixels.y) * pixelLength();
}

double Lens::slide(const glm::dvec3& point, const glm::dvec3& direction, glm::dvec2 pixels) const {
    const auto from = project(point), to = project(point + direction * pixelLength());
    if (!from || !to) return 0;
    // A direction that points at the eye barely moves on screen, and would send the point flying.
    constexpr double shortest = .2;
    const glm::dvec2 along = *to - *from;
    return pixelLength() * dot(pixels, along) / std::max(dot(along, along), shortest * shortest);
}

}  // namespace lucivox::viewer
