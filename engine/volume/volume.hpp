#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include <lucivox/volume/statistics.hpp>
#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// One channel of one frame, in memory, ready to be drawn. It never changes, so threads share it.
class Volume {
public:
    /// `info` gives geometry and units; its size and type are taken from `voxels`.
    explicit Volume(Voxels voxels, VolumeInfo info = {}, int channel = 0, int frame = 0);

    /// A colour volume, from its red, green, blue and optional alpha channels. Its value is the
    /// alpha where that varies, and otherwise the largest of the three.
    static Volume fromColors(const std::vector<Voxels>& channels, VolumeInfo info, int frame = 0);

    [[nodiscard]] const VolumeInfo& info() const { return info_; }
    [[nodiscard]] const Voxels& voxels() const { return voxels_; }
    /// Packed RGBA bytes, for a colour volume.
    [[nodiscard]] const std::optional<Voxels>& colors() const { return colors_; }
    [[nodiscard]] int channel() const { return channel_; }
    [[nodiscard]] int frame() const { return frame_; }

    /// Unique in this process, unlike an address: the key for whatever is derived from the voxels.
    [[nodiscard]] uint64_t serial() const { return serial_; }

    /// Measured when first asked for.
    [[nodiscard]] const Statistics& statistics() const;

    /// Whether the file says that the voxels are label ids, or they look so.
    [[nodiscard]] bool holdsLabels() const;

    /// The distinct values, ascending. Fails where they are not whole or number over 65,535.
    [[nodiscard]] const std::vector<int64_t>& labelIds() const;

private:
    struct Measured {
        std::once_flag statisticsOnce, labelsOnce;
        std::mutex idsMutex;
        Statistics statistics;
        bool labels = false;
        std::vector<int64_t> ids;
    };

    VolumeInfo info_;
    Voxels voxels_;
    std::optional<Voxels> colors_;
    int channel_, frame_;
    uint64_t serial_;
    std::shared_ptr<Measured> measured_ = std::make_shared<Measured>();
};

/// Copies an array, x fastest, into Voxels.
[[nodiscard]] Voxels copyVoxels(const void* values, VoxelType type, Index3 size);

}  // namespace lucivox
