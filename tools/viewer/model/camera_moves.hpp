#pragma once

#include "model/lens.hpp"

namespace lucivox::viewer {

/// A right-handed rotation about a unit axis.
struct Turn {
    glm::dvec3 axis{0, 0, 1};
    double radians = 0;

    [[nodiscard]] glm::dvec3 operator()(const glm::dvec3& direction) const;
};

/// The turn of a ball that fills the image, under a drag of `pixels`.
[[nodiscard]] Turn trackball(const Lens& lens, glm::dvec2 pixels);

/// The turn about the line of sight through `pivot` that takes one pixel towards another.
[[nodiscard]] Turn twist(const Lens& lens, glm::dvec2 pivot, glm::dvec2 from, glm::dvec2 to);

// Each of these moves the camera so that the scene seems to do what is asked.

[[nodiscard]] Camera turned(Camera camera, const Turn& turn);
[[nodiscard]] Camera shifted(Camera camera, const glm::dvec3& move);

/// Magnifies about a pixel, which keeps showing the same point. It stops at sensible multiples of
/// `sceneSize`.
[[nodiscard]] Camera zoomed(const Lens& lens, glm::dvec2 pixel, double factor, double sceneSize);

/// With another field of view, moved so that the target's plane keeps its scale.
[[nodiscard]] Camera withFov(Camera camera, double fov);

}  // namespace lucivox::viewer
