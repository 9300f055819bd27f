#include <lucivox/render/device_look.hpp>

#include <cstring>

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
    // One buffer, as each allocation on a GPU costs more than all the rest of an edit.
    std::vector<Float4> joined = table.entries;
    joined.insert(joined.end(), table.sums.begin(), table.sums.end());
    const size_t knotsAt = joined.size();
    joined.resize(knotsAt + table.knots.size() / 4 + 1);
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
    view_.opacity = static_cast<float>(recipe_.opacity);
    view_.mean = static_cast<float>(recipe_.moments.x);
    view_.deviation = static_cast<float>(recipe_.moments.y);
    view_.tolerance = recipe_.settings.step ? 0 : table.tolerance;
    if (!recipe_.settings.skipping) view_.blocks.groupRanges = nullptr;
    if (recipe_.plugin->schema().usesMap) buildMap(workshop);
}

void DeviceLook::buildMap(Workshop& workshop) {
    // These reach every side up to 8 blocks, and most up to 50.
    constexpr int offsets[]{1, 1, 2, 3, 6, 12, 24};
    constexpr uint64_t margin = 64;
    const Int3 count = view_.blocks.count;
    const uint64_t bytes = uint64_t{8} * count.x * count.y * count.z + margin;
    map_ = workshop.buffer("march map", bytes);
    if (!workshop.scratch || workshop.scratch->bytes() < bytes)
        workshop.scratch = workshop.buffer("scratch", bytes);

    // An odd number of passes leaves the result in the map.
    static_assert(std::size(offsets) % 2 == 1);
    Byte *from = workshop.scratch->pointer<Byte>(), *to = map_->pointer<Byte>();
    launch(recipe_.plugin->kernel("classify"), count,
           ClassifyArguments{view_, recipe_.settings.skipping, recipe_.steadySteps, from,
                             recipe_.settings.block});
    const Kernel spread = workshop.kernels.kernel("spreadCodes");
    int blocksAhead = 0;
    for (const int offset : offsets) {
        const int settled = std::min<int>(
            blocksAhead * longestStride / longestRun * strideCodesPerVoxel, emptyCode);
        launch(spread, {count.x, count.y, 8 * count.z},
               SpreadArguments{count, from, to, offset, settled});
        std::swap(from, to);
        blocksAhead += offset;
    }
    view_.blocks.map = from;
}

}  // namespace lucivox
