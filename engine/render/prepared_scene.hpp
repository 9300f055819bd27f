#pragma once

#include <lucivox/render/device_look.hpp>
#include <lucivox/render/paging.hpp>
#include <lucivox/render/panel_layers.hpp>
#include <lucivox/render/scene_space.hpp>

namespace lucivox {

/// What a new scene has to work with: what earlier ones have made, and room.
struct SpareParts {
    std::vector<std::shared_ptr<DeviceVolume>> volumes;
    std::vector<std::shared_ptr<const DeviceLook>> looks;
    /// The share of the room, up to a few megabytes, that new volumes leave to tables.
    double forTables = 1.0 / 16;
};

/// All that a device needs to draw a scene from any camera.
class PreparedScene {
public:
    PreparedScene(Workshop& workshop, const Scene& scene,
                  std::shared_ptr<const RenderPlugin> plugin, SpareParts spare);

    void offer(SpareParts& spare) const;

    [[nodiscard]] bool serves(const Scene& scene, const RenderPlugin& plugin) const;
    /// Whether every volume that it holds is still in `scene`, at some mip level.
    [[nodiscard]] bool isAbout(const Scene& scene) const;

    [[nodiscard]] const SceneSpace& space() const { return space_; }
    [[nodiscard]] const PluginSchema& schema() const { return plugin_->schema(); }

    [[nodiscard]] const FrameView& frame() const { return frame_; }
    [[nodiscard]] const std::optional<PanelLayers>& panels() const { return panels_; }

    /// Draws `size` pixels at full resolution. `frame` is frame(), or that with a share or a tally.
    /// Progress counts pixels.
    void draw(const FrameView& frame, const ImageView& image, Int2 size, Progress& progress) const;
    /// Reads no file. Returns false where it had to show a coarse stand-in.
    [[nodiscard]] bool sketch(const ImageView& image, Int2 size) const;
    /// Loads every brick that any camera may see, where they all fit.
    void preload(Progress& progress) const;

private:
    struct Part {
        std::shared_ptr<const DeviceLook> look;
        std::shared_ptr<DeviceRelief> relief;
    };

    void prepareVolumes(Workshop& workshop, const std::vector<size_t>& needed,
                        SpareParts& spare) const;
    Part prepareLayer(Workshop& workshop, const Scene& scene, size_t index,
                      SpareParts& spare) const;
    [[nodiscard]] bool castsShade() const;
    [[nodiscard]] Paging paging() const;
    void launchPart(const Kernel& kernel, FrameView frame, ImageView image,
                    const Paging::Part& part) const;
    [[nodiscard]] LayerView viewOf(const Layer& layer, const Part& part) const;
    [[nodiscard]] Variant generalVariant() const;
    [[nodiscard]] Variant variant(Backend backend) const;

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
    mutable std::optional<PanelLayers> panels_;
};

}  // namespace lucivox
