#pragma once

#include <lucivox/kernels/frame.hpp>

namespace lucivox::baseline {

inline constexpr int blockSide = 4, tableSize = 2048, furthest = 64;

struct March {
    TextureView voxels, table;
    Linear toTable;   ///< a raw value to the table's texel coordinate
    LayerView layer;  ///< only its place and size
    CameraView camera;
    Int3 blocks;
    Float2* ranges;
    const Byte* distances;  ///< in blocks, to the nearest one that is not clear
    SurfaceView image;
    Int2 size;
};

struct Mark {
    March march;
    const int* shownBefore;  ///< how many of the table's entries before each have any opacity
    Byte* distances;
};

struct Spread {
    Int3 blocks, axis;
    const Byte* from;
    Byte* to;
};

inline constexpr int fetchesEach = 1024;

}  // namespace lucivox::baseline
