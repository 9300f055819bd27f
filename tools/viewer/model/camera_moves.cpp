#include "model/camera_moves.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace lucivox::viewer {

glm::dvec3 Turn::operator()(const glm::dvec3& direction) const {
    const glm::dvec3 along = axis * dot(axis, direction);
    return along + (direction - along) * std::cos(radians) +
           cross(axis, direction) * std::sin(radians);
}

Turn trackball(const Lens& lens, glm::dvec2 pixels) {
    if (pixels == glm::dvec2{0}) return {};
    const Camera::Axes axes = lens.camera.axes();
    return {normalize(axes.up * pixels.x + axes.right * pixels.y),
            std::numbers::pi * length(pixels) / std::min(lens.size.x, lens.size.y)};
}

Turn twist(const Lens& lens, glm::dvec2 pivot, glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 a = from - pivot, b = to - pivot;
    return {lens.camera.axes().forward, std::atan2(a.x * b.y - a.y * b.x, dot(a, b))};
}

Camera turned(Camera camera, const Turn& turn) {
    if (turn.radians == 0) return camera;
    const Turn back{turn.axis, -turn.radians};
    camera.up = back(camera.axes().up);
    camera.position = camera.target + back(camera.position - camera.target);
    return camera;
}

Camera shifted(Camera camera, const glm::dvec3& move) {
    camera.position -= move;
    camera.target -= move;
    return camera;
}

Camera zoomed(const Lens& lens, glm::dvec2 pixel, double factor, double sceneSize) {
    Camera camera = lens.camera;
    const double height = camera.height();
    const double scale = std::clamp(height / factor, std::min(height, sceneSize / 2000),
                                    std::max(height, sceneSize * 20)) /
                         height;
    const glm::dvec3 anchor = lens.pointAt(pixel);
    camera.position = anchor + (camera.position - anchor) * scale;
    camera.target = anchor + (camera.target - anchor) * scale;
    return camera;
}

Camera withFov(Camera camera, double fov) {
    const double height = camera.height();
    camera.fov = fov;
    camera.position =
        camera.target + (camera.position - camera.target) * (height / camera.height());
    return camera;
}

}  // namespace lucivox::viewer
