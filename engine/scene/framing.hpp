#pragma once

#include <lucivox/kernels/plugin_info.hpp>
#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// The world box around a volume, which reaches half a voxel past its outer centres.
[[nodiscard]] Box boundsOf(const VolumeInfo& info);

/// Around the visible layers, or around all where none is.
[[nodiscard]] Box boundsOf(const Scene& scene);

enum class Motion { Still, Orbit };

/// Completes the scene's framing for an image of `scene.size`. Without a position, this may read
/// every voxel: to draw many frames, put the result back with Framing::exactly().
[[nodiscard]] Camera cameraOf(const Scene& scene, Look look, Motion motion = Motion::Still);

/// `camera`, facing as it does, moved so that what the scene shows fills the image. This too may
/// read every voxel.
[[nodiscard]] Camera fittedCamera(const Scene& scene, Look look, Camera camera);

/// Towards a light above the default camera's left shoulder.
[[nodiscard]] glm::dvec3 keyLightDirection(const Scene& scene);

}  // namespace lucivox
