#include <lucivox/scene/preview.hpp>

#include <algorithm>
#include <glm/geometric.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/scene/framing.hpp>

namespace lucivox {
namespace {

Volume thinnedRows(VolumeSource& source, int channel, int frame, Progress& progress) {
    VolumeInfo info = source.info();
    const int64_t step = 2 * overviewStep(info.size);
    const Index3 size = thinned(info.size, step);
    std::vector<std::byte> bytes;
    Progress ofOneRead;
    progress.begin("Reading a coarse level", size.z);
    for (int64_t z = 0; z < size.z; ++z, progress.advance())
        for (int64_t y = 0; y < size.y; ++y) {
            const Voxels row = gatherVoxels(
                source.read({{0, y * step, z * step}, {info.size.x, 1, 1}, channel, frame},
                            ofOneRead),
                Index3{0}, {size.x, 1, 1}, step);
            bytes.insert(bytes.end(), row.data.get(), row.data.get() + row.bytes());
        }
    for (int axis = 0; axis < 3; ++axis) info.indexToWorld[axis] *= static_cast<double>(step);
    info.isPreview = true;
    return Volume{copyVoxels(bytes.data(), info.type, size), info, channel, frame};
}

/// Whether another dataset of the file shows the same thing, in few enough voxels.
bool isCoarseLevel(const VolumeInfo& other, const VolumeInfo& info) {
    const Box box = boundsOf(info), otherBox = boundsOf(other);
    const double apart = distance(box.min, otherBox.min) + distance(box.max, otherBox.max);
    return other.size != info.size && overviewStep(other.size) == 1 && other.type == info.type &&
           other.content == info.content && other.channels == info.channels &&
           other.frames == info.frames && apart < distance(box.min, box.max) / 20;
}

}  // namespace

std::optional<Volume> readPreview(VolumeSource& source, const Layer& layer, int frame,
                                  Progress& progress) {
    const VolumeInfo& info = source.info();
    const int channel = layer.channel.value_or(0);
    if (source.access() == Access::Anywhere) return thinnedRows(source, channel, frame, progress);
    if (source.access() != Access::Chunks) return {};

    // A pyramid's levels follow its finest.
    constexpr int mostLevels = 12;
    auto name = std::ranges::find(info.datasets, info.dataset);
    for (int level = 0; level < mostLevels && name != info.datasets.end(); ++level, ++name) {
        OpenOptions options = layer.open;
        options.dataset = *name;
        try {
            const auto other = openVolume(layer.file, options, progress);
            VolumeInfo coarse = other->info();
            if (!isCoarseLevel(coarse, info)) continue;
            coarse.isPreview = true;
            return Volume{other->read(Selection::whole(coarse, channel, frame), progress), coarse,
                          channel, frame};
        } catch (const Error&) {
            return {};  // a fault in a dataset that nobody asked for is no reason to stop
        }
    }
    return {};
}

}  // namespace lucivox
