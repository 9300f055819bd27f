#include <lucivox/figure/shot.hpp>

#include <lucivox/figure/annotations.hpp>
#include <lucivox/scene/png_scene.hpp>

namespace lucivox {

Shot::Shot(Renderer& renderer, Scene scene, std::optional<int> step)
    : scene_{std::move(scene)},
      camera_{renderer.camera(scene_)},
      shrink_{renderer.panelShrink(framed())},
      plugin_{renderer.plugins().find(scene_.plugin)},
      step_{step.value_or(scene_.frame)} {}

Scene Shot::framed() const {
    Scene scene = scene_;
    scene.camera = Framing::exactly(camera_);
    return scene;
}

Overlay Shot::overlay() const {
    return annotationsOf(scene_, camera_.zoomed(1.0 / shrink_), plugin_->schema().look, step_);
}

Shot::Png::Png(const Shot& shot, const std::filesystem::path& path, int bits)
    : file_{path}, encoder_{shot.scene_.size, bits} {
    encoder_.addText(pngSceneKeyword, carriedScene(shot.scene_, shot.plugin_->schema()));
}

void Shot::Png::finish() {
    file_.append(encoder_.finish());
    file_.commit();
}

}  // namespace lucivox
