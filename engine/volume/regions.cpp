#include <lucivox/volume/regions.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>

namespace lucivox {
namespace {

template <class T>
void gatherRow(std::span<const T> row, int64_t first, int64_t step, std::span<T> out) {
    const int64_t last = std::ssize(row) - 1, count = std::ssize(out);
    const int64_t before = std::clamp<int64_t>((step - 1 - first) / step, 0, count);
    const int64_t end = first > last ? 0 : std::min((last - first) / step + 1, count);
    std::fill_n(out.begin(), before, row.front());
    if (step == 1 && before < end) {
        std::copy_n(&row[first + before], end - before, &out[before]);
    } else {
        for (int64_t x = before; x < end; ++x) out[x] = row[first + x * step];
    }
    std::fill(out.begin() + std::max(before, end), out.end(), row.back());
}

}  // namespace

Voxels copyVoxels(const void* values, VoxelType type, Index3 size) {
    Voxels voxels{type, size};
    const auto bytes = allocateBytes(voxels.bytes());
    std::memcpy(bytes.get(), values, voxels.bytes());
    voxels.data = bytes;
    return voxels;
}

Voxels gatherVoxels(const Voxels& from, Index3 first, Index3 size, int64_t step) {
    Voxels result{from.type, size};
    if (step == 1 && first.x == 0 && first.y == 0 && size.x == from.size.x &&
        size.y == from.size.y && first.z >= 0 && first.z + size.z <= from.size.z) {
        result.data = {from.data,
                       from.data.get() + first.z * size.x * size.y * byteSize(from.type)};
        return result;
    }
    const auto bytes = allocateBytes(result.bytes());
    visitType(from.type, [&]<class T>(T) {
        const auto at = [&](int axis, int64_t i) {
            return std::clamp<int64_t>(first[axis] + i * step, 0, from.size[axis] - 1);
        };
        const std::span out{reinterpret_cast<T*>(bytes.get()), static_cast<size_t>(result.count())};
        parallelFor(size.z, [&](int64_t z) {
            for (int64_t y = 0; y < size.y; ++y)
                gatherRow(from.as<T>().subspan((at(2, z) * from.size.y + at(1, y)) * from.size.x,
                                               from.size.x),
                          first.x, step, out.subspan((z * size.y + y) * size.x, size.x));
        });
    });
    result.data = bytes;
    return result;
}

int64_t overviewStep(Index3 size) {
    int64_t step = 1;
    while (Voxels{.size = thinned(size, step)}.count() > 1 << 24) step *= 2;
    return step;
}

int64_t slabDepth(const VolumeSource& source, uint64_t bytes) {
    const VolumeInfo& info = source.info();
    const uint64_t slice = info.size.x * info.size.y * byteSize(info.type);
    // Chunks are mostly a power of two deep, and each is decoded for every slab that it is in.
    constexpr uint64_t ample = 64 << 20, deepChunk = 128;
    if (source.access() == Access::Chunks)
        bytes = std::min(bytes, std::max(ample, deepChunk * slice));
    if (source.access() == Access::Slices || source.access() == Access::Anywhere)
        bytes = std::min(bytes, ample);
    if (bytes / slice >= static_cast<uint64_t>(info.size.z)) return info.size.z;
    return static_cast<int64_t>(std::bit_floor(std::max<uint64_t>(bytes / slice, 1)));
}

}  // namespace lucivox
