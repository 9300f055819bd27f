#pragma once

#include <list>

#include <lucivox/render/device_look.hpp>
#include <lucivox/render/scene_space.hpp>

namespace lucivox {

/// All that a device needs to draw a scene from any camera.
class PreparedScene {
public:
    /// Takes over whatever still serves from the `earlier` ones.
    PreparedScene(Workshop& workshop, const Scene& scene,
                  std::shared_ptr<const RenderPlugin> plugin,
                  const std::list<PreparedScene>& earlier);

    [[nodiscard]] bool serves(const Scene& scene, const RenderPlugin& plugin) const;
    /// Whether every volume that it holds is still in `scene`.
    [[nodiscard]] bool isAbout(const Scene& scene) const;

    [[nodiscard]] const SceneSpace& space() const { return space_; }
    [[nodiscard]] const PluginSchema& schema() const { return plugin_->schema(); }

    void draw(const ImageView& image, Int2 size) const;
    /// Slower. Adds the number of samples to the 64 bits of `tally`.
    void drawCounting(const ImageView& image, Int2 size, const Buffer& tally) const;

private:
    struct Part {
        std::shared_ptr<const DeviceLook> look;
        std::shared_ptr<DeviceRelief> relief;
    };

    Part prepareLayer(Workshop& workshop, const Scene& scene, size_t index,
                      const std::list<PreparedScene>& earlier) const;
    [[nodiscard]] LayerView viewOf(const Layer& layer, const Part& part) const;
    [[nodiscard]] Variant generalVariant() const;
    [[nodiscard]] Variant variant() const;

    std::vector<Layer> layers_;
    ParameterValues params_;
    Lighting lighting_;
    std::shared_ptr<const RenderPlugin> plugin_;
    PluginSettings settings_;
    ParameterBlock arguments_;  ///< the settings, with the plugin's textures filled in
    SceneSpace space_;

    std::vector<Part> parts_;  ///< the visible layers, then the hidden ones that mask
    std::vector<std::shared_ptr<const Texture>> textures_;
    std::shared_ptr<const Buffer> views_;
    FrameView frame_{};
    std::optional<Kernel> kernel_;
};

}  // namespace lucivox
