#include <lucivox/volume/block_summary.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <lucivox/core/error.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/kernels/march_map.hpp>
#include <lucivox/volume/regions.hpp>
#include <lucivox/volume/vectorise.hpp>

namespace lucivox {
namespace {

constexpr float none = BlockSummary::none;
constexpr glm::vec2 noRange{none, -none};

/// Running results for each x, over the rows that one row of blocks covers.
template <class Number>
struct Columns {
    std::vector<Number> low, high, rough;

    void reset(int64_t width) {
        low.assign(width, std::numeric_limits<Number>::max());
        high.assign(width, std::numeric_limits<Number>::lowest());
        rough.assign(width, 0);
    }

    /// `near` are the rows before and after `row`, along y and then z.
    template <class T>
    void add(const T* row, std::array<const T*, 4> near) {
        const auto last = std::ssize(low) - 1;
        const auto column = [=, lows = low.data(), highs = high.data(), roughs = rough.data()](
                                int64_t x, int64_t left, int64_t right) {
            // NOLINTNEXTLINE(bugprone-signed-char-misuse): int8 voxels are numbers
            const auto value = static_cast<Number>(row[x]);
            const auto bend = [value](Number a, Number b) { return std::abs(a + b - 2 * value); };
            const auto larger = [](Number a, Number b) { return a > b ? a : b; };
            Number bent = larger(bend(row[left], row[right]), larger(bend(near[0][x], near[1][x]),
                                                                     bend(near[2][x], near[3][x])));
            Number checked = value;
            if constexpr (std::is_floating_point_v<Number>) {
                checked = value * 0 + value;  // NaN for infinities too, which comparisons pass over
                bent = std::abs(value) < none ? bent : none;
            }
            lows[x] = checked < lows[x] ? checked : lows[x];
            highs[x] = larger(checked, highs[x]);
            roughs[x] = larger(bent, roughs[x]);
        };
        column(0, 0, std::min<int64_t>(1, last));
        vectorised([=] {
#pragma omp simd
            for (int64_t x = 1; x < last; ++x) column(x, x - 1, x + 1);
        });
        column(last, std::max<int64_t>(last - 1, 0), last);
    }
};

/// The first and last voxel of a block along an axis of `size` voxels.
std::pair<int64_t, int64_t> reachOf(int64_t block, int side, int64_t size) {
    return {std::clamp<int64_t>(block * side - 1, 0, size - 1),
            std::min((block + 1) * side - 1, size - 1)};
}

/// Some rows of one layer of blocks. `slices` are those that it covers, and one either side.
template <class T>
void summariseRows(Index3 size, const std::vector<const Voxels*>& slices, int64_t firstRow,
                   int64_t endRow, int64_t firstBlock, BlockSummary& summary) {
    using Number = std::conditional_t<std::is_integral_v<T>, int32_t, float>;
    const auto rowAt = [&](int64_t y, int64_t z) {
        return slices[z]->as<T>().data() + std::clamp<int64_t>(y, 0, size.y - 1) * size.x;
    };
    Columns<Number> columns;
    for (int64_t blockY = firstRow; blockY < endRow; ++blockY) {
        columns.reset(size.x);
        const auto [firstY, lastY] = reachOf(blockY, summary.side, size.y);
        for (int64_t z = 1; z + 1 < std::ssize(slices); ++z)
            for (int64_t y = firstY; y <= lastY; ++y)
                columns.add(rowAt(y, z),
                            {rowAt(y - 1, z), rowAt(y + 1, z), rowAt(y, z - 1), rowAt(y, z + 1)});
        for (int64_t blockX = 0; blockX < summary.count.x; ++blockX) {
            const auto [first, last] = reachOf(blockX, summary.side, size.x);
            Number low = columns.low[first], high = columns.high[first],
                   rough = columns.rough[first];
            for (int64_t x = first + 1; x <= last; ++x) {
                low = std::min(low, columns.low[x]);
                high = std::max(high, columns.high[x]);
                rough = std::max(rough, columns.rough[x]);
            }
            const int64_t block = firstBlock + blockY * summary.count.x + blockX;
            summary.ranges[block] = low <= high ? glm::vec2{low, high} : noRange;
            summary.roughness[block] = std::min(static_cast<float>(rough), none);
        }
    }
}

void summariseGroups(BlockSummary& summary) {
    constexpr int64_t side = groupSide;
    const Index3 count = summary.count, groups = count / side;
    summary.groupCount = groups;
    summary.groupRanges.assign(groups.x * groups.y * groups.z, noRange);
    parallelFor(groups.z, [&](int64_t groupZ) {
        for (int64_t z = groupZ * side; z < (groupZ + 1) * side; ++z)
            for (int64_t y = 0; y < count.y; ++y)
                for (int64_t x = 0; x < count.x; ++x) {
                    const glm::vec2 range = summary.ranges[(z * count.y + y) * count.x + x];
                    glm::vec2& group =
                        summary.groupRanges[(groupZ * groups.y + y / side) * groups.x + x / side];
                    group = {std::min(group.x, range.x), std::max(group.y, range.y)};
                }
    });
}

}  // namespace

float BlockSummary::typicalSpread(float factor) const {
    std::vector<float> spreads;
    for (const glm::vec2& range : groupRanges)
        if (range.y > range.x) spreads.push_back(range.y / 2 - range.x / 2);
    if (spreads.empty()) return 1;
    const auto middle = spreads.begin() + std::ssize(spreads) / 2;
    std::ranges::nth_element(spreads, middle);
    return std::max(*middle * factor, 1e-36f);
}

glm::vec2 BlockSummary::range() const {
    glm::vec2 whole = noRange;
    for (const glm::vec2& part : groupRanges)
        whole = {std::min(whole.x, part.x), std::max(whole.y, part.y)};
    return whole;
}

Index3 BlockSummary::countFor(Index3 size, int side) {
    return (size / int64_t{side * groupSide} + int64_t{1}) * int64_t{groupSide};
}

int BlockSummary::sideFor(Index3 size, uint64_t mostBlocks) {
    // A march map, of eight bytes a block, must stay within 32-bit indices.
    const auto most = static_cast<int64_t>(std::clamp<uint64_t>(mostBlocks, 64, 1 << 25));
    int side = 4;
    while (Voxels{.size = countFor(size, side)}.count() > most) side *= 2;
    return side;
}

BlockSummariser::BlockSummariser(Index3 size, int side, Team* team)
    : size_{size}, team_{team}, summary_{side, BlockSummary::countFor(size, side)} {
    const Index3 count = summary_.count;
    firstLayer_ = nextLayer_ = team ? team->firstOf(count.z, team->rank) : 0;
    endLayer_ = team ? team->firstOf(count.z, team->rank + 1) : count.z;
    summary_.ranges.resize((endLayer_ - firstLayer_) * count.x * count.y);
    summary_.roughness.resize(summary_.ranges.size());
}

std::pair<int64_t, int64_t> BlockSummariser::slicesNeeded() const {
    return {std::max<int64_t>(reachOf(nextLayer_, summary_.side, size_.z).first - 1, 0),
            std::min(reachOf(endLayer_ - 1, summary_.side, size_.z).second + 2, size_.z)};
}

void BlockSummariser::add(const Voxels& slab, int64_t z) {
    if (!BlockSummary::takes(slab.type))
        fail("{} voxels must be converted before they are summarised", typeName(slab.type));
    const Index3 sliceSize{size_.x, size_.y, 1}, count = summary_.count;
    for (int64_t i = 0; i < slab.size.z; ++i)
        slices_[z + i] = gatherVoxels(slab, {0, 0, i}, sliceSize);

    const int64_t first = nextLayer_;
    std::vector<std::vector<const Voxels*>> layers;
    for (; nextLayer_ < endLayer_; ++nextLayer_) {
        const auto [front, back] = reachOf(nextLayer_, summary_.side, size_.z);
        if (std::min(back + 1, size_.z - 1) >= z + slab.size.z) break;
        auto& slices = layers.emplace_back();
        for (int64_t k = front - 1; k <= back + 1; ++k)
            slices.push_back(&slices_.at(std::clamp<int64_t>(k, 0, size_.z - 1)));
    }
    constexpr int64_t rowsAtOnce = 16;
    const int64_t parts = (count.y + rowsAtOnce - 1) / rowsAtOnce;
    visitType(slab.type, [&]<class T>(T) {
        if constexpr (sizeof(T) <= 2 || std::is_same_v<T, float>)
            parallelFor(std::ssize(layers) * parts, [&](int64_t task) {
                const int64_t layer = task / parts, row = task % parts * rowsAtOnce;
                summariseRows<T>(size_, layers[layer], row, std::min(row + rowsAtOnce, count.y),
                                 (first + layer - firstLayer_) * count.x * count.y, summary_);
            });
    });

    // The few slices that are still needed must not keep their whole slab in memory.
    if (nextLayer_ == endLayer_) slices_.clear();
    slices_.erase(slices_.begin(), slices_.lower_bound(slicesNeeded().first));
    for (auto kept = slices_.lower_bound(z); kept != slices_.end(); ++kept)
        kept->second = copyVoxels(kept->second.data.get(), slab.type, sliceSize);
}

BlockSummary BlockSummariser::finish() {
    if (team_) {
        summary_.ranges = team_->concatenate(summary_.ranges);
        summary_.roughness = team_->concatenate(summary_.roughness);
    }
    summariseGroups(summary_);
    return std::move(summary_);
}

}  // namespace lucivox
