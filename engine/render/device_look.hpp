#pragma once

#include <lucivox/plugin/render_plugin.hpp>
#include <lucivox/render/device_volume.hpp>

namespace lucivox {

/// All that a layer's transfer table and march map depend on.
struct LookRecipe {
    std::shared_ptr<DeviceVolume> volume;
    std::shared_ptr<const RenderPlugin> plugin;
    PluginSettings settings;
    TransferFunction transfer;  ///< for intensities
    std::vector<Label> labels;  ///< for labels
    double labelUnit = 1;
    glm::dvec2 moments{0};  ///< the mean and standard deviation, where the plugin wants them
    double opacity = 1;
    double voxelSize = 1;
    bool addsToOthers = false;  ///< so do its errors
    bool steadySteps = false;  ///< the look depends on more than the value, so strides cannot adapt

    bool masked = false;

    bool operator==(const LookRecipe&) const = default;
};

/// A layer's transfer table and march map, on the device.
class DeviceLook {
public:
    DeviceLook(Workshop& workshop, LookRecipe recipe);

    [[nodiscard]] const LookRecipe& recipe() const { return recipe_; }
    /// A view with all set that the recipe decides.
    [[nodiscard]] const LayerView& view() const { return view_; }

    /// The bricks that rays from any camera may read; none for a plugin that skips nothing.
    [[nodiscard]] std::vector<int> bricksInSight(const BrickCache& cache) const;

private:
    void buildMap(Workshop& workshop);

    LookRecipe recipe_;
    std::shared_ptr<const Buffer> table_, map_;
    LayerView view_{};
};

}  // namespace lucivox
