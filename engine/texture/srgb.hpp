#pragma once

// The transfer function of IEC 61966-2-1, on [0, 1].

#include <lucivox/kernels/lanes/scalar.hpp>

namespace lucivox {

LUCIVOX_KERNEL float srgbToLight(float code) {
    return code <= .04045f ? code / 12.92f : pow((code + .055f) / 1.055f, 2.4f);
}

LUCIVOX_KERNEL float lightToSrgb(float light) {
    return light <= .0031308f ? light * 12.92f : 1.055f * pow(light, 1 / 2.4f) - .055f;
}

/// The last of two or four channels is alpha, which stays linear.
constexpr int srgbChannelCount(int channels) { return channels == 4 ? 3 : 1; }

}  // namespace lucivox
