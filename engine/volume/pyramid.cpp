#include <lucivox/volume/pyramid.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/volume/vectorise.hpp>

namespace lucivox {
namespace {

template <class T>
T meanOf(std::span<const T> values) {
    double sum = 0, count = 0;
    for (const T stored : values) {
        const auto value = static_cast<double>(stored);
        if (std::isnan(value)) continue;
        sum += value;
        ++count;
    }
    if constexpr (std::is_integral_v<T>) {
        // A double may round the largest 64-bit numbers up, past the type's range.
        const double mean = std::rint(sum / count);
        constexpr T most = std::numeric_limits<T>::max();
        return mean < static_cast<double>(most) ? static_cast<T>(mean) : most;
    }
    return static_cast<T>(sum / count);
}

/// meanOf() for whole boxes that are two wide, in a form that vectorises. Returns how many it did:
/// none, where one holds a NaN.
template <class T>
int64_t meanOfPairs(const std::vector<const T*>& rows, std::span<T> out) {
    using Sum = std::conditional_t<std::is_integral_v<T>, int32_t, double>;
    std::vector<Sum> sums(out.size());
    const float share = .5f / static_cast<float>(rows.size());
    vectorised([&rows, share, count = out.size(), sum = sums.data(), mean = out.data()] {
        for (const T* row : rows)
            for (size_t x = 0; x < count; ++x) sum[x] += Sum{row[2 * x]} + row[2 * x + 1];
        for (size_t x = 0; x < count; ++x)
            mean[x] =
                static_cast<T>(std::is_integral_v<T> ? std::rint(sum[x] * share) : sum[x] * share);
    });
    return std::ranges::any_of(sums, [](Sum sum) { return std::isnan(sum); }) ? 0 : std::ssize(out);
}

template <class T>
T commonestOf(std::span<const T> values) {
    const auto share = [&](T value) { return std::count(values.begin(), values.end(), value); };
    return 2 * share(values[0]) >= std::ssize(values) ? values[0]
                                                      : std::ranges::max(values, {}, share);
}

template <class T>
void shrinkRow(const Voxels& voxels, Index3 factor, bool labels, int64_t y, int64_t z,
               std::span<T> out) {
    const Index3 size = voxels.size;
    std::vector<const T*> rows;
    for (int64_t k = z * factor.z; k < std::min((z + 1) * factor.z, size.z); ++k)
        for (int64_t j = y * factor.y; j < std::min((y + 1) * factor.y, size.y); ++j)
            rows.push_back(&voxels.as<T>()[(k * size.y + j) * size.x]);
    int64_t done = 0;
    if constexpr (std::is_integral_v<T> ? sizeof(T) <= 2 : std::is_same_v<T, float>)
        if (!labels && factor.x == 2) done = meanOfPairs(rows, out.first(size.x / 2));
    for (int64_t x = done; x < std::ssize(out); ++x) {
        std::array<T, 8> box{};
        size_t count = 0;
        for (const T* row : rows)
            for (int64_t i = x * factor.x; i < std::min((x + 1) * factor.x, size.x); ++i)
                box[count++] = row[i];
        const std::span<const T> values{box.data(), count};
        out[x] = labels ? commonestOf(values) : meanOf(values);
    }
}

}  // namespace

std::vector<PyramidLevel> pyramidOf(const VolumeInfo& info, int64_t side) {
    std::vector<PyramidLevel> levels{{info}};
    for (VolumeInfo next = info; std::max({next.size.x, next.size.y, next.size.z}) > side;) {
        const glm::dvec3 spacing = next.spacing();
        double finest = HUGE_VAL;
        for (int axis = 0; axis < 3; ++axis)
            if (next.size[axis] > 1) finest = std::min(finest, spacing[axis]);
        Index3 factor{1};
        for (int axis = 0; axis < 3; ++axis) {
            if (next.size[axis] == 1 || spacing[axis] > 1.5 * finest) continue;
            factor[axis] = 2;
            next.size[axis] = (next.size[axis] + 1) / 2;
            next.indexToWorld[3] += next.indexToWorld[axis] / 2.0;
            next.indexToWorld[axis] *= 2;
        }
        levels.push_back({next, factor});
    }
    return levels;
}

Voxels shrink(const Voxels& voxels, Index3 factor, bool labels) {
    if (factor == Index3{1}) return voxels;
    const Index3 size = (voxels.size + factor - int64_t{1}) / factor;
    const auto bytes = allocateBytes(Voxels{voxels.type, size}.bytes());
    visitType(voxels.type, [&]<class T>(T) {
        parallelFor(size.z, [&](int64_t z) {
            for (int64_t y = 0; y < size.y; ++y)
                shrinkRow(voxels, factor, labels, y, z,
                          std::span(reinterpret_cast<T*>(bytes.get()) + (z * size.y + y) * size.x,
                                    size.x));
        });
    });
    return {voxels.type, size, bytes};
}

}  // namespace lucivox
