#pragma once

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <optional>
#include <string>
#include <vector>

namespace lucivox {

enum class Projection { Perspective, Orthographic };

/// Where the viewer stands, for a patient in RAS+: anterior is +y, right is +x, superior is +z.
enum class StandardView { Anterior, Posterior, Left, Right, Superior, Inferior };

/// The names that users write, in the enum's order.
inline std::vector<std::string> choices(Projection) { return {"perspective", "orthographic"}; }
inline std::vector<std::string> choices(StandardView) {
    return {"anterior", "posterior", "left", "right", "superior", "inferior"};
}

/// The unit vector from the patient towards that side.
[[nodiscard]] glm::dvec3 directionOf(StandardView side);

/// A right-handed camera in world space.
struct Camera {
    glm::dvec3 position{0, 1, 0}, target{0}, up{0, 0, 1};
    /// Vertical, in degrees. An orthographic camera shows what this angle spans at the target, and
    /// also what lies behind its position.
    double fov = 30;
    Projection projection = Projection::Perspective;

    bool operator==(const Camera&) const = default;

    /// Unit vectors: the image's right and up, and the direction of view.
    struct Axes {
        glm::dvec3 right, up, forward;
    };
    /// Fails where position, target and up do not define a view.
    [[nodiscard]] Axes axes() const;

    /// The world length that the image's height spans at the target.
    [[nodiscard]] double height() const;

    /// With the eye turned counter-clockwise about `up` through the target.
    [[nodiscard]] Camera orbited(double turns) const;

    /// With the eye moved about the target by these degrees: to its right, and then upwards.
    [[nodiscard]] Camera turned(double azimuth, double elevation) const;

    /// Nearer to the target, so that what lies there looks `factor` times as large.
    [[nodiscard]] Camera zoomed(double factor) const;
};

/// A camera as far as a scene gives one. The rest is chosen so that the volumes fill the image.
struct Framing {
    std::optional<StandardView> view;  ///< the direction, where there is no position
    std::optional<glm::dvec3> position, target, up;
    double fov = 30;
    std::optional<Projection> projection;
    double azimuth = 0, elevation = 0, zoom = 1;  ///< move the camera that the rest describes

    bool operator==(const Framing&) const = default;

    static Framing exactly(const Camera& camera) {
        return {{}, camera.position, camera.target, camera.up, camera.fov, camera.projection};
    }
};

}  // namespace lucivox
