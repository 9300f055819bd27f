#pragma once

// The arguments of the kernels in probe.cu, which do whatever reads and writes a test lists.

#include <lucivox/kernels/surface.hpp>

namespace lucivox::test {

/// In the order of ArrayKind.
enum class ProbeShape { Line, Plane, Box, LayeredLine, LayeredPlane, Cube, LayeredCube };

struct TextureProbe {
    TextureView texture;
    ProbeShape shape;
    bool floats;
    const TextureQuery* queries;
    TexelBits* results;
};

struct InterpolationProbe {
    TextureView texture;
    int dimensions;
    const Float3* places;
    Float4 *exact, *cubic;
};

struct SurfaceProbe {
    SurfaceView surface;
    ProbeShape shape;
    Boundary boundary;
    int texelBytes;
    bool stores;
    const Int3* places;
    TexelBits* texels;  ///< the leading bytes of each
};

/// Paints pixel (x, y) of slice z with (x / 8, y / 8, z - 1, 1/3), but for those with x equal to y.
struct Paint {
    SurfaceView surface;
    bool isVolume;
};

/// Copies a float4 volume by sampling, swapping x and y of each texel, and adding to z what a fetch
/// gives and to w what an exact sample and the surface `addend` give.
struct PacketCopy {
    TextureView from;
    SurfaceView addend, to;
};

struct HalfConversions {
    const float* numbers;
    int* halves;
    float* back;
};

struct GridCount {
    Int3 size;
    int* counts;
};

/// Samples the slot `lookUpTable` at each place, or fetches from it.
struct SlotProbe {
    bool fetches;
    const Float2* places;
    float* results;
};

}  // namespace lucivox::test
