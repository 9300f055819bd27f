#pragma once

#include <lucivox/render/brick_cache.hpp>
#include <lucivox/render/device_blocks.hpp>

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
    /// Holds it whole if that takes at most `bytes`, and otherwise in bricks within them.
    DeviceVolume(Workshop& workshop, TexelSource source, uint64_t bytes);
    DeviceVolume(const DeviceVolume&) = delete;
    DeviceVolume& operator=(const DeviceVolume&) = delete;
    ~DeviceVolume() = default;

    /// What it takes to hold whole, with one march map; the largest number where that cannot be.
    [[nodiscard]] static uint64_t wholeBytes(const Workshop& workshop, const TexelSource& source);

    [[nodiscard]] bool holds(const Layer& layer) const;

    /// The data's value for the raw values 0 and 1, which is what the texture returns.
    [[nodiscard]] glm::dvec2 valueRange() const { return valueRange_; }
    /// The raw value of the stored number 1.
    [[nodiscard]] double rawStep() const { return rawStep_; }

    [[nodiscard]] const DeviceBlocks& blocks() const { return *blocks_; }
    /// Null where it is held whole. Its bricks show the relief's labels.
    [[nodiscard]] BrickCache* bricksFor(const DeviceRelief& relief);

    /// Sets the view's textures, blocks and value.
    void describe(LayerView& view) const;

    /// Labels have surfaces only where they are visible; `labels` is empty for intensities.
    [[nodiscard]] std::shared_ptr<DeviceRelief> relief(Workshop& workshop,
                                                       const std::vector<Label>& labels);

    /// One fetch of the cache replaces six, on a GPU. It is left out where memory is short.
    void cacheGradients(Workshop& workshop, DeviceRelief& relief) const;

private:
    /// Reads the volume only where its file's survey will not do, or `texture` is to be filled.
    [[nodiscard]] std::shared_ptr<const BlockSummary> summarise(int side,
                                                                const Texture* texture) const;
    [[nodiscard]] std::shared_ptr<const Texture> uploadWhole(Workshop& workshop, Sheet sheet) const;
    /// Sets the scale of raw values.
    [[nodiscard]] Stretch measure(Workshop& workshop, const BlockSummary& summary);

    TexelSource source_;
    glm::dvec2 valueRange_{0, 1};
    std::optional<glm::dvec2> counts_;  ///< the lowest and highest, where the voxels are integers
    double rawStep_ = 1;
    float spread_ = 1;
    std::shared_ptr<const Texture> voxels_, colors_;
    std::shared_ptr<const Buffer> labelIds_;
    std::optional<DeviceBlocks> blocks_;
    std::optional<BrickCache> bricks_;
    std::shared_ptr<DeviceRelief> relief_;
};

}  // namespace lucivox
