#pragma once

// The arguments of the kernels in preparation.cu.

#include <lucivox/kernels/frame.hpp>

namespace lucivox {

/// One pass of building a march map. The grid is the blocks, with the octants stacked along z.
struct SpreadArguments {
    Int3 count;
    const Byte* from;  ///< readable for `offset` bytes before and after
    Byte* to;
    int offset;  ///< in blocks
    bool first;  ///< `from` holds one code for each block, not one for each octant
};

struct GradientArguments {
    TextureView relief;
    SurfaceView gradients;
    Matrix3 toTexels;  ///< times the layer's reliefScale
};

}  // namespace lucivox
