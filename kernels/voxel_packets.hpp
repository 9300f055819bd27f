#pragma once

// Trilinear values and gradients for a packet of rays. The loads are what costs, so each takes as
// many neighbours along x as it can.

#include <lucivox/kernels/texture/half.hpp>
#include <lucivox/kernels/texture/views.hpp>

namespace lucivox::packets {

/// How to read runs of one element type.
template <TexelType Type>
struct Runs {
    static constexpr int bytes = Type == TexelType::F32                           ? 4
                                 : Type == TexelType::U8 || Type == TexelType::I8 ? 1
                                                                                  : 2;
    static constexpr bool isSigned = Type == TexelType::I8 || Type == TexelType::I16;
    static constexpr float scale = Type == TexelType::F32 || Type == TexelType::F16
                                       ? 1.f
                                       : 1.f / ((1 << (8 * bytes - isSigned)) - 1);

    /// The element at `Place` in a word.
    template <int Place>
    LUCIVOX_KERNEL static Real element(Int word) {
        constexpr int bits = 8 * bytes, above = 32 - bits * (Place + 1);
        if constexpr (Type == TexelType::F16) {
            return fromHalfBits(word >> bits * Place);
        } else if constexpr (isSigned) {
            return toReal(word << above >> (32 - bits));
        } else {
            return toReal(shiftRightUnsigned(word, bits * Place) & ((1 << bits) - 1));
        }
    }

    LUCIVOX_KERNEL static Real2 two(const Byte* base, const LaneOffsets& offsets) {
        if constexpr (bytes == 4) {
            return bitCast<Real2>(gatherTwoWords(base, offsets));
        } else {
            const Int word = gatherWord(base, offsets);
            return {element<0>(word), element<1>(word)};
        }
    }

    LUCIVOX_KERNEL static Real4 four(const Byte* base, const LaneOffsets& offsets) {
        if constexpr (bytes == 4) {
            const Real2 front = two(base, offsets), back = two(base + 8, offsets);
            return {front.x, front.y, back.x, back.y};
        } else if constexpr (bytes == 2) {
            const auto [front, back] = gatherTwoWords(base, offsets);
            return {element<0>(front), element<1>(front), element<0>(back), element<1>(back)};
        } else {
            const Int word = gatherWord(base, offsets);
            return {element<0>(word), element<1>(word), element<2>(word), element<3>(word)};
        }
    }
};

/// The eight voxels around each lane's point, and the point's place among them.
struct Cell {
    Real3 corner, weight;

    LUCIVOX_KERNEL Cell(const TexelMemory& store, const Real3& at) {
        const Float3 last = convert<float>(store.size - 1);
        const Real3 index =
            perAxis([](Real x, float limit) { return clamp(x - .5f, 0.f, limit); }, at, last);
        corner = perAxis([](Real x, float limit) { return min(floor(x), max(limit - 1, 0.f)); },
                         index, last);
        weight = index - corner;
    }

