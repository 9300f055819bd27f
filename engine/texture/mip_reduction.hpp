#pragma once

#include <lucivox/kernels/texture/views.hpp>

namespace lucivox {

/// The arguments of the kernel that makes a mip level from the one before. Both are unpadded.
struct MipReduction {
    const void* from;
    void* to;
    Int3 fromSize, toSize;
    TexelType type;
    int channels;
    int srgbChannels;  ///< so many leading channels are averaged as light
};

}  // namespace lucivox
