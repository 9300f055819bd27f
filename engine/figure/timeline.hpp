#pragma once

#include <lucivox/render/renderer.hpp>

namespace lucivox {

/// What a scene's film shows at each of its frames. Defaults are judged once, from the volumes
/// that the scene has loaded, so that neither the look nor the camera flickers with the data.
class Timeline {
public:
    /// `steps` counts the time steps that there are to show.
    Timeline(Renderer& renderer, Scene scene, int steps);

    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] int stepAt(int frame) const;

    /// A scene with no film, and still with the volumes and the time step of the one given.
    [[nodiscard]] Scene sceneAt(int frame) const;

private:
    [[nodiscard]] Camera cameraAt(int frame) const;
    void moveParameters(Scene& scene, int frame) const;
    void moveLayer(Scene& scene, size_t layer, int frame) const;

    Scene scene_;
    Film film_;
    PluginSchema schema_;
    Camera camera_;  ///< before what the keys and the zoom do to it
    int steps_, frames_ = 1;
    bool keysTurn_ = false, changesStep_ = false;
};

}  // namespace lucivox
