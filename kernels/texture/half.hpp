#pragma once

// IEEE half precision, held in the low 16 bits of an integer. For numbers and for packets.

#include <lucivox/kernels/lanes.hpp>

namespace lucivox {

/// Rounds to the nearest half, ties to even.
template <class Number>
LUCIVOX_KERNEL auto toHalfBits(Number value) {
#ifdef __CUDACC__
    unsigned short half;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(value));
    return int{half};
#else
    using Bits = decltype(toInt(value));
    const Bits magnitude = bitCast<Bits>(value) & 0x7fffffff;
    const Bits normal = (magnitude - (112 << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
    // Floats near 1/2 are spaced as denormal halves are, so the addition does the rounding.
    const Bits denormal = bitCast<Bits>(bitCast<Number>(magnitude) + .5f) - 0x3f000000;
    const Bits number = select(magnitude < (113 << 23), denormal, min(normal, Bits(0x7c00)));
    const Bits sign = bitCast<Bits>(value) >> 16 & 0x8000;
    return select(magnitude > 0x7f800000, Bits(0x7fff), number | sign);
#endif
}

template <class Bits>
LUCIVOX_KERNEL auto fromHalfBits(Bits half) {
#ifdef __CUDACC__
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(static_cast<unsigned short>(half)));
    return value;
#else
    using Number = decltype(toReal(half));
    const auto magnitude = half & 0x7fff;
    const auto denormal = bitCast<decltype(half & 1)>(toReal(magnitude) * 0x1p-24f);
    const auto bias = select(magnitude < 0x7c00, 112 << 23, 224 << 23);
    return bitCast<Number>(select(magnitude < 0x400, denormal, (magnitude << 13) + bias) |
                           (half & 0x8000) << 16);
#endif
}

}  // namespace lucivox
