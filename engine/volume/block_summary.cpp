#include <lucivox/volume/block_summary.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <lucivox/core/error.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/kernels/march_map.hpp>
#include <lucivox/volume/vectorise.hpp>

namespace lucivox {
namespace {

constexpr float none = BlockSummary::none;
constexpr glm::vec2 noRange{none, -none};
/// Keeps the march map, of eight bytes a block, within 32-bit indices and a small share of memory.
constexpr int64_t mostBlocks = 1 << 25;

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

template <class T>
void summariseSlab(const Voxels& voxels, int64_t blockZ, BlockSummary& summary) {
    using Number = std::conditional_t<std::is_integral_v<T>, int32_t, float>;
    const Index3 size = voxels.size;
    const auto rowAt = [&](int64_t y, int64_t z) {
        return voxels.as<T>().data() + (std::clamp<int64_t>(z, 0, size.z - 1) * size.y +
                                        std::clamp<int64_t>(y, 0, size.y - 1)) *
                                           size.x;
    };
    Columns<Number> columns;
    const auto [firstZ, lastZ] = reachOf(blockZ, summary.side, size.z);
    for (int64_t blockY = 0; blockY < summary.count.y; ++blockY) {
        columns.reset(size.x);
        const auto [firstY, lastY] = reachOf(blockY, summary.side, size.y);
        for (int64_t z = firstZ; z <= lastZ; ++z)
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
            const int64_t block = (blockZ * summary.count.y + blockY) * summary.count.x + blockX;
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

float BlockSummary::typicalSpread() const {
    std::vector<float> spreads;
    for (const glm::vec2& range : groupRanges)
        if (range.y > range.x) spreads.push_back(range.y / 2 - range.x / 2);
    if (spreads.empty()) return 1;
    const auto middle = spreads.begin() + std::ssize(spreads) / 2;
    std::ranges::nth_element(spreads, middle);
    return std::max(*middle, 1e-36f);
}

glm::vec2 BlockSummary::range() const {
    glm::vec2 whole = noRange;
    for (const glm::vec2& part : groupRanges)
        whole = {std::min(whole.x, part.x), std::max(whole.y, part.y)};
    return whole;
}

void BlockSummary::scale(float factor) {
    for (glm::vec2& part : ranges) part *= factor;
    for (glm::vec2& part : groupRanges) part *= factor;
    for (float& bend : roughness) bend *= factor;
}

BlockSummary summariseBlocks(const Voxels& voxels) {
    BlockSummary summary;
    const auto blocks = [&] {
        summary.count =
            (voxels.size / int64_t{summary.side * groupSide} + int64_t{1}) * int64_t{groupSide};
        return summary.count.x * summary.count.y * summary.count.z;
    };
    while (blocks() > mostBlocks) summary.side *= 2;
    summary.ranges.resize(blocks());
    summary.roughness.resize(blocks());
    visitType(voxels.type, [&]<class T>(T) {
        if constexpr (sizeof(T) <= 2 || std::is_same_v<T, float>) {
            parallelFor(summary.count.z, [&](int64_t z) { summariseSlab<T>(voxels, z, summary); });
        } else {
            fail("{} voxels must be converted before they are summarised", typeName(voxels.type));
        }
    });
    summariseGroups(summary);
    return summary;
}

}  // namespace lucivox
