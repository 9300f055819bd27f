#include <lucivox/scene/camera.hpp>

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include <lucivox/core/error.hpp>

namespace lucivox {

glm::dvec3 directionOf(StandardView side) {
    constexpr glm::dvec3 sides[]{{0, 1, 0}, {0, -1, 0}, {-1, 0, 0},
                                 {1, 0, 0}, {0, 0, 1},  {0, 0, -1}};
    return sides[static_cast<size_t>(side)];
}

Camera::Axes Camera::axes() const {
    if (!(distance(position, target) > 0)) fail("camera: position and target are the same point");
    const glm::dvec3 forward = normalize(target - position);
    const glm::dvec3 across = cross(forward, normalize(up));
    if (!(length(across) > 1e-9))
        fail("camera: up is zero or along the line of sight; give an up that points across it");
    const glm::dvec3 right = normalize(across);
    return {right, cross(right, forward), forward};
}

double Camera::height() const {
    return 2 * distance(position, target) * std::tan(glm::radians(fov) / 2);
}

Camera Camera::orbited(double turns) const {
    const double angle = 2 * std::numbers::pi * turns;
    const glm::dvec3 axis = normalize(up), arm = position - target;
    const glm::dvec3 along = axis * dot(axis, arm);
    Camera turned = *this;
    if (turns != 0)
        turned.position =
            target + along + (arm - along) * std::cos(angle) + cross(axis, arm) * std::sin(angle);
    return turned;
}

Camera Camera::turned(double azimuth, double elevation) const {
    Camera camera = orbited(azimuth / 360);
    if (elevation == 0) return camera;
    const Axes level = camera.axes();
    const double sine = std::sin(glm::radians(elevation)),
                 cosine = std::cos(glm::radians(elevation));
    camera.position =
        target + (level.up * sine - level.forward * cosine) * distance(position, target);
    // Orbits keep their axis, until the eye reaches the pole.
    const glm::dvec3 tilted = level.up * cosine + level.forward * sine;
    if (dot(tilted, normalize(up)) < 1e-6) camera.up = tilted;
    return camera;
}

Camera Camera::zoomed(double factor) const {
    Camera camera = *this;
    if (factor != 1) camera.position = target + (position - target) / factor;
    return camera;
}

}  // namespace lucivox
