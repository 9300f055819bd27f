#pragma once

// The scene file's keys. A key, once released, keeps its name, meaning and default.

#include <lucivox/scene/json_fields.hpp>
#include <lucivox/scene/scene.hpp>

namespace lucivox {

inline std::vector<double*> row(ColorPoint& point) {
    return {&point.value, &point.color.x, &point.color.y, &point.color.z};
}

inline std::vector<double*> row(OpacityPoint& point) { return {&point.value, &point.opacity}; }

void fields(auto& field, TransferFunction& transfer) {
    field("color", transfer.color);
    field("opacity", transfer.opacity);
    field("unit", transfer.unit);
}

void fields(auto& field, Window& window) {
    field("range", window.range);
    field("colormap", window.colormap);
    field("opacity", window.opacity);
}

void fields(auto& field, Label& label) {
    field("id", label.id);
    field("name", label.name);
    field("color", label.color);
    field("opacity", label.opacity);
    field("visible", label.visible);
}

void fields(auto& field, ClipPlane& plane) {
    field("point", plane.point);
    field("normal", plane.normal);
}

void fields(auto& field, Box& box) {
    field("min", box.min);
    field("max", box.max);
}

void fields(auto& field, Clip& clip) {
    field("box", clip.box);
    field("planes", clip.planes);
}

void fields(auto& field, Layer& layer) {
    field("file", layer.file);
    field("dataset", layer.open.dataset);
    field("raw", layer.open.raw);
    field("affine", layer.open.affine);
    field("spacing", layer.open.spacing);
    field("channel", layer.channel);
    field("name", layer.name);
    field("visible", layer.visible);
    field("kind", layer.kind);
    field("transfer", layer.transfer);
    field("window", layer.window);
    field("opacity", layer.opacity);
    field("gradient_opacity", layer.gradientOpacity);
    field("log", layer.log);
    field("value_unit", layer.valueUnit);
    field("labels", layer.labels);
    field("outline", layer.outline);
    field("clip", layer.clip);
    field("mask", layer.mask);
}

void fields(auto& field, Framing& camera) {
    field("view", camera.view);
    field("position", camera.position);
    field("target", camera.target);
    field("up", camera.up);
    field("fov", camera.fov);
    field("projection", camera.projection);
    field("azimuth", camera.azimuth);
    field("elevation", camera.elevation);
    field("zoom", camera.zoom);
}

void fields(auto& field, Light& light) {
    field("direction", light.direction);
    field("color", light.color);
}

void fields(auto& field, Lighting& lighting) {
    field("lights", lighting.lights);
    field("shadows", lighting.shadows);
    field("occlusion", lighting.occlusion);
}

void fields(auto& field, Annotations& annotations) {
    field("scale_bar", annotations.scaleBar);
    field("scale_length", annotations.scaleLength);
    field("color_bar", annotations.colorBar);
    field("orientation", annotations.orientation);
    field("letters", annotations.letters);
    field("time", annotations.time);
    field("step_seconds", annotations.stepSeconds);
    field("caption", annotations.caption);
    field("color", annotations.color);
    field("size", annotations.size);
}

void fields(auto& field, CameraKey& camera) {
    field("position", camera.position);
    field("target", camera.target);
    field("up", camera.up);
    field("fov", camera.fov);
    field("azimuth", camera.azimuth);
    field("elevation", camera.elevation);
    field("zoom", camera.zoom);
}

void fields(auto& field, LayerKey& layer) {
    field("opacity", layer.opacity);
    field("range", layer.range);
    field("clip", layer.clip);
}

void fields(auto& field, KeyFrame& key) {
    field("at", key.at);
    field("ease", key.ease);
    field("camera", key.camera);
    field("params", key.params);
    field("frame", key.frame);
    field("layers", key.layers);
}

void fields(auto& field, Film& film) {
    field("frames", film.frames);
    field("fps", film.fps);
    field("orbit", film.orbit);
    field("time_series", film.timeSeries);
    field("keys", film.keys);
}

void fields(auto& field, Scene& scene) {
    field("layers", scene.layers);
    field("frame", scene.frame);
    field("plugin", scene.plugin);
    field("params", scene.params);
    field("camera", scene.camera);
    field("lighting", scene.lighting);
    field("size", scene.size);
    field("background", scene.background);
    field("samples", scene.samples);
    field("mipmaps", scene.mipmaps);
    field("annotations", scene.annotations);
    field("film", scene.film);
}

template <>
struct json::Form<ParameterValues> {
    static void read(const Json& from, ParameterValues& into, const std::string& path) {
        if (!from.is_object()) failExpecting(path, "an object", from);
        for (const auto& [key, given] : from.items()) {
            if (given.is_null()) continue;
            ParameterValue& value = into[key];
            if (given.is_number()) value = 0.0;
            if (given.is_string()) value = std::string{};
            if (given.is_structured()) value = std::vector<double>{};
            const std::string place = fmt::format("{}.{}", path, key);
            std::visit([&, &source = given](auto& held) { json::read(source, held, place); },
                       value);
        }
    }

    static Json write(const ParameterValues& values) {
        Json object = Json::object();
        for (const auto& [key, value] : values)
            object[key] = std::visit([](const auto& held) { return json::write(held); }, value);
        return object;
    }
};

}  // namespace lucivox
