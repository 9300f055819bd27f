#pragma once

#include <lucivox/kernels/frame.hpp>
#include <lucivox/render/workshop.hpp>
#include <lucivox/scene/scene.hpp>
#include <lucivox/volume/block_summary.hpp>

namespace lucivox {

/// The normals of a volume, as a field to take differences of or as a cache of those.
struct DeviceRelief {
    std::vector<bool> visibleLabels;
    std::shared_ptr<const Texture> field;
    float scale = 1;
    /// Where the cache can hold the values too: the scale and offset from a raw value to its own.
    std::optional<glm::dvec2> pack;
    std::shared_ptr<const Texture> gradients;  ///< null where it would not pay or does not fit
};

/// Real values as floats, interpolated, at coordinates from 0 to 1.
[[nodiscard]] Texture valueTexture(const Device& device, const Volume& volume);

/// A volume on a device, with what is derived from its voxels alone.
class DeviceVolume {
public:
    DeviceVolume(Workshop& workshop, std::shared_ptr<const Volume> volume, LayerKind kind);

    [[nodiscard]] bool holds(const Layer& layer) const;

    /// The data's value for the raw values 0 and 1, which is what the texture returns.
    [[nodiscard]] glm::dvec2 valueRange() const { return valueRange_; }
    /// The raw value of the stored number 1.
    [[nodiscard]] double rawStep() const { return rawStep_; }

    /// Sets the view's textures, blocks and value.
    void describe(LayerView& view) const;

    /// Labels have surfaces only where they are visible; `labels` is empty for intensities.
    [[nodiscard]] std::shared_ptr<DeviceRelief> relief(Workshop& workshop,
                                                       const std::vector<Label>& labels);

    /// One fetch of the cache replaces six, on a GPU. It is left out where memory is short.
    void cacheGradients(Workshop& workshop, DeviceRelief& relief) const;

private:
    /// A GPU rounds what it interpolates to 16 bits, so make the data span as many as it can.
    void stretch(Workshop& workshop);

    std::shared_ptr<const Volume> volume_;
    LayerKind kind_;
    Voxels numbered_;  ///< for labels
    glm::dvec2 valueRange_{0, 1};
    std::optional<glm::dvec2> counts_;  ///< the lowest and highest, where the voxels are integers
    double rawStep_ = 1;
    float spread_ = 1;
    std::shared_ptr<const Texture> voxels_, colors_;
    std::shared_ptr<const Buffer> ranges_, roughness_, groupRanges_, labelIds_;
    BlocksView blocks_{};
    std::shared_ptr<DeviceRelief> relief_;
};

}  // namespace lucivox
