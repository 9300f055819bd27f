#include <lucivox/render/device_look.hpp>

#include <bit>

#include <glm/common.hpp>

#include <lucivox/kernels/march_map.hpp>
#include <lucivox/render/preparation.hpp>
#include <lucivox/render/transfer_table.hpp>

namespace lucivox {
namespace {

TransferTable tableFor(const LookRecipe& recipe) {
    const TableUnits units{recipe.voxelSize, recipe.opacity};
    if (!recipe.labels.empty())
        return tabulate(recipe.labels, recipe.volume->rawStep(), recipe.labelUnit, units);
    return tabulate(recipe.transfer.remapped(recipe.volume->valueRange(), {0, 1}), units,
                    recipe.plugin->schema().look);
}

}  // namespace

DeviceLook::DeviceLook(Workshop& workshop, LookRecipe recipe) : recipe_{std::move(recipe)} {
    const TransferTable table = tableFor(recipe_);

    std::vector<Float4> joined = table.entries;
    joined.insert(joined.end(), table.sums.begin(), table.sums.end());
    const size_t knotsAt = joined.size();
    // Rounded up, so that the next edit can reuse it.
    joined.resize(std::bit_ceil(knotsAt + table.knots.size() / 4 + 1));
    std::ranges::copy(table.knots, &joined[knotsAt].x);
    table_ = workshop.buffer("transfer table", joined);

    recipe_.volume->describe(view_);
    const Float4* start = table_->pointer<Float4>();
    view_.transfer = {.entries = start,
                      .sums = start + table.entries.size(),
                      .place = table.place,
                      .lastPlace = static_cast<float>(table.entries.size()) - .5f,
                      .knots = table.knots.empty() ? nullptr : &start[knotsAt].x,
                      .knotCount = static_cast<int>(table.knots.size())};
    view_.level = table.level;
    view_.surfaceLevel = table.surfaceLevel;
    view_.clearLevel = table.clearLevel;
    view_.opacity = static_cast<float>(recipe_.opacity);
    view_.mean = static_cast<float>(recipe_.moments.x);
    view_.deviation = static_cast<float>(recipe_.moments.y);
    view_.tolerance =
        recipe_.settings.step ? 0 : table.tolerance * (recipe_.addsToOthers ? .5f : 1);
    if (!recipe_.settings.skipping) view_.blocks.groupRanges = nullptr;
    if (recipe_.plugin->schema().usesMap) buildMap(workshop);
}

void DeviceLook::buildMap(Workshop& workshop) {
    // These reach every side up to 8 blocks, and most up to 50.
    constexpr int offsets[]{1, 1, 2, 3, 6, 12, 24};
    constexpr uint64_t margin = 64;
    const Int3 count = view_.blocks.count;
    const DeviceBlocks& blocks = recipe_.volume->blocks();
    const uint64_t octantBytes = uint64_t{1} * count.x * count.y * count.z;
    map_ = workshop.buffer("march map", 8 * octantBytes + margin);
    blocks.forEachSlab([&](const BlockSlab& slab, int layers) {
        launch(recipe_.plugin->kernel("classify"), {count.x, count.y, layers},
               ClassifyArguments{view_, slab, recipe_.settings.skipping, recipe_.steadySteps,
                                 recipe_.masked, map_->pointer<Byte>(), recipe_.settings.block});
    });

    // One octant at a time saves memory and stays in a CPU's cache; all at once saves launches.
    const bool gpu = workshop.device.backend() == Backend::Cuda;
    const int atOnce = gpu && blocks.held() == DeviceBlocks::Held::Whole ? 8 : 1;
    const int stretches = (count.x - 1) / (gpu ? spreadWidthOnGpu : spreadWidthOnCpu) + 1;
    const uint64_t bytes = atOnce * octantBytes;
    if (!workshop.scratch || workshop.scratch->bytes() < bytes + margin) {
        workshop.scratch.reset();
        workshop.scratch = workshop.buffer("scratch", bytes + margin);
    }
    const Kernel spread = workshop.kernels.kernel("spreadCodes");
    for (int octant = 0; octant < 8; octant += atOnce) {
        const Buffer own = map_->part(octant * octantBytes, bytes);
        Buffer from = own, to = workshop.scratch->part(0, bytes);
        int blocksAhead = 0;
        for (const int offset : offsets) {
            const int settled = std::min<int>(
                blocksAhead * longestStride / longestRun * strideCodesPerVoxel, emptyCode);
            launch(
                spread, {stretches, count.y, atOnce * count.z},
                SpreadArguments{count, from.pointer<Byte>(), to.pointer<Byte>(), offset, settled});
            std::swap(from, to);
            blocksAhead += offset;
        }
        static_assert(std::size(offsets) % 2 == 1, "the result lies in the scratch buffer");
        own.copyFrom(from);
    }
    view_.blocks.map = map_->pointer<Byte>();
}

std::vector<int> DeviceLook::bricksInSight(const BrickCache& cache) const {
    if (!map_) return {};
    // The first octant is not mirrored.
    const Int3 count = view_.blocks.count;
    const auto codes = map_->part(0, uint64_t{1} * count.x * count.y * count.z).download<Byte>();
    const Index3 bricks = cache.count();
    std::vector<bool> seen(bricks.x * bricks.y * bricks.z);
    // A run of samples may end this far into blocks that are skipped.
    constexpr float overrun = (longestRun - .5f) * longestStride + 1;
    const auto brickAt = [&](Index3 block, float more) {
        const glm::vec3 texel = glm::vec3{block} / view_.blocks.perTexel + more;
        return clamp(Index3{texel / static_cast<float>(cache.side())}, Index3{0},
                     bricks - int64_t{1});
    };
    for (int i = 0; i < std::ssize(codes); ++i) {
        if (codes[i] >= emptyCode) continue;
        const Index3 block{i % count.x, i / count.x % count.y, i / count.x / count.y};
        const Index3 low = brickAt(block, -overrun),
                     high = brickAt(block + int64_t{1}, overrun - 1);
        for (int64_t z = low.z; z <= high.z; ++z)
            for (int64_t y = low.y; y <= high.y; ++y)
                for (int64_t x = low.x; x <= high.x; ++x)
                    seen[(z * bricks.y + y) * bricks.x + x] = true;
    }
    std::vector<int> found;
    for (int brick = 0; brick < std::ssize(seen); ++brick)
        if (seen[brick]) found.push_back(brick);
    return found;
}

}  // namespace lucivox
