#include <lucivox/scene/mip_levels.hpp>

#include <numbers>

#include <glm/geometric.hpp>

#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/framing.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/volume/pyramid.hpp>

namespace lucivox {
namespace {

/// Taken half-way into the ball around the volume, so that it stays the same through an orbit.
double pixelAt(const VolumeInfo& info, const Camera& camera, int rows) {
    const double atTarget = camera.height() / rows;
    if (camera.projection == Projection::Orthographic) return atTarget;
    const Box box = boundsOf(info);
    const double nearest =
        distance(camera.position, (box.min + box.max) / 2.0) - distance(box.min, box.max) / 4;
    return atTarget * nearest / distance(camera.position, camera.target);
}

/// Whether the axes that a level halves have voxels of at most this size.
bool isFinerThan(const PyramidLevel& level, double size) {
    for (int axis = 0; axis < 3; ++axis)
        if (level.factor[axis] > 1 && level.info.spacing()[axis] > size) return false;
    return true;
}

}  // namespace

Scene atMipLevels(Scene scene, const Camera& camera) {
    for (Layer& layer : scene.layers) {
        if (!layer.visible || kindOf(layer) == LayerKind::Labels || layer.volume->colors())
            continue;
        const VolumeInfo& info = layer.volume->info();
        const double size = std::numbers::sqrt2 * pixelAt(info, camera, scene.size.y);
        const std::vector<PyramidLevel> pyramid = pyramidOf(info, 8);
        size_t level = 0;
        while (level + 1 < pyramid.size() && isFinerThan(pyramid[level + 1], size)) ++level;
        if (level > 0 && !isLarge(pyramid[level].info))
            layer.volume = layer.volume->mipLevel(level);
    }
    return scene;
}

}  // namespace lucivox
