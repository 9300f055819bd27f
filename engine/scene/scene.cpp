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
    if (const auto& range = layer.window.range;
        range && layer.log && !(range->x > 0 && range->y > 0))
        fail("window.range: is {} to {}, but a log scale needs values above 0", range->x, range->y);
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

void checkCamera(const CameraKey& camera) {
    if (camera.position) checkFinite("camera.position", *camera.position);
    if (camera.target) checkFinite("camera.target", *camera.target);
    if (camera.up) checkDirection("camera.up", *camera.up);
    if (camera.fov) checkRange("camera.fov", *camera.fov, 0.001, 179);
    if (camera.azimuth) checkFinite("camera.azimuth", *camera.azimuth);
    if (camera.elevation) checkFinite("camera.elevation", *camera.elevation);
    if (camera.zoom) checkRange("camera.zoom", *camera.zoom, 1e-3, 1e6);
}

void checkAnnotations(const Annotations& annotations) {
    const auto checkPositive = [](std::string_view key, const std::optional<double>& value) {
        if (value) checkRange(key, *value, 1 / largestNumber, largestNumber);
    };
    checkPositive("annotations.scale_length", annotations.scaleLength);
    checkPositive("annotations.step_seconds", annotations.stepSeconds);
    checkCount("annotations.caption", annotations.caption.size(), 1000);
    if (annotations.color) checkRange("annotations.color", *annotations.color, 0, 1);
    checkRange("annotations.size", annotations.size, .25, 4);
}

void checkKey(const KeyFrame& key, int earliest) {
    checkRange("at", key.at, earliest, maxFilmFrames - 1);
    checkCamera(key.camera);
    if (key.frame) checkRange("frame", *key.frame, 0, largestNumber);
    checkCount("layers", key.layers.size(), maxLayers);
    for (const LayerKey& layer : key.layers) {
        if (layer.opacity) checkRange("layers.opacity", *layer.opacity, 0, 1);
        if (layer.range) checkFinite("layers.range", *layer.range);
        if (layer.clip) checkClip(*layer.clip);
    }
}

void checkFilm(const Film& film) {
    if (film.frames) checkRange("film.frames", *film.frames, 1, maxFilmFrames);
    checkRange("film.fps", film.fps, .01, 1000);
    for (size_t i = 0; i < film.keys.size(); ++i) {
        try {
            checkKey(film.keys[i], i == 0 ? 0 : film.keys[i - 1].at + 1);
        } catch (const Error& error) {
            fail("film.keys[{}].{}", i, error.what());
        }
    }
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
    checkCamera({camera.position, camera.target, camera.up, camera.fov, camera.azimuth,
                 camera.elevation, camera.zoom});

    checkCount("lighting.lights", scene.lighting.lights.size(), maxLights);
    for (const Light& light : scene.lighting.lights) {
        checkDirection("lighting.lights.direction", light.direction);
        checkRange("lighting.lights.color", light.color, 0, 100);
    }
    checkRange("lighting.occlusion", scene.lighting.occlusion, 0, 1);

    checkRange("size", glm::dvec2{scene.size}, 1, maxImageSide);
    checkRange("background", scene.background, 0, 1);
    if (scene.samples) checkRange("samples", *scene.samples, 1, 1 << 20);
    checkAnnotations(scene.annotations);
    checkFilm(scene.film);
}

}  // namespace lucivox
