#pragma once

#include <glm/ext/matrix_double3x3.hpp>

#include <lucivox/kernels/frame.hpp>
#include <lucivox/scene/scene.hpp>

namespace lucivox {

[[nodiscard]] inline Float3 toFloat3(const glm::vec3& v) { return {v.x, v.y, v.z}; }
[[nodiscard]] inline Int3 toInt3(const glm::ivec3& v) { return {v.x, v.y, v.z}; }
[[nodiscard]] inline Matrix3 toMatrix3(const glm::dmat3& m) {
    return {toFloat3(m[0]), toFloat3(m[1]), toFloat3(m[2])};
}

[[nodiscard]] double smallestSpacing(const VolumeInfo& info);

/// The space that kernels work in: the world about the scene's centre, in its smallest spacings.
struct SceneSpace {
    glm::dvec3 centre{0};
    double voxelSize = 1;
    glm::dvec3 reach{0};  ///< half the size of the box around the visible layers, in voxels
    double radius = 0;    ///< of a ball that holds every visible layer, in voxels

    explicit SceneSpace(const Scene& scene);

    [[nodiscard]] glm::dvec3 fromWorld(const glm::dvec3& point) const {
        return (point - centre) / voxelSize;
    }
    [[nodiscard]] glm::dvec3 toWorld(const glm::dvec3& point) const {
        return point * voxelSize + centre;
    }

    /// Sets a layer's place, size and clipping planes.
    void place(const Layer& layer, LayerView& view) const;

    [[nodiscard]] CameraView cameraView(const Camera& camera, glm::ivec2 imageSize) const;
};

}  // namespace lucivox
