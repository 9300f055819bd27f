#pragma once

#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// `scene`, with each intensity layer at the level of its mip chain whose voxels are about as large
/// as the camera's pixels are on its near side. Labels, colour volumes, and levels that are too
/// large for memory stay as they are.
[[nodiscard]] Scene atMipLevels(Scene scene, const Camera& camera);

}  // namespace lucivox
