#pragma once

#include <lucivox/kernels/lanes/packet.hpp>

namespace lucivox {

#if defined(__AVX512F__)
// The masked forms, because g++ 12 warns that the plain ones read an undefined register.
inline constexpr __mmask16 fullMask = 0xffff;
LUCIVOX_KERNEL Real min(Real a, Real b) {
    return Real{_mm512_maskz_min_ps(fullMask, a.lanes, b.lanes)};
}
LUCIVOX_KERNEL Real max(Real a, Real b) {
    return Real{_mm512_maskz_max_ps(fullMask, a.lanes, b.lanes)};
}
LUCIVOX_KERNEL Real sqrt(Real a) { return Real{_mm512_maskz_sqrt_ps(fullMask, a.lanes)}; }
LUCIVOX_KERNEL Real floor(Real a) {
    return Real{_mm512_maskz_roundscale_ps(fullMask, a.lanes, _MM_FROUND_FLOOR)};
}
#elif defined(__AVX2__)
LUCIVOX_KERNEL Real min(Real a, Real b) { return Real{_mm256_min_ps(a.lanes, b.lanes)}; }
LUCIVOX_KERNEL Real max(Real a, Real b) { return Real{_mm256_max_ps(a.lanes, b.lanes)}; }
LUCIVOX_KERNEL Real sqrt(Real a) { return Real{_mm256_sqrt_ps(a.lanes)}; }
LUCIVOX_KERNEL Real floor(Real a) { return Real{_mm256_floor_ps(a.lanes)}; }
#else
LUCIVOX_KERNEL Real min(Real a, Real b) { return Real{a.lanes < b.lanes ? a.lanes : b.lanes}; }
LUCIVOX_KERNEL Real max(Real a, Real b) { return Real{a.lanes > b.lanes ? a.lanes : b.lanes}; }
LUCIVOX_KERNEL Real sqrt(Real a) {
    for (int lane = 0; lane < laneCount; ++lane) a.lanes[lane] = sqrt(a.lanes[lane]);
    return a;
}
LUCIVOX_KERNEL Real floor(Real a) {
    const Real whole = select(max(a, -a) < 0x1p23f, toReal(toInt(a)), a);
    return select(whole > a, whole - 1.f, whole);
}
#endif

LUCIVOX_KERNEL Int min(Int a, Int b) { return Int{a.lanes < b.lanes ? a.lanes : b.lanes}; }
LUCIVOX_KERNEL Int max(Int a, Int b) { return Int{a.lanes > b.lanes ? a.lanes : b.lanes}; }
LUCIVOX_KERNEL Int abs(Int a) { return max(a, -a); }
LUCIVOX_KERNEL Real abs(Real a) { return bitCast<Real>(bitCast<Int>(a) & 0x7fffffff); }
LUCIVOX_KERNEL Real ceil(Real a) { return -floor(-a); }
LUCIVOX_KERNEL Real rsqrt(Real a) { return 1.f / sqrt(a); }

/// Relative error under 3e-7. Never below 2^-100, which keeps slow denormals away.
LUCIVOX_KERNEL Real exp2(Real a) {
    a = min(max(a, -100.f), 127.f);
    const Real whole = floor(a + .5f);
    const Real x = (a - whole) * .69314718f;
    const Real series =
        1.f +
        x * (1.f + x * (.5f + x * (1.f / 6 + x * (1.f / 24 + x * (1.f / 120 + x * (1.f / 720))))));
    return series * bitCast<Real>((toInt(whole) + 127) << 23);
}

/// For positive numbers; zero gives -127. Absolute error under 3e-7 near 1.
LUCIVOX_KERNEL Real log2(Real a) {
    // Splits off a power of two so that the rest lies within sqrt(2) of 1, then sums atanh's
    // series.
    const Int exponent = (bitCast<Int>(a) - 0x3f3504f3) >> 23;
    const Real rest = bitCast<Real>(bitCast<Int>(a) - (exponent << 23));
    const Real x = (rest - 1.f) / (rest + 1.f);
    const Real square = x * x;
    return toReal(exponent) +
           2.88539008f * x * (1.f + square * (1.f / 3 + square * (1.f / 5 + square * (1.f / 7))));
}

LUCIVOX_KERNEL Real exp(Real a) { return exp2(a * 1.44269504f); }
LUCIVOX_KERNEL Real log(Real a) { return log2(a) * .69314718f; }
LUCIVOX_KERNEL Real pow(Real base, Real power) { return exp2(log2(base) * power); }

/// Absolute error under 5e-6 within a few turns of zero.
LUCIVOX_KERNEL Real sin(Real a) {
    const Real halfTurns = floor(a * .31830989f + .5f);
    const Real x = a - halfTurns * 3.14159265f;
    const Real square = x * x;
    const Real series =
        x * (1.f + square * (-1.f / 6 + square * (1.f / 120 + square * (-1.f / 5040 +
                                                                        square * (1.f / 362880)))));
    return select((toInt(halfTurns) & 1) == 0, series, -series);
}
LUCIVOX_KERNEL Real cos(Real a) { return sin(a + 1.57079633f); }

}  // namespace lucivox
