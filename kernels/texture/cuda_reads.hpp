#pragma once

// One thread's texture reads on CUDA. Each asks for four channels; the compiler drops unused ones.

#include <lucivox/kernels/texture/places.hpp>
#include <lucivox/kernels/texture/views.hpp>

namespace lucivox::detail {

template <class Number>
struct CudaVector {
    using Type = int4;
};
template <>
struct CudaVector<float> {
    using Type = float4;
};

using Layer1D = InLayer<float, int>;
using Layer2D = InLayer<Float2, int>;
using Cube = CubeDirection<float>;
using CubeLayer = InLayer<Cube, int>;

template <class Number>
struct TextureReads {
    using Four = typename CudaVector<Number>::Type;
    const TextureView& texture;

    /// With integer coordinates the texture unit neither filters nor scales.
    LUCIVOX_KERNEL Four fetch(int x) const {
        // To the hardware, a 1D array is a 2D one of one row.
        return texture.isLinearBuffer ? tex1Dfetch<Four>(texture.handle, x) : fetch(Int2{x, 0});
    }
    LUCIVOX_KERNEL Four fetch(Int2 at) const {
        int4 bits;
        asm("tex.2d.v4.s32.s32 {%0, %1, %2, %3}, [%4, {%5, %6}];"
            : "=r"(bits.x), "=r"(bits.y), "=r"(bits.z), "=r"(bits.w)
            : "l"(texture.handle), "r"(at.x), "r"(at.y));
        return bitCast<Four>(bits);
    }
    LUCIVOX_KERNEL Four fetch(Int3 at) const {
        int4 bits;
        asm("tex.3d.v4.s32.s32 {%0, %1, %2, %3}, [%4, {%5, %6, %7, %7}];"
            : "=r"(bits.x), "=r"(bits.y), "=r"(bits.z), "=r"(bits.w)
            : "l"(texture.handle), "r"(at.x), "r"(at.y), "r"(at.z));
        return bitCast<Four>(bits);
    }

    template <class Place>
    LUCIVOX_KERNEL Four sample(const Place& p) const {
        const auto handle = texture.handle;
        if constexpr (isSame<Place, float>) {
            return tex1D<Four>(handle, p);
        } else if constexpr (isSame<Place, Float2>) {
            return tex2D<Four>(handle, p.x, p.y);
        } else if constexpr (isSame<Place, Float3>) {
            return tex3D<Four>(handle, p.x, p.y, p.z);
        } else if constexpr (isSame<Place, Layer1D>) {
            return tex1DLayered<Four>(handle, p.at, p.layer);
        } else if constexpr (isSame<Place, Layer2D>) {
            return tex2DLayered<Four>(handle, p.at.x, p.at.y, p.layer);
        } else if constexpr (isSame<Place, Cube>) {
            return texCubemap<Four>(handle, p.direction.x, p.direction.y, p.direction.z);
        } else {
            const Float3 d = p.at.direction;
            return texCubemapLayered<Four>(handle, d.x, d.y, d.z, p.layer);
        }
    }

    template <class Place>
    LUCIVOX_KERNEL Four level(const Place& p, float lod) const {
        const auto handle = texture.handle;
        if constexpr (isSame<Place, float>) {
            return tex1DLod<Four>(handle, p, lod);
        } else if constexpr (isSame<Place, Float2>) {
            return tex2DLod<Four>(handle, p.x, p.y, lod);
        } else if constexpr (isSame<Place, Float3>) {
            return tex3DLod<Four>(handle, p.x, p.y, p.z, lod);
        } else if constexpr (isSame<Place, Layer1D>) {
            return tex1DLayeredLod<Four>(handle, p.at, p.layer, lod);
        } else if constexpr (isSame<Place, Layer2D>) {
            return tex2DLayeredLod<Four>(handle, p.at.x, p.at.y, p.layer, lod);
        } else if constexpr (isSame<Place, Cube>) {
            return texCubemapLod<Four>(handle, p.direction.x, p.direction.y, p.direction.z, lod);
        } else {
            const Float3 d = p.at.direction;
            return texCubemapLayeredLod<Four>(handle, d.x, d.y, d.z, p.layer, lod);
        }
    }

    template <class Place>
    LUCIVOX_KERNEL Four gradient(const Place& p, Float3 dx, Float3 dy) const {
        const auto handle = texture.handle;
        const float2 dx2{dx.x, dx.y}, dy2{dy.x, dy.y};
        const float4 dx3{dx.x, dx.y, dx.z, 0}, dy3{dy.x, dy.y, dy.z, 0};
        if constexpr (isSame<Place, float>) {
            return tex1DGrad<Four>(handle, p, dx.x, dy.x);
        } else if constexpr (isSame<Place, Float2>) {
            return tex2DGrad<Four>(handle, p.x, p.y, dx2, dy2);
        } else if constexpr (isSame<Place, Float3>) {
            return tex3DGrad<Four>(handle, p.x, p.y, p.z, dx3, dy3);
        } else if constexpr (isSame<Place, Layer1D>) {
            return tex1DLayeredGrad<Four>(handle, p.at, p.layer, dx.x, dy.x);
        } else if constexpr (isSame<Place, Layer2D>) {
            return tex2DLayeredGrad<Four>(handle, p.at.x, p.at.y, p.layer, dx2, dy2);
        } else if constexpr (isSame<Place, Cube>) {
            const Float3 d = p.direction;
            return texCubemapGrad<Four>(handle, d.x, d.y, d.z, dx3, dy3);
        } else {
            const Float3 d = p.at.direction;
            return texCubemapLayeredGrad<Four>(handle, d.x, d.y, d.z, p.layer, dx3, dy3);
        }
    }

    LUCIVOX_KERNEL Four gather(Float2 at, int channel) const {
        return tex2Dgather<Four>(texture.handle, at.x, at.y, channel);
    }
};

}  // namespace lucivox::detail
