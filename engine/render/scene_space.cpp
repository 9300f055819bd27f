#include <lucivox/render/scene_space.hpp>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <lucivox/scene/framing.hpp>

namespace lucivox {

double smallestSpacing(const VolumeInfo& info) {
    const glm::dvec3 spacing = info.spacing();
    return std::min({spacing.x, spacing.y, spacing.z});
}

SceneSpace::SceneSpace(const Scene& scene) : voxelSize{HUGE_VAL} {
    const bool anyVisible = std::ranges::any_of(scene.layers, &Layer::visible);
    for (const Layer& layer : scene.layers)
        if (layer.visible || !anyVisible)
            voxelSize = std::min(voxelSize, smallestSpacing(layer.volume->info()));
    const Box box = boundsOf(scene);
    centre = (box.min + box.max) / 2.0;
    reach = fromWorld(box.max);
    radius = length(reach);
}

void SceneSpace::place(const Layer& layer, LayerView& view) const {
    const VolumeInfo& info = layer.volume->info();
    const glm::dmat3 toTexels = inverse(glm::dmat3{info.indexToWorld} / voxelSize);
    view.toTexels = toMatrix3(toTexels);
    view.texelOrigin = toFloat3(.5 - toTexels * fromWorld(info.indexToWorld[3]));
    view.size = toFloat3(info.size);

    view.planeCount = 0;
    const auto addPlane = [&](const glm::dvec3& point, const glm::dvec3& outwards) {
        const Float3 normal = toFloat3(outwards);
        const double reach = std::clamp(dot(outwards, fromWorld(point)), -2 * radius, 2 * radius);
        view.planes[view.planeCount++] = {normal.x, normal.y, normal.z, static_cast<float>(reach)};
    };
    for (const ClipPlane& plane : layer.clip.planes) addPlane(plane.point, normalize(plane.normal));
    for (int axis = 0; layer.clip.box && axis < 3; ++axis) {
        addPlane(layer.clip.box->min, -glm::dmat3{1}[axis]);
        addPlane(layer.clip.box->max, glm::dmat3{1}[axis]);
    }
}

CameraView SceneSpace::cameraView(const Camera& camera, glm::ivec2 imageSize) const {
    constexpr float never = 3e38f;
    const auto [right, up, forward] = camera.axes();
    const glm::dvec3 eye = fromWorld(camera.position);
    CameraView view{.end = {0, never},
                    .target = toFloat3(fromWorld(camera.target)),
                    .right = toFloat3(right),
                    .up = toFloat3(up),
                    .forward = toFloat3(forward)};
    const auto across = [&, &x = right, &y = up](const glm::dvec3& middle, double pixel) {
        return AcrossImage{toFloat3(middle), toFloat3(x * pixel), toFloat3(y * -pixel)};
    };
    // Rays start level with the scene's centre, where floats are finest, however far the eye is.
    const double pixel = camera.height() / voxelSize / imageSize.y, depth = -dot(eye, forward);
    if (camera.projection == Projection::Orthographic) {
        view.origin = across(eye + forward * depth, pixel);
        view.direction = across(forward, 0);
        view.start = -never;
    } else {
        const double slope = pixel * voxelSize / distance(camera.position, camera.target);
        view.origin = across(eye + forward * depth, slope * depth);
        view.direction = across(forward, slope);
        view.start = static_cast<float>(std::max(-depth, -1e30));
    }
    return view;
}

}  // namespace lucivox
