#include "model/scene_edits.hpp"

#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/log_scale.hpp>

namespace lucivox::viewer {
namespace {

/// The transfer function that matter has before any edit.
TransferFunction untouchedTransfer(Scene scene, size_t index) {
    Layer& layer = scene.layers[index];
    layer.transfer = {};
    layer.window = {};
    layer.kind = LayerKind::Intensity;
    return controlPointsOf(scene, index, Look::Matter);
}

}  // namespace

void setTransfer(Scene& scene, size_t layer, Look look, TransferFunction transfer) {
    const double opacity = opacityOf(scene, layer, look);
    scene.layers[layer].transfer = std::move(transfer);
    if (opacityOf(scene, layer, look) != opacity) scene.layers[layer].opacity = opacity;
}

void resetTransfer(Scene& scene, size_t layer, Look look) {
    Layer& edited = scene.layers[layer];
    const bool followsWindow = look == Look::Matter && edited.window != Window{};
    edited.transfer = followsWindow ? untouchedTransfer(scene, layer) : TransferFunction{};
    if (kindOf(edited) != LayerKind::Intensity) edited.kind = LayerKind::Intensity;
}

void setWindow(Scene& scene, size_t layer, Look look, Window window) {
    const TransferFunction& own = scene.layers[layer].transfer;
    if (look == Look::Matter && (own.color.empty() || own.opacity.empty()))
        setTransfer(scene, layer, look, controlPointsOf(scene, layer, look));
    scene.layers[layer].window = std::move(window);
}

void applyPreset(Scene& scene, size_t layer, const PluginSchema& plugin, const Preset& preset) {
    Layer changed = scene.layers[layer];
    preset.applyTo(changed);
    if (changed.log == scene.layers[layer].log && plugin.look != Look::Section)
        changed.window = scene.layers[layer].window;
    scene.layers[layer] = std::move(changed);
    for (const auto& [key, value] : plugin.accepted(preset.params)) scene.params[key] = value;
}

void setLogScale(Scene& scene, size_t layer, Look look, bool log) {
    Layer& edited = scene.layers[layer];
    if (log) (void)positiveRange(*edited.volume);  // fails where no value is above zero
    edited.log = log;
    edited.window.range.reset();
    resetTransfer(scene, layer, look);
}

void pinLooks(Scene& scene, Look look) {
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        Layer& layer = scene.layers[i];
        if (layer.volume->info().frames == 1) continue;
        layer.kind = kindOf(layer);
        if (layer.kind == LayerKind::Intensity && !layer.window.range)
            setWindow(scene, i, look,
                      {windowOf(scene, i).range, layer.window.colormap, layer.window.opacity});
    }
}

void setPlugin(Scene& scene, Look before, const PluginSchema& plugin) {
    scene.plugin = plugin.name;
    scene.params = plugin.accepted(scene.params);
    if ((before == Look::Matter) == (plugin.look == Look::Matter)) return;
    // A transfer function that only stands in for the default gives way to the new look's.
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const Layer& layer = scene.layers[i];
        if (kindOf(layer) == LayerKind::Intensity &&
            (layer.transfer.empty() || layer.transfer == untouchedTransfer(scene, i)))
            resetTransfer(scene, i, plugin.look);
    }
}

void setLabels(Layer& layer, const std::vector<Label>& labels) {
    std::map<int64_t, Label> byId;
    for (const Label& label : layer.labels) byId[label.id] = label;
    for (const Label& label : labels) byId[label.id] = label;
    layer.labels.clear();
    for (auto& entry : byId) layer.labels.push_back(std::move(entry.second));
}

void removeLayer(Scene& scene, size_t layer) {
    const int gone = static_cast<int>(layer);
    scene.layers.erase(scene.layers.begin() + gone);
    for (Layer& other : scene.layers) {
        if (other.mask == gone) other.mask.reset();
        if (other.mask > gone) --*other.mask;
    }
}

void swapLayers(Scene& scene, size_t a, size_t b) {
    std::swap(scene.layers[a], scene.layers[b]);
    const int first = static_cast<int>(a), second = static_cast<int>(b);
    for (Layer& layer : scene.layers)
        if (layer.mask == first || layer.mask == second) layer.mask = first + second - *layer.mask;
}

void dropInvalidMasks(Scene& scene) {
    for (Layer& layer : scene.layers)
        if (layer.mask && kindOf(scene.layers[*layer.mask]) != LayerKind::Labels)
            layer.mask.reset();
}

void measureLayers(const Scene& scene) {
    for (const Layer& layer : scene.layers) {
        (void)layer.volume->statistics();
        if (kindOf(layer) == LayerKind::Labels)
            withContext(nameOf(layer), [&] { (void)layer.volume->labelIds(); });
    }
}

glm::dvec2 draggedWindow(glm::dvec2 range, glm::dvec2 drag, bool log) {
    const double level = .5 + 2 * drag.y, half = std::exp(3 * drag.x) / 2;
    return {valueAlong(range, level - half, log), valueAlong(range, level + half, log)};
}

}  // namespace lucivox::viewer
