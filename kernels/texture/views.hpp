#pragma once

// What a kernel's arguments hold of a texture or surface, and what lies behind that on the CPU.

#include <lucivox/kernels/vectors.hpp>

namespace lucivox {

/// The stored type of one channel.
enum class TexelType { U8, I8, U16, I16, U32, I32, F16, F32 };

/// Valid while its Texture lives.
struct TextureView {
    unsigned long long handle = 0;  ///< a cudaTextureObject_t, or the address of a CpuTexture
    Int3 size;                      ///< of level 0, in texels; z counts slices, layers or faces
    bool normalized = false;        ///< coordinates run from 0 to 1
    bool isLinearBuffer = false;
};

/// Valid while its Surface lives.
struct SurfaceView {
    unsigned long long handle = 0;  ///< a cudaSurfaceObject_t, or the address of a CpuSurface
    TexelType type = TexelType::U8;
    int channels = 0;
};

/// Texels in host memory, x fastest. 64 bytes before and after an array's texels are readable.
struct TexelMemory {
    Byte* data = nullptr;
    Int3 size;
    TexelType type = TexelType::U8;
    int channels = 0;
    int texelBytes = 0;
    long long rowPitch = 0, slicePitch = 0;  ///< in bytes; a slice is a whole number of rows
};

/// One read of a texture, as a CPU kernel hands it to the library.
struct TextureQuery {
    enum class Form { Fetch, Sample, Level, Gradient, Gather };

    Form form = Form::Sample;
    Float3 at;  ///< coordinates, or a cubemap's direction
    int layer = 0;
    Int3 index;       ///< for Fetch
    float level = 0;  ///< for Level
    Float3 dx, dy;    ///< for Gradient
    int channel = 0;  ///< for Gather
};

/// Four floats or four integers, by their bits.
using TexelBits = Vec4<unsigned>;

struct CpuTexture {
    TexelMemory texels;  ///< level 0
    TexelBits (*read)(const CpuTexture&, const TextureQuery&) = nullptr;
};

struct CpuSurface {
    TexelMemory texels;
    void (*trap)(const CpuSurface&, Int3 at) = nullptr;  ///< throws
};

#ifndef __CUDACC__
/// Level 0 of a texture, for CPU kernels that do their own fetching.
LUCIVOX_KERNEL const TexelMemory& texelMemory(const TextureView& texture) {
    return reinterpret_cast<const CpuTexture*>(texture.handle)->texels;
}

LUCIVOX_KERNEL const TexelMemory& texelMemory(const SurfaceView& surface) {
    return reinterpret_cast<const CpuSurface*>(surface.handle)->texels;
}
#endif

}  // namespace lucivox
