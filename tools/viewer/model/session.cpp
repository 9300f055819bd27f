#include "model/session.hpp"

#include <glm/geometric.hpp>

#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/framing.hpp>

namespace lucivox::viewer {

bool Session::shows(size_t pane) const {
    return !empty() && (layout == Layout::Four || pane == mainPane());
}

double Session::diameter() const {
    const Box box = boundsOf(scene);
    return distance(box.min, box.max);
}

Camera Session::camera() const { return cameraOf(scene, Look::Matter); }

Lens Session::lens(size_t pane, glm::ivec2 size) const {
    return pane == volumePane ? Lens{camera(), size} : slices.lens(pane, size);
}

Scene Session::sceneOf(size_t pane, glm::ivec2 size) const {
    Scene shown = scene;
    shown.size = size;
    if (pane == volumePane) return shown;

    shown.plugin = slicePlugin;
    shown.params = slices.params;
    shown.camera = Framing::exactly(lens(pane, size).camera);
    shown.lighting = {};
    shown.samples.reset();
    shown.mipmaps = false;
    // What is done to see into the volume leaves its slices alone, so they need no redrawing.
    for (size_t i = 0; i < shown.layers.size(); ++i) {
        Layer& layer = shown.layers[i];
        layer.clip = {};
        if (kindOf(layer) == LayerKind::Labels) continue;
        layer.window = windowOf(scene, i);
        layer.transfer = {};
        layer.opacity.reset();
        layer.gradientOpacity.reset();
    }
    return shown;
}

}  // namespace lucivox::viewer
