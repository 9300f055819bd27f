#pragma once

// The CPU's packet types, on the compiler's vector extension. Intrinsics appear only where the
// compiler does not find the instruction by itself.

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include <lucivox/kernels/lanes/scalar.hpp>
#include <lucivox/kernels/vectors.hpp>

namespace lucivox {

#if defined(__AVX512F__)
inline constexpr int laneCount = 16;
#elif defined(__AVX2__)
inline constexpr int laneCount = 8;
#else
inline constexpr int laneCount = 4;
#endif

using FloatLanes = float __attribute__((vector_size(4 * laneCount)));
using IntLanes = int __attribute__((vector_size(4 * laneCount)));
using UnsignedLanes = unsigned __attribute__((vector_size(4 * laneCount)));

struct Mask {
#ifdef __AVX512F__
    using Bits = __mmask16;
    LUCIVOX_KERNEL Mask(bool value = false) : bits(value ? 0xffff : 0) {}
#else
    using Bits = IntLanes;
    LUCIVOX_KERNEL Mask(bool value = false) : bits(IntLanes{} - int{value}) {}
#endif
    // Written out, or g++ copies a struct that holds one as whole vectors, and each such load
    // stalls behind the narrow store of these bits.
    LUCIVOX_KERNEL Mask(const Mask& other)
        : bits{other.bits} {}                            // NOLINT(modernize-use-equals-default)
    LUCIVOX_KERNEL Mask& operator=(const Mask& other) {  // NOLINT(modernize-use-equals-default)
        bits = other.bits;
        return *this;
    }

    LUCIVOX_KERNEL static Mask from(Bits bits) {
        Mask mask;
        mask.bits = bits;
        return mask;
    }

    // Both sides are always evaluated.
    LUCIVOX_KERNEL friend Mask operator&&(Mask a, Mask b) { return from(a.bits & b.bits); }
    LUCIVOX_KERNEL friend Mask operator||(Mask a, Mask b) { return from(a.bits | b.bits); }
    LUCIVOX_KERNEL friend Mask operator!(Mask a) { return from(~a.bits); }

