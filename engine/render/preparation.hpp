#pragma once

// The arguments of the kernels in preparation.cu.

#include <lucivox/kernels/frame.hpp>

namespace lucivox {

/// The blocks along x that one point of its grid takes. A row has a multiple of the first.
inline constexpr int spreadWidthOnGpu = 4, spreadWidthOnCpu = 64;

/// One pass of building a march map. The grid is the blocks, with the octants stacked along z.
struct SpreadArguments {
    Int3 count;
    const Byte* from;  ///< readable for `offset` bytes past its end
    Byte* to;
    int offset;         ///< in blocks
    int settledStride;  ///< runs at this code or less stay within what earlier passes looked at
};

struct GradientArguments {
    TextureView relief;
    SurfaceView gradients;
    Matrix3 toTexels;  ///< times the layer's reliefScale
    /// Raw values to a fourth channel of int16, from -1 to 1. A scale of 0 asks for halves instead.
    Linear pack;
};

struct LegArguments {
    TextureView depths;
    SurfaceView legs;
    Float3 direction;  ///< towards the light
};

struct ShadeArguments {
    TextureView legs[mostLights];  ///< for each light that casts shadows
    TextureView depths;
    SurfaceView shade;
    LightingView lighting;
    bool shadows;
    float occlusion;
};

/// Multiplies 16-bit voxels in place.
struct StretchArguments {
    SurfaceView voxels;
    Int3 first;
    int factor;
};

/// Lays the images of a layer's shares over each other, and shows the result. The grid is rows of
/// the image.
struct MergeArguments {
    ImageView image;
    Matrix3 toTexels;
    const Float4* parts;  ///< those rows of the share with the least z; the next is `partPitch` on
    int partPitch, partCount;
};

}  // namespace lucivox
