#pragma once

// Values and gradients from a 3D texture, with clamped edges: from the texture
// units on CUDA, and for packets from a tuned equivalent of the texture library's CPU model.

#include <lucivox/kernels/lanes.hpp>
#include <lucivox/kernels/texture.hpp>

#if !defined(__CUDACC__) && !defined(LUCIVOX_SCALAR)
#include <lucivox/kernels/voxel_packets.hpp>
#endif

namespace lucivox {

/// Trilinear, at texel coordinates.
LUCIVOX_KERNEL Real fetchValue(const TextureView& texture, const Real3& at) {
#if defined(__CUDACC__) || defined(LUCIVOX_SCALAR)
    return sampleTexture<float>(texture, at);
#else
    return packets::value(texelMemory(texture), at.x, at.y, at.z);
#endif
}

/// The same, from a texture of four bytes.
LUCIVOX_KERNEL Real4 fetchColor(const TextureView& texture, const Real3& at) {
#if defined(__CUDACC__) || defined(LUCIVOX_SCALAR)
    return sampleTexture<Float4>(texture, at);
#else
    return packets::color(texelMemory(texture), at.x, at.y, at.z);
#endif
}

/// One texel of a layered texture of four floats.
LUCIVOX_KERNEL Real4 fetchFromLayer(const TextureView& texture, Int x, Int y, int layer) {
#if defined(__CUDACC__) || defined(LUCIVOX_SCALAR)
    return sampleTexture<Float4>(texture, inLayer(Float2{toReal(x) + .5f, toReal(y) + .5f}, layer));
#else
    const TexelMemory& texels = texelMemory(texture);
    return lookUp(reinterpret_cast<const Float4*>(texels.data + layer * texels.slicePitch),
                  y * static_cast<int>(texels.rowPitch / sizeof(Float4)) + x);
#endif
}

/// The central difference, one texel each way, of the trilinear field, where `wanted`.
LUCIVOX_KERNEL Real3 fetchDifferences(const TextureView& texture, const Real3& at,
                                      [[maybe_unused]] Mask wanted) {
#if defined(__CUDACC__) || defined(LUCIVOX_SCALAR)
    const auto across = [&](Float3 axis) {
        return fetchValue(texture, at + axis) - fetchValue(texture, at - axis);
    };
    return {across({1, 0, 0}), across({0, 1, 0}), across({0, 0, 1})};
#else
    return packets::differences(texelMemory(texture), at.x, at.y, at.z, wanted);
#endif
}

}  // namespace lucivox
