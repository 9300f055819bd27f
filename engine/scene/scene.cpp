#include <lucivox/scene/scene.hpp>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

/// Keeps squares and sums of any scene's numbers finite.
constexpr double largestNumber = 1e100;

void checkRange(std::string_view key, double value, double low, double high) {
    if (!(value >= low && value <= high))
        fail("{}: is {}, but must be from {} to {}", key, value, low, high);
}

template <int N>
void checkRange(std::string_view key, const glm::vec<N, double>& values, double low, double high) {
    for (int i = 0; i < N; ++i) checkRange(key, values[i], low, high);
}

void checkFinite(std::string_view key, const auto& value) {
    checkRange(key, value, -largestNumber, largestNumber);
}

void checkDirection(std::string_view key, const glm::dvec3& direction) {
    checkFinite(key, direction);
    if (!(length(direction) > 0)) fail("{}: must not be zero", key);
}

void checkCount(std::string_view key, size_t count, size_t most) {
    if (count > most) fail("{}: has {} entries, but the limit is {}", key, count, most);
}

template <class Point>
void checkAscending(std::string_view key, const std::vector<Point>& points) {
    for (const Point& point : points) checkFinite(key, point.value);
    const auto late = std::ranges::is_sorted_until(points, {}, &Point::value);
    if (late != points.end())
        fail("{}: values must ascend, but {} comes after {}", key, late->value, (late - 1)->value);
}

void checkTransfer(const TransferFunction& transfer) {
    checkAscending("transfer.color", transfer.color);
    checkAscending("transfer.opacity", transfer.opacity);
    for (const auto& point : transfer.color) checkRange("transfer.color", point.color, 0, 1);
    for (const auto& point : transfer.opacity) checkRange("transfer.opacity", point.opacity, 0, 1);
    checkRange("transfer.unit", transfer.unit, 1 / largestNumber, largestNumber);
}

void checkClip(const Clip& clip) {
    checkCount("clip.planes", clip.planes.size(), maxClipPlanes);
    for (const ClipPlane& plane : clip.planes) {
        checkFinite("clip.planes.point", plane.point);
        checkDirection("clip.planes.normal", plane.normal);
    }
    if (!clip.box) return;
    checkFinite("clip.box.min", clip.box->min);
    for (int axis = 0; axis < 3; ++axis)
        checkRange("clip.box.max", clip.box->max[axis], clip.box->min[axis], largestNumber);
}

void checkLayer(const Layer& layer, size_t layerCount) {
    checkTransfer(layer.transfer);
    checkClip(layer.clip);
    if (layer.window.range) checkFinite("window.range", *layer.window.range);
    checkRange("window.opacity", layer.window.opacity, 0, 1);
    if (layer.opacity) checkRange("opacity", *layer.opacity, 0, 1);
    if (const auto& ramp = layer.gradientOpacity) {
        checkRange("gradient_opacity", ramp->x, 0, largestNumber);
        checkRange("gradient_opacity", ramp->y, ramp->x, largestNumber);
    }
    for (const Label& label : layer.labels) {
        if (label.color) checkRange("labels.color", *label.color, 0, 1);
        checkRange("labels.opacity", label.opacity, 0, 1);
    }
    if (layer.mask) checkRange("mask", *layer.mask, 0, static_cast<double>(layerCount) - 1);
}

}  // namespace

void validate(const Scene& scene) {
    if (scene.layers.empty()) fail("layers: the scene has none");
    checkCount("layers", scene.layers.size(), maxLayers);
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        try {
            checkLayer(scene.layers[i], scene.layers.size());
        } catch (const Error& error) {
            fail("layers[{}].{}", i, error.what());
        }
    }
    if (scene.frame < 0) fail("frame: is {}, but the first is 0", scene.frame);

    const Framing& camera = scene.camera;
    if (camera.position) checkFinite("camera.position", *camera.position);
    if (camera.target) checkFinite("camera.target", *camera.target);
    if (camera.up) checkDirection("camera.up", *camera.up);
    checkRange("camera.fov", camera.fov, 0.001, 179);

    checkCount("lighting.lights", scene.lighting.lights.size(), maxLights);
    for (const Light& light : scene.lighting.lights) {
        checkDirection("lighting.lights.direction", light.direction);
        checkRange("lighting.lights.color", light.color, 0, 100);
    }
    checkRange("lighting.occlusion", scene.lighting.occlusion, 0, 1);

    checkRange("size", glm::dvec2{scene.size}, 1, maxImageSide);
    checkRange("background", scene.background, 0, 1);
    if (scene.samples) checkRange("samples", *scene.samples, 1, 1 << 20);
}

}  // namespace lucivox
