#include <lucivox/volume/labels.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/volume/vectorise.hpp>

namespace lucivox {
namespace {

template <class T>
int64_t idOf(T value) {
    if constexpr (std::is_integral_v<T>) {
        return static_cast<int64_t>(value);
    } else {
        const auto number = static_cast<double>(value);
        if (std::isnan(number)) return 0;
        if (number != std::floor(number) || std::abs(number) > 0x1p53)
            fail("label ids are whole numbers, but a voxel holds {}", number);
        return static_cast<int64_t>(number);
    }
}

/// Counts of what happens between neighbours along some of a volume's rows.
struct Borders {
    int64_t all = 0, flatSided = 0, byOne = 0;
    bool whole = true;
    std::set<double> ids;

    void add(double before, double value, double after) {
        if (value == before) return;
        whole = whole && value >= 0 && value == std::floor(value);
        if (ids.size() < 8) ids.insert(value);
        ++all;
        flatSided += value == after;
        byOne += std::abs(value - before) == 1;
    }
};

/// Adds 1 to `counts` where `other`, moved by `shift` along the row, equals `row`.
template <class T>
void countEqual(std::span<const T> row, const T* other, int shift, uint8_t* counts) {
    const int64_t end = std::ssize(row) - std::max(shift, 0);
    vectorised([&] {
#pragma omp simd
        for (int64_t x = std::max(-shift, 0); x < end; ++x) counts[x] += row[x] == other[x + shift];
    });
}

template <class T>
void reliefOfRow(const Voxels& numbered, const std::vector<bool>& visible, int64_t y, int64_t z,
                 uint8_t* out) {
    const Index3 size = numbered.size;
    const auto rowAt = [&](int64_t j, int64_t k) {
        return numbered.as<T>().subspan((k * size.y + j) * size.x, size.x);
    };
    const auto row = rowAt(y, z);
    if (std::ranges::none_of(row, [&](T label) { return visible[label]; })) return;
    for (int64_t k = std::max<int64_t>(z - 1, 0); k < std::min(z + 2, size.z); ++k)
        for (int64_t j = std::max<int64_t>(y - 1, 0); j < std::min(y + 2, size.y); ++j)
            for (const int shift : {-1, 0, 1}) countEqual(row, rowAt(j, k).data(), shift, out);
    for (int64_t x = 0; x < size.x; ++x) out[x] = visible[row[x]] ? out[x] * 9 : 0;
}

}  // namespace

std::vector<int64_t> rowsJudged(Index3 size) {
    const int64_t rows = size.y * size.z;
    std::vector<int64_t> judged(std::min(rows, std::clamp<int64_t>((1 << 23) / size.x, 1, 2000)));
    // A large prime stride, which no grid lines up with.
    for (int64_t n = 0; n < std::ssize(judged); ++n) judged[n] = n * 1'000'003 % rows;
    std::ranges::sort(judged);
    return judged;
}

bool looksLikeLabels(const Voxels& voxels) {
    Borders borders;
    visitType(voxels.type, [&]<class T>(T) {
        for (const int64_t index : rowsJudged(voxels.size)) {
            if (!borders.whole) break;
            const auto row = voxels.as<T>().subspan(index * voxels.size.x, voxels.size.x);
            for (size_t x = 1; x + 1 < row.size(); ++x) borders.add(row[x - 1], row[x], row[x + 1]);
        }
    });
    // A smooth field in few bits has flat runs too, but climbs from one to the next by one count.
    const bool terraced = borders.ids.size() >= 8 && borders.byOne * 10 > borders.all * 6;
    // One value alone is a mask only if it is 1; any other is more likely a solid to be lit.
    const bool several = borders.ids.size() > 2 || borders.ids.contains(1);
    return borders.whole && several && !terraced && borders.flatSided * 10 > borders.all * 7;
}

std::vector<int64_t> distinctIds(const Voxels& voxels, const std::vector<int64_t>& known) {
    std::set<int64_t> ids{known.begin(), known.end()};
    std::mutex mutex;
    const int64_t slice = voxels.size.x * voxels.size.y;
    visitType(voxels.type, [&]<class T>(T) {
        parallelFor(voxels.size.z, [&](int64_t z) {
            const auto values = voxels.as<T>().subspan(z * slice, slice);
            std::set<int64_t> found{idOf(values[0])};
            for (int64_t i = 1; i < slice && found.size() <= mostLabels; ++i)
                if (values[i] != values[i - 1]) found.insert(idOf(values[i]));
            const std::scoped_lock lock{mutex};
            ids.merge(found);
            if (ids.size() > mostLabels) fail("has over {} different label ids", mostLabels);
        });
    });
    return {ids.begin(), ids.end()};
}

Voxels numberLabels(const Voxels& voxels, const std::vector<int64_t>& ids) {
    Voxels numbered{typeOfNumbers(ids.size()), voxels.size};
    const auto bytes = allocateBytes(numbered.bytes());
    const int64_t slice = voxels.size.x * voxels.size.y;
    const auto fill = [&]<class T>(std::span<const T> values, auto* out) {
        parallelFor(voxels.size.z, [&](int64_t z) {
            int64_t number = 0;
            for (int64_t i = z * slice; i < (z + 1) * slice; ++i) {
                if (i == z * slice || values[i] != values[i - 1])
                    number = std::ranges::lower_bound(ids, idOf(values[i])) - ids.begin();
                out[i] = number;
            }
        });
    };
    visitType(voxels.type, [&]<class T>(T) {
        if (numbered.type == VoxelType::U8) {
            fill(voxels.as<T>(), reinterpret_cast<uint8_t*>(bytes.get()));
        } else {
            fill(voxels.as<T>(), reinterpret_cast<uint16_t*>(bytes.get()));
        }
    });
    numbered.data = bytes;
    return numbered;
}

Voxels labelRelief(const Voxels& numbered, const std::vector<bool>& visible) {
    const Index3 size = numbered.size;
    const auto bytes = allocateBytes(numbered.count());
    const auto ofRow =
        numbered.type == VoxelType::U8 ? reliefOfRow<uint8_t> : reliefOfRow<uint16_t>;
    parallelFor(size.z, [&](int64_t z) {
        for (int64_t y = 0; y < size.y; ++y)
            ofRow(numbered, visible, y, z,
                  reinterpret_cast<uint8_t*>(bytes.get()) + (z * size.y + y) * size.x);
    });
    return {VoxelType::U8, size, bytes};
}

}  // namespace lucivox
