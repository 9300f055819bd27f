#include <lucivox/scene/layer_edits.hpp>

#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/log_scale.hpp>
#include <lucivox/scene/presets.hpp>

namespace lucivox {

void setRange(Layer& layer, glm::dvec2 range) {
    layer.window.range = range;
    if (!layer.transfer.empty())
        layer.transfer = stretched(layer.transfer, layer.transfer.range(), range, layer.log);
}

glm::dvec2 rangeOf(const Scene& scene, size_t index, Look look) {
    const Layer& layer = scene.layers[index];
    if (layer.window.range && (look == Look::Section || layer.transfer.empty()))
        return *layer.window.range;
    if (!layer.transfer.empty()) return layer.transfer.range();
    return TransferFunction{.opacity = transferOf(scene, index, look).opacity}.range();
}

void setColormap(Layer& layer, const std::string& name) {
    const TransferFunction ramp{colormap(name)};
    layer.window.colormap = name;
    TransferFunction& transfer = layer.transfer;
    if (transfer.opacity.empty()) {
        transfer.color.clear();
    } else {
        transfer.color = stretched(ramp, {0, 1}, transfer.range(), layer.log).color;
    }
}

void replaceFile(Scene& scene, const std::string& from, const std::string& to) {
    if (from == to) return;
    for (Layer& layer : scene.layers) {
        if (layer.file != from) continue;
        layer.file = to;
        layer.volume.reset();
    }
}

}  // namespace lucivox