    LUCIVOX_KERNEL LaneOffsets offsets(const TexelMemory& store, int bytes) const {
        const Int row =
            toInt(corner.y) + toInt(corner.z) * static_cast<int>(store.slicePitch / store.rowPitch);
        return {toInt(corner.x) * bytes, 1, row, static_cast<unsigned>(store.rowPitch)};
    }
};

template <class Read>
LUCIVOX_KERNEL Real interpolate(Read, const TexelMemory& store, const Real3& at) {
    const Cell cell{store, at};
    const LaneOffsets offsets = cell.offsets(store, Read::bytes);
    const long long nextRow = store.size.y > 1 ? store.rowPitch : 0;
    const long long nextSlice = store.size.z > 1 ? store.slicePitch : 0;
    const auto row = [&](long long offset) {
        const Real2 pair = Read::two(store.data + offset, offsets);
        return mix(pair.x, pair.y, cell.weight.x);
    };
    const auto slice = [&](long long offset) {
        return mix(row(offset), row(offset + nextRow), cell.weight.y);
    };
    return mix(slice(0), slice(nextSlice), cell.weight.z) * Read::scale;
}

/// From the 32 voxels of a cross, for cells with a voxel to spare on every side.
template <class Read>
LUCIVOX_KERNEL Real3 differencesInside(Read, const TexelMemory& store, const Cell& cell) {
    const LaneOffsets offsets = cell.offsets(store, Read::bytes);
    const Real3& weight = cell.weight;
    const auto rowAt = [&](int y, int z) {
        return store.data + y * store.rowPitch + z * store.slicePitch;
    };
    const auto outer = [&](int y, int z) {
        const Real2 pair = Read::two(rowAt(y, z), offsets);
        return mix(pair.x, pair.y, weight.x);
    };
    // For the four inner rows, x is the value and y its difference along x.
    const auto inner = [&](int y, int z) {
        const Real4 run = Read::four(rowAt(y, z) - Read::bytes, offsets);
        return Real2{mix(run.y, run.z, weight.x), mix(run.z - run.x, run.w - run.y, weight.x)};
    };
    const auto bilinear = [&](Real a, Real b, Real c, Real d) {
        return mix(mix(a, b, weight.y), mix(c, d, weight.y), weight.z);
    };
    const Real2 a = inner(0, 0), b = inner(1, 0), c = inner(0, 1), d = inner(1, 1);
    return Real3{bilinear(a.y, b.y, c.y, d.y),
                 bilinear(b.x - outer(-1, 0), outer(2, 0) - a.x, d.x - outer(-1, 1),
                          outer(2, 1) - c.x),
                 bilinear(c.x - outer(0, -1), d.x - outer(1, -1), outer(0, 2) - a.x,
                          outer(1, 2) - b.x)} *
           Read::scale;
}

template <class Work>
LUCIVOX_KERNEL auto withRuns(TexelType type, Work work) {
    switch (type) {
        case TexelType::U8: return work(Runs<TexelType::U8>{});
        case TexelType::I8: return work(Runs<TexelType::I8>{});
        case TexelType::U16: return work(Runs<TexelType::U16>{});
        case TexelType::I16: return work(Runs<TexelType::I16>{});
        case TexelType::F16: return work(Runs<TexelType::F16>{});
        default: return work(Runs<TexelType::F32>{});
    }
}

[[gnu::pure]] LUCIVOX_SHARED Real value(const TexelMemory& store, Real x, Real y, Real z) {
    return withRuns(store.type, [&](auto read) { return interpolate(read, store, {x, y, z}); });
}

/// For texels of four bytes.
LUCIVOX_SHARED Real4 color(const TexelMemory& store, Real x, Real y, Real z) {
    using Bytes = Runs<TexelType::U8>;
    const Cell cell{store, {x, y, z}};
    const LaneOffsets offsets = cell.offsets(store, 4);
    Real4 sum;
    for (int row = 0; row < 4; ++row) {
        const bool nextRow = (row & 1) != 0, nextSlice = row >= 2;
        const long long offset = (nextRow && store.size.y > 1 ? store.rowPitch : 0) +
                                 (nextSlice && store.size.z > 1 ? store.slicePitch : 0);
        const Vec2<Int> pair = gatherTwoWords(store.data + offset, offsets);
        const Real share = (nextRow ? cell.weight.y : 1.f - cell.weight.y) *
                           (nextSlice ? cell.weight.z : 1.f - cell.weight.z) * Bytes::scale;
        const Real second = share * cell.weight.x, first = share - second;
        sum.x += Bytes::element<0>(pair.x) * first + Bytes::element<0>(pair.y) * second;
        sum.y += Bytes::element<1>(pair.x) * first + Bytes::element<1>(pair.y) * second;
        sum.z += Bytes::element<2>(pair.x) * first + Bytes::element<2>(pair.y) * second;
        sum.w += Bytes::element<3>(pair.x) * first + Bytes::element<3>(pair.y) * second;
    }
    return sum;
}

/// Only the lanes of `wanted` are right.
LUCIVOX_SHARED Real3 differences(const TexelMemory& store, Real x, Real y, Real z, Mask wanted) {
    const Real3 at{x, y, z};
    const Float3 last = convert<float>(store.size) - 1.501f;
    const Mask inside = smallest(at) >= 1.5f && smallest(last - at) >= 0.f;
    if (smallest(last) > 1.5f && !anyLane(wanted && !inside)) {
        const Cell cell{store, perAxis([=](Real u) { return select(wanted, u, Real(1.5f)); }, at)};
        return withRuns(store.type,
                        [&](auto read) { return differencesInside(read, store, cell); });
    }
    return {value(store, x + 1.f, y, z) - value(store, x - 1.f, y, z),
            value(store, x, y + 1.f, z) - value(store, x, y - 1.f, z),
            value(store, x, y, z + 1.f) - value(store, x, y, z - 1.f)};
}

}  // namespace lucivox::packets