    Bits bits;
};

/// Bit i is set where lane i is.
LUCIVOX_KERNEL unsigned laneBits(Mask mask) {
#if defined(__AVX512F__)
    return mask.bits;
#elif defined(__AVX2__)
    return _mm256_movemask_ps(__m256(mask.bits));
#elif defined(__SSE2__)
    return __builtin_ia32_movmskps(FloatLanes(mask.bits));
#else
    const IntLanes bits = mask.bits & IntLanes{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

LUCIVOX_KERNEL bool anyLane(Mask mask) { return laneBits(mask) != 0; }
LUCIVOX_KERNEL int countLanes(Mask mask) { return __builtin_popcount(laneBits(mask)); }
LUCIVOX_KERNEL bool everyLane(Mask mask) { return laneBits(mask) == (1U << laneCount) - 1; }

/// What Real and Int have in common. A plain number converts to a packet of copies of it.
/// Sums and products are taken as `Wrapping`, since an idle lane may hold anything.
template <class Number, class Lanes, class Wrapping = Lanes>
struct Packet {
    LUCIVOX_KERNEL Packet(Number value = 0) : lanes(value - Lanes{}) {}
    LUCIVOX_KERNEL explicit Packet(Lanes values) : lanes(values) {}

    LUCIVOX_KERNEL friend Packet operator+(Packet a, Packet b) {
        return Packet{Lanes(Wrapping(a.lanes) + Wrapping(b.lanes))};
    }
    LUCIVOX_KERNEL friend Packet operator-(Packet a, Packet b) {
        return Packet{Lanes(Wrapping(a.lanes) - Wrapping(b.lanes))};
    }
    LUCIVOX_KERNEL friend Packet operator*(Packet a, Packet b) {
        return Packet{Lanes(Wrapping(a.lanes) * Wrapping(b.lanes))};
    }
    LUCIVOX_KERNEL friend Packet operator/(Packet a, Packet b) { return Packet{a.lanes / b.lanes}; }
    LUCIVOX_KERNEL friend Packet operator-(Packet a) { return Packet{-a.lanes}; }
    LUCIVOX_KERNEL Packet& operator+=(Packet b) { return *this = *this + b; }
    LUCIVOX_KERNEL Packet& operator-=(Packet b) { return *this = *this - b; }
    LUCIVOX_KERNEL Packet& operator*=(Packet b) { return *this = *this * b; }
    LUCIVOX_KERNEL Packet& operator/=(Packet b) { return *this = *this / b; }

#ifdef __AVX512F__
    template <int FloatTest, int IntTest>
    LUCIVOX_KERNEL static Mask compare(Packet a, Packet b) {
        if constexpr (isSame<Number, float>) {
            return Mask::from(_mm512_cmp_ps_mask(a.lanes, b.lanes, FloatTest));
        } else {
            return Mask::from(_mm512_cmp_epi32_mask(__m512i(a.lanes), __m512i(b.lanes), IntTest));
        }
    }
    LUCIVOX_KERNEL friend Mask operator<(Packet a, Packet b) {
        return compare<_CMP_LT_OQ, _MM_CMPINT_LT>(a, b);
    }
    LUCIVOX_KERNEL friend Mask operator<=(Packet a, Packet b) {
        return compare<_CMP_LE_OQ, _MM_CMPINT_LE>(a, b);
    }
    LUCIVOX_KERNEL friend Mask operator==(Packet a, Packet b) {
        return compare<_CMP_EQ_OQ, _MM_CMPINT_EQ>(a, b);
    }
    LUCIVOX_KERNEL static Packet blend(Mask mask, Packet a, Packet b) {
        return Packet{Lanes(_mm512_mask_blend_ps(mask.bits, __m512(b.lanes), __m512(a.lanes)))};
    }
#else
    LUCIVOX_KERNEL friend Mask operator<(Packet a, Packet b) {
        return Mask::from(a.lanes < b.lanes);
    }
    LUCIVOX_KERNEL friend Mask operator<=(Packet a, Packet b) {
        return Mask::from(a.lanes <= b.lanes);
    }
    LUCIVOX_KERNEL friend Mask operator==(Packet a, Packet b) {
        return Mask::from(a.lanes == b.lanes);
    }
    LUCIVOX_KERNEL static Packet blend(Mask mask, Packet a, Packet b) {
        return Packet{mask.bits < 0 ? a.lanes : b.lanes};
    }
#endif
    LUCIVOX_KERNEL friend Mask operator>(Packet a, Packet b) { return b < a; }
    LUCIVOX_KERNEL friend Mask operator>=(Packet a, Packet b) { return b <= a; }
    LUCIVOX_KERNEL friend Mask operator!=(Packet a, Packet b) { return !(a == b); }

    Lanes lanes;
};

using Real = Packet<float, FloatLanes>;
using Int = Packet<int, IntLanes, UnsignedLanes>;

LUCIVOX_KERNEL Int operator&(Int a, Int b) { return Int{a.lanes & b.lanes}; }
LUCIVOX_KERNEL Int operator|(Int a, Int b) { return Int{a.lanes | b.lanes}; }
LUCIVOX_KERNEL Int operator^(Int a, Int b) { return Int{a.lanes ^ b.lanes}; }
LUCIVOX_KERNEL Int operator<<(Int a, int bits) { return Int{a.lanes << bits}; }
LUCIVOX_KERNEL Int operator>>(Int a, int bits) { return Int{a.lanes >> bits}; }
LUCIVOX_KERNEL Int shiftRightUnsigned(Int a, int bits) {
    return Int{IntLanes(UnsignedLanes(a.lanes) >> bits)};
}
LUCIVOX_KERNEL Int minUnsigned(Int a, Int b) {
    const auto x = UnsignedLanes(a.lanes), y = UnsignedLanes(b.lanes);
    return Int{IntLanes(x < y ? x : y)};
}
LUCIVOX_KERNEL Int multiplyWrapping(Int a, Int b) { return a * b; }

LUCIVOX_KERNEL Int toInt(Real a) { return Int{__builtin_convertvector(a.lanes, IntLanes)}; }
LUCIVOX_KERNEL Real toReal(Int a) { return Real{__builtin_convertvector(a.lanes, FloatLanes)}; }

LUCIVOX_KERNEL Real select(Mask mask, Real whereSet, Real elsewhere) {
    return Real::blend(mask, whereSet, elsewhere);
}
LUCIVOX_KERNEL Int select(Mask mask, Int whereSet, Int elsewhere) {
    return Int::blend(mask, whereSet, elsewhere);
}

/// Numbers take the packet of their own kind.
template <PlainNumber T>
LUCIVOX_KERNEL auto select(Mask mask, T whereSet, T elsewhere) {
    if constexpr (isSame<T, float>) {
        return Real::blend(mask, whereSet, elsewhere);
    } else {
        return Int::blend(mask, whereSet, elsewhere);
    }
}

/// For any struct that is made of Reals and Ints only.
template <class T>
    requires(sizeof(T) > sizeof(Real) || (sizeof(T) == sizeof(Real) && !requires(T t) { t.lanes; }))
LUCIVOX_KERNEL T select(Mask mask, const T& whereSet, const T& elsewhere) {
    constexpr int count = sizeof(T) / sizeof(Real);
    struct Parts {
        Real at[count];
    };
    auto result = bitCast<Parts>(whereSet);
    const auto other = bitCast<Parts>(elsewhere);
#pragma GCC unroll 32
    for (int i = 0; i < count; ++i) result.at[i] = Real::blend(mask, result.at[i], other.at[i]);
    return bitCast<T>(result);
}

LUCIVOX_KERNEL bool laneOf(Mask mask, int lane) { return (laneBits(mask) >> lane & 1) != 0; }

template <class Number, class... Lanes>
LUCIVOX_KERNEL Number laneOf(const Packet<Number, Lanes...>& packet, int lane) {
    return packet.lanes[lane];
}

template <class Number, class... Lanes>
LUCIVOX_KERNEL void setLane(Packet<Number, Lanes...>& packet, int lane, Number value) {
    packet.lanes[lane] = value;
}

}  // namespace lucivox
