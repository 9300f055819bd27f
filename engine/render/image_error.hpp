#pragma once

#include <lucivox/render/image.hpp>

namespace lucivox {

/// How two images of one size differ, once laid over black, in steps of eight bits.
struct ImageError {
    int largest = 0;
    /// The peak signal-to-noise ratio over the pixels that are not black in both, up to 99.
    double decibels = 99;
};

[[nodiscard]] ImageError compareImages(const Image& a, const Image& b);

}  // namespace lucivox
