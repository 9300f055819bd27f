#pragma once

// Loads from a different address in each lane. Separate loads beat the gather instruction on AMD
// and on Intel with patched microcode, take 64-bit offsets, and fetch two neighbours at once.

#include <lucivox/kernels/lanes/packet.hpp>

namespace lucivox {

template <int... Lane>
struct LaneList {};

#if defined(__AVX512F__)
using AllLanes = LaneList<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>;
using HalfOfLanes = LaneList<0, 1, 2, 3, 4, 5, 6, 7>;
#elif defined(__AVX2__)
using AllLanes = LaneList<0, 1, 2, 3, 4, 5, 6, 7>;
using HalfOfLanes = LaneList<0, 1, 2, 3>;
#else
using AllLanes = LaneList<0, 1, 2, 3>;
using HalfOfLanes = LaneList<0, 1>;
#endif

/// A byte offset for each lane.
struct LaneOffsets {
    using Wide = unsigned long long __attribute__((vector_size(8 * laneCount)));

    /// `major * majorPitch + minor * minorPitch`. Indices are not negative.
    LUCIVOX_KERNEL LaneOffsets(Int minor, unsigned minorPitch, Int major = 0,
                               unsigned majorPitch = 0) {
        const Wide offsets =
            __builtin_convertvector(UnsignedLanes(minor.lanes), Wide) * minorPitch +
            __builtin_convertvector(UnsignedLanes(major.lanes), Wide) * majorPitch;
        __builtin_memcpy(at, &offsets, sizeof at);
        // Reading the offsets back from memory is cheaper than extracting them from a register.
        asm("" : "+m"(at));
    }

    alignas(64) unsigned long long at[laneCount];
};

template <class T>
LUCIVOX_KERNEL T loadUnaligned(const Byte* address) {
    T value;
    __builtin_memcpy(&value, address, sizeof value);
    return value;
}

template <int... Lane>
LUCIVOX_KERNEL Int gatherWord(const Byte* base, const LaneOffsets& offsets, LaneList<Lane...>) {
    return Int{IntLanes{loadUnaligned<int>(base + offsets.at[Lane])...}};
}

template <int... Lane, int... Half>
LUCIVOX_KERNEL Vec2<Int> gatherTwoWords(const Byte* base, const LaneOffsets& offsets,
                                        LaneList<Lane...>, LaneList<Half...>) {
    using Pairs = double __attribute__((vector_size(4 * laneCount)));
    const auto low = IntLanes(Pairs{loadUnaligned<double>(base + offsets.at[Half])...});
    const auto high =
        IntLanes(Pairs{loadUnaligned<double>(base + offsets.at[Half + laneCount / 2])...});
    return {Int{__builtin_shufflevector(low, high, (2 * Lane)...)},
            Int{__builtin_shufflevector(low, high, (2 * Lane + 1)...)}};
}

/// The four bytes at each lane's address.
LUCIVOX_KERNEL Int gatherWord(const Byte* base, const LaneOffsets& offsets) {
    return gatherWord(base, offsets, AllLanes{});
}

/// The eight bytes at each lane's address.
LUCIVOX_KERNEL Vec2<Int> gatherTwoWords(const Byte* base, const LaneOffsets& offsets) {
    return gatherTwoWords(base, offsets, AllLanes{}, HalfOfLanes{});
}

/// `table[index]` in each lane. Reads up to three bytes past a table of bytes.
template <class T>
LUCIVOX_KERNEL auto lookUp(const T* table, Int index) {
    const auto* base = reinterpret_cast<const Byte*>(table);
    const LaneOffsets offsets{index, sizeof(T)};
    if constexpr (isSame<T, Byte>) {
        return gatherWord(base, offsets) & 0xff;
    } else if constexpr (isSame<T, int>) {
        return gatherWord(base, offsets);
    } else if constexpr (isSame<T, float>) {
        return bitCast<Real>(gatherWord(base, offsets));
    } else if constexpr (isSame<T, Float2>) {
        return bitCast<Vec2<Real>>(gatherTwoWords(base, offsets));
    } else {
        static_assert(isSame<T, Float4>);
        const auto front = gatherTwoWords(base, offsets), back = gatherTwoWords(base + 8, offsets);
        return bitCast<Vec4<Real>>(Vec4{front.x, front.y, back.x, back.y});
    }
}

}  // namespace lucivox
