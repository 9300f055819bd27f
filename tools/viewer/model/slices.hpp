#pragma once

#include <array>

#include <lucivox/scene/scene.hpp>

#include "model/camera_moves.hpp"

namespace lucivox::viewer {

inline constexpr size_t sliceCount = 3;

struct SlicePlane {
    glm::dvec3 back{0, 0, -1}, up{0, 1, 0};  ///< unit vectors: towards the eye, and the image's up
    glm::dvec3 centre{0};                    ///< a point that shows in the middle of the pane

    bool operator==(const SlicePlane&) const = default;
};

/// Three planes that meet at a crosshair, shown at one scale.
struct Slices {
    glm::dvec3 crosshair{0};
    std::array<SlicePlane, sliceCount> planes;  ///< axial, coronal, sagittal
    double span = 1;                            ///< the world length of a pane's shorter side
    ParameterValues params;                     ///< of the slice plugin

    bool operator==(const Slices&) const = default;

    /// Along the world's axes, through the voxel in the middle of the scene.
    [[nodiscard]] static Slices across(const Scene& scene);

    [[nodiscard]] Lens lens(size_t plane, glm::dvec2 size) const;

    /// Moves the plane by whole slices of `grid`, towards the eye, as far as the scene reaches.
    void scroll(size_t plane, int steps, const VolumeInfo& grid, const Box& bounds);
    void zoom(size_t plane, const Lens& lens, glm::dvec2 pixel, double factor, double sceneSize);
    /// Turns a plane about the crosshair.
    void tilt(size_t plane, const Turn& turn);

    /// Centres the scene in every pane, as large as fits.
    void fit(const Box& bounds);
    /// Turns the planes to lie along the nearest of these axes.
    void align(const glm::dmat3& axes, WorldSpace space);
};

/// The world length from one slice of the grid to the next, along a unit normal.
[[nodiscard]] double sliceSpacing(const VolumeInfo& grid, const glm::dvec3& normal);

/// The least and greatest dot(normal, point) in a box.
[[nodiscard]] glm::dvec2 extentAlong(const Box& box, const glm::dvec3& normal);

/// "Axial" and so on for a patient, and otherwise "XY", "XZ" and "YZ".
[[nodiscard]] const char* planeName(size_t plane, WorldSpace space);

}  // namespace lucivox::viewer
