#include <lucivox/volume/volume.hpp>

#include <algorithm>
#include <atomic>
#include <bit>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/volume/labels.hpp>
#include <lucivox/volume/pyramid.hpp>

namespace lucivox {
namespace {

uint64_t nextSerial() {
    static std::atomic<uint64_t> serial = 0;
    return ++serial;
}

/// Writes one channel into every fourth byte. 8-bit colours stay; others are stretched to fit.
void packChannel(const Voxels& channel, double top, uint8_t* rgba) {
    const int64_t slice = channel.size.x * channel.size.y;
    visitType(channel.type, [&]<class T>(T) {
        parallelFor(channel.size.z, [&](int64_t z) {
            for (int64_t i = z * slice; i < (z + 1) * slice; ++i) {
                const double share = static_cast<double>(channel.as<T>()[i]) / top;
                rgba[4 * i] = share > 0 ? std::lround(255 * std::min(share, 1.0)) : 0;
            }
        });
    });
}

}  // namespace

Volume::Volume(Voxels voxels, VolumeInfo info, int channel, int frame)
    : info_{std::move(info)},
      voxels_{std::move(voxels)},
      channel_{channel},
      frame_{frame},
      serial_{nextSerial()} {
    if (!voxels_.data || std::min({voxels_.size.x, voxels_.size.y, voxels_.size.z}) < 1)
        fail("a volume needs at least one voxel");
    info_.size = voxels_.size;
    info_.type = voxels_.type;
}

Volume::Volume(VoxelFile file, VolumeInfo info, int channel, int frame)
    : info_{std::move(info)},
      file_{std::make_shared<VoxelFile>(std::move(file))},
      channel_{channel},
      frame_{frame},
      serial_{nextSerial()} {}

const Voxels& Volume::voxels() const {
    if (file_) fail("the volume is too large to be in memory; read it by region()");
    return voxels_;
}

Voxels Volume::region(Index3 first, Index3 size) const {
    if (!file_) return gatherVoxels(voxels_, first, size);
    Progress progress;
    return file_->source->read({first, size, file_->channel, file_->frame}, progress);
}

void Volume::forEachSlab(const std::function<void(int64_t, int64_t)>& visit) const {
    const int64_t slices = info_.size.z, depth = file_ ? file_->slabDepth : slices;
    for (int64_t z = 0; z < slices; z += depth) visit(z, std::min(depth, slices - z));
}

Voxels Volume::thinnedBy(int64_t step) const {
    return gatherVoxels(file_ ? file_->overview : voxels_, Index3{0}, thinned(info_.size, step),
                        file_ ? step / overviewStep(info_.size) : step);
}

std::shared_ptr<const Volume> Volume::mipLevel(size_t level) const {
    const std::scoped_lock lock{mipChain_->mutex};
    auto& kept = mipChain_->levels[level];
    if (kept) return kept;
    const std::vector<PyramidLevel> pyramid = pyramidOf(info_, 1);
    Voxels coarse{info_.type, pyramid.at(level).info.size};
    const auto bytes = allocateBytes(coarse.bytes());
    // Slabs are a whole number of the level's slices deep.
    const int64_t depth = std::max(std::bit_ceil<uint64_t>(file_ ? file_->slabDepth : info_.size.z),
                                   uint64_t{1} << level);
    for (int64_t z = 0, filled = 0; z < info_.size.z; z += depth) {
        Voxels slab =
            region({0, 0, z}, {info_.size.x, info_.size.y, std::min(depth, info_.size.z - z)});
        for (size_t i = 1; i <= level; ++i) slab = shrink(slab, pyramid[i].factor, false);
        std::copy_n(slab.data.get(), slab.bytes(), bytes.get() + filled);
        filled += static_cast<int64_t>(slab.bytes());
    }
    coarse.data = bytes;

    Volume made{coarse, pyramid[level].info, channel_, frame_};
    made.serial_ = serial_;
    std::call_once(made.measured_->statisticsOnce,
                   [&] { made.measured_->statistics = statistics(); });
    std::call_once(made.measured_->labelsOnce, [] {});
    return kept = std::make_shared<Volume>(std::move(made));
}

Volume Volume::fromColors(const std::vector<Voxels>& channels, VolumeInfo info, int frame) {
    std::vector<Statistics> measured;
    measured.reserve(channels.size());
    for (const Voxels& channel : channels) measured.push_back(measure(channel, {}));
    const Voxels& first = channels.at(0);
    const double top = first.type == VoxelType::U8
                           ? 255
                           : std::max({measured.at(0).max, measured.at(1).max, measured.at(2).max});
    const bool hasAlpha = channels.size() > 3 && measured[3].min < measured[3].max;

    const auto packed = allocateBytes(first.count() * 4), values = allocateBytes(first.count());
    auto* rgba = reinterpret_cast<uint8_t*>(packed.get());
    for (int c = 0; c < 3; ++c) packChannel(channels[c], top, rgba + c);
    if (hasAlpha)
        packChannel(channels[3], first.type == VoxelType::U8 ? 255 : measured[3].max, rgba + 3);
    for (int64_t i = 0; i < first.count(); ++i, rgba += 4)
        values.get()[i] = std::byte{hasAlpha ? rgba[3] : std::max({rgba[0], rgba[1], rgba[2]})};

    info.slope = 1;
    info.intercept = 0;
    Volume volume{{VoxelType::U8, first.size, values}, std::move(info), 0, frame};
    volume.colors_ = Voxels{VoxelType::U32, first.size, packed};
    return volume;
}

const Statistics& Volume::statistics() const {
    if (file_) return file_->statistics;
    std::call_once(measured_->statisticsOnce,
                   [&] { measured_->statistics = measure(voxels_, info_); });
    return measured_->statistics;
}

bool Volume::holdsLabels() const {
    std::call_once(measured_->labelsOnce, [&] {
        const bool plain = info_.slope == 1 && info_.intercept == 0 && !colors_;
        const bool open = info_.content == Content::Unknown || info_.content == Content::Microscopy;
        measured_->labels =
            info_.content == Content::Labels ||
            (plain && open && (file_ ? file_->looksLikeLabels : looksLikeLabels(voxels_)));
    });
    return measured_->labels;
}

const std::vector<int64_t>& Volume::labelIds() const {
    const std::scoped_lock lock{measured_->idsMutex};
    if (!measured_->ids.empty()) return measured_->ids;
    std::vector<int64_t> ids;
    forEachSlab([&](int64_t z, int64_t depth) {
        ids = distinctIds(region({0, 0, z}, {info_.size.x, info_.size.y, depth}), ids);
    });
    return measured_->ids = std::move(ids);
}

}  // namespace lucivox
