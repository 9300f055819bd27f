#pragma once

#include <lucivox/kernels/texture/views.hpp>

namespace lucivox::bench {

/// Each pixel of a square image sums trilinear samples along a slanted ray.
struct March {
    TextureView volume;
    int width, steps;
    float pixelSize, stepSize;  ///< in texels
    float* sums;
};

}  // namespace lucivox::bench
