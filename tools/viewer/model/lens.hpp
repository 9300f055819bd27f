#pragma once

#include <lucivox/scene/camera.hpp>

namespace lucivox::viewer {

/// A camera and its image: what takes pixels, counted from the top left, to the world and back.
struct Lens {
    Camera camera;
    glm::dvec2 size{1};

    /// The world length of one pixel, level with the target.
    [[nodiscard]] double pixelLength() const { return camera.height() / size.y; }

    /// Empty for a point behind a perspective camera.
    [[nodiscard]] std::optional<glm::dvec2> project(const glm::dvec3& point) const;

    /// What shows at a pixel, on the plane through the target that faces the camera.
    [[nodiscard]] glm::dvec3 pointAt(glm::dvec2 pixel) const;

    /// The world move, in that plane, of a move in pixels.
    [[nodiscard]] glm::dvec3 worldMove(glm::dvec2 pixels) const;

    /// How far along the unit `direction` a point must go to follow a drag of `pixels`.
    [[nodiscard]] double slide(const glm::dvec3& point, const glm::dvec3& direction,
                               glm::dvec2 pixels) const;
};

}  // namespace lucivox::viewer
