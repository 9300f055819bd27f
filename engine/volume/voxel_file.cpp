#include <lucivox/volume/voxel_file.hpp>

#include <algorithm>

#include <lucivox/volume/labels.hpp>
#include <lucivox/volume/regions.hpp>

namespace lucivox {
namespace {

/// Voxels that are gathered piece by piece, in order.
struct Pieces {
    std::vector<std::byte> bytes;

    void add(const Voxels& piece) {
        bytes.insert(bytes.end(), piece.data.get(), piece.data.get() + piece.bytes());
    }

    Voxels finish(VoxelType type, Index3 size, Team* team) {
        if (team) bytes = team->concatenate(bytes);
        return copyVoxels(bytes.data(), type, size);
    }
};

}  // namespace

VoxelFile VoxelFile::survey(const std::shared_ptr<VolumeSource>& source, int channel, int frame,
                            uint64_t memory, Team* team, Progress& progress) {
    const VolumeInfo& info = source->info();
    const Index3 size = info.size;
    VoxelFile file{source, channel, frame, lucivox::slabDepth(*source, memory / 2)};

    // Members split the slices where they split the blocks, which reach a little further.
    constexpr uint64_t blockBytes = sizeof(glm::vec2) + sizeof(float);
    const int side = BlockSummary::sideFor(size, team ? UINT64_MAX : memory / blockBytes);
    BlockSummariser blocks{size, side, team};
    const auto [firstRead, endRead] = blocks.slicesNeeded();
    const auto startOf = [&](int member) {
        return std::min(team->firstOf(BlockSummary::countFor(size, side).z, member) * side, size.z);
    };
    const int64_t firstOwn = team ? startOf(team->rank) : 0;
    const int64_t endOwn = team ? startOf(team->rank + 1) : size.z;

    const int64_t step = overviewStep(size);
    const Index3 thin = thinned(size, step);
    const std::vector<int64_t> judged = rowsJudged(size);
    Tally tally{size.x * size.y * size.z, firstOwn * size.x * size.y};
    Pieces overview, rows;
    Progress ofOneRead;
    progress.begin("Measuring", endRead - firstRead);
    for (int64_t z = firstRead, end = 0; z < endRead; z = end) {
        end = std::min((z / file.slabDepth + 1) * file.slabDepth, endRead);
        const Voxels slab =
            source->read({{0, 0, z}, {size.x, size.y, end - z}, channel, frame}, ofOneRead);
        if (BlockSummary::takes(info.type)) blocks.add(slab, z);
        progress.advance(end - z);

        const int64_t from = std::max(z, firstOwn), to = std::min(end, endOwn);
        if (from >= to) continue;
        tally.add(gatherVoxels(slab, {0, 0, from - z}, {size.x, size.y, to - from}));
        for (int64_t k = (from + step - 1) / step * step; k < to; k += step)
            overview.add(gatherVoxels(slab, {0, 0, k - z}, {thin.x, thin.y, 1}, step));
        for (auto row = std::ranges::lower_bound(judged, from * size.y);
             row != judged.end() && *row < to * size.y; ++row)
            rows.add(gatherVoxels(slab, {0, *row % size.y, *row / size.y - z}, {size.x, 1, 1}));
    }

    if (team) tally.join(*team);
    file.statistics = tally.statistics(info);
    file.looksLikeLabels =
        lucivox::looksLikeLabels(rows.finish(info.type, {size.x, std::ssize(judged), 1}, team));
    file.overview = overview.finish(info.type, thin, team);
    if (BlockSummary::takes(info.type))
        file.blocks = std::make_shared<BlockSummary>(blocks.finish());
    return file;
}

}  // namespace lucivox
