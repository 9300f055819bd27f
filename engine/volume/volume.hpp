#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include <lucivox/volume/regions.hpp>
#include <lucivox/volume/voxel_file.hpp>

namespace lucivox {

/// One channel of one frame, ready to be drawn. It never changes, so threads share it.
class Volume {
public:
    /// `info` gives geometry and units; its size and type are taken from `voxels`.
    explicit Volume(Voxels voxels, VolumeInfo info = {}, int channel = 0, int frame = 0);

    /// A volume that is read as it is needed.
    Volume(VoxelFile file, VolumeInfo info, int channel, int frame);

    /// A colour volume, from its red, green, blue and optional alpha channels. Its value is the
    /// alpha where that varies, and otherwise the largest of the three.
    static Volume fromColors(const std::vector<Voxels>& channels, VolumeInfo info, int frame = 0);

    [[nodiscard]] const VolumeInfo& info() const { return info_; }
    /// Null where the voxels are in memory.
    [[nodiscard]] const VoxelFile* file() const { return file_.get(); }
    /// Fails where they are not.
    [[nodiscard]] const Voxels& voxels() const;
    /// A box that lies within the volume.
    [[nodiscard]] Voxels region(Index3 first, Index3 size) const;
    /// Calls `visit(z, depth)` for runs of slices that are good to read at once, in order.
    void forEachSlab(const std::function<void(int64_t, int64_t)>& visit) const;
    /// Every `step`th voxel. The step is a multiple of overviewStep().
    [[nodiscard]] Voxels thinnedBy(int64_t step) const;

    /// A level of its pyramidOf(), from 1 on, which is kept once made. It takes over this volume's
    /// statistics, and so its default look. Not for labels or colours.
    [[nodiscard]] std::shared_ptr<const Volume> mipLevel(size_t level) const;
    /// Packed RGBA bytes, for a colour volume.
    [[nodiscard]] const std::optional<Voxels>& colors() const { return colors_; }
    [[nodiscard]] int channel() const { return channel_; }
    [[nodiscard]] int frame() const { return frame_; }

    /// Unique in this process, unlike an address; only a volume and its mip levels share one.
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

    struct MipChain {
        std::mutex mutex;
        std::map<size_t, std::shared_ptr<const Volume>> levels;
    };

    VolumeInfo info_;
    Voxels voxels_;
    std::shared_ptr<const VoxelFile> file_;
    std::optional<Voxels> colors_;
    int channel_, frame_;
    uint64_t serial_;
    std::shared_ptr<Measured> measured_ = std::make_shared<Measured>();
    std::shared_ptr<MipChain> mipChain_ = std::make_shared<MipChain>();
};

}  // namespace lucivox
