#pragma once

#include <lucivox/kernels/lanes.hpp>

namespace lucivox {

/// Repeatable random numbers, the same on every back end. It may be kept in a ray's state.
struct Random {
    Int state = 0;

    /// MurmurHash3's finaliser: each bit of the input flips about half of the output's.
    LUCIVOX_KERNEL static Int scramble(Int bits) {
        bits = multiplyWrapping(bits ^ shiftRightUnsigned(bits, 16), static_cast<int>(0x85ebca6b));
        bits = multiplyWrapping(bits ^ shiftRightUnsigned(bits, 13), static_cast<int>(0xc2b2ae35));
        return bits ^ shiftRightUnsigned(bits, 16);
    }

    LUCIVOX_KERNEL static Random seeded(Int x, Int y, int pass) {
        return {scramble(scramble(x ^ (y << 16)) ^ multiplyWrapping(pass + 1, 0x2545f491))};
    }

    /// From 0 up to, but never, 1.
    LUCIVOX_KERNEL Real next() {
        state = scramble(state ^ 0x61c88647);
        return toReal(shiftRightUnsigned(state, 8)) * 0x1p-24f;
    }

    /// A unit vector; every direction is as likely.
    LUCIVOX_KERNEL Real3 direction() {
        const Real z = 1.f - 2.f * next();
        const Real angle = 2 * pi * next();
        const Real radius = sqrt(max(1.f - z * z, 0.f));
        return {radius * cos(angle), radius * sin(angle), z};
    }
};

}  // namespace lucivox
