#pragma once

// What a back end and a kernel module agree on. A module exports `lucivox_NAME` for each kernel.

#include <lucivox/kernels/vectors.hpp>

namespace lucivox {

/// CUDA: `lucivox_NAME(Arguments, Int3 grid)` in blocks of this shape. A warp covers 8 x 4.
inline constexpr int cudaBlockWidth = 16, cudaBlockHeight = 8;

/// A part of the grid, `first` included and `end` not. Its corner's x and y are multiples of 4.
struct GridPart {
    Int3 first, end;
};

/// CPU: called for many parts at once, on different threads.
using CpuKernel = void(const void* arguments, const GridPart* part);

}  // namespace lucivox
