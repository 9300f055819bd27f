#pragma once

// Texture reads for kernels. `Texel` is float, int or unsigned, or a Vec2 or Vec4 of one: float
// for half, float and normalised reads, an integer for others. Arguments may hold packets, and
// the result then holds Reals or Ints. texture/places.hpp lists the kinds of place.

#ifdef __CUDACC__
#include <lucivox/kernels/texture/cuda_reads.hpp>
#else
#include <lucivox/kernels/texture/cpu_reads.hpp>
#endif

namespace lucivox {
namespace detail {

template <class Texel, class Read, class... Inputs>
LUCIVOX_KERNEL auto readTexture(const TextureView& texture, Read read, const Inputs&... inputs) {
    using Number = typename LaneAccess<Texel>::Number;
    static_assert(sizeof(Number) == 4, "textures give 32-bit channels: float, int or unsigned");
    const auto readOne = [&](const auto&... plain) -> Texel {
        const auto four = bitCast<Vec4<Number>>(read(TextureReads<Number>{texture}, plain...));
        if constexpr (isSame<Texel, Number>) {
            return four.x;
        } else if constexpr (isSame<Texel, Vec2<Number>>) {
            return {four.x, four.y};
        } else {
            return four;
        }
    };
    return readLanes<Texel>(readOne, inputs...);
}

}  // namespace detail

/// The texel with this index, from level 0, with no filtering or addressing: zero outside.
/// An int indexes a linear buffer or 1D array, an Int2 a pitched buffer or 2D array, an Int3 a
/// 3D array.
template <class Texel = float, class Index>
LUCIVOX_KERNEL auto fetchTexel(const TextureView& texture, const Index& index) {
    return detail::readTexture<Texel>(
        texture, [](auto reads, auto at) { return reads.fetch(at); }, index);
}

/// Addresses and filters as the texture's sampler says. Texel i has its centre at i + 0.5.
template <class Texel = float, class Place>
LUCIVOX_KERNEL auto sampleTexture(const TextureView& texture, const Place& place) {
    return detail::readTexture<Texel>(
        texture, [](auto reads, auto at) { return reads.sample(at); }, place);
}

/// Samples a mip level, or between two.
template <class Texel = float, class Place, class Level>
LUCIVOX_KERNEL auto sampleLevel(const TextureView& texture, const Place& place,
                                const Level& level) {
    return detail::readTexture<Texel>(
        texture, [](auto reads, auto at, float lod) { return reads.level(at, lod); }, place, level);
}

/// Samples the mip level that suits a pixel across which the coordinates change by `dx` and `dy`.
template <class Texel = float, class Place, class Change>
LUCIVOX_KERNEL auto sampleGradient(const TextureView& texture, const Place& place, const Change& dx,
                                   const Change& dy) {
    return detail::readTexture<Texel>(
        texture, [](auto reads, auto at, Float3 x, Float3 y) { return reads.gradient(at, x, y); },
        place, detail::padded(dx), detail::padded(dy));
}

/// One channel of the four texels that a bilinear sample would blend, in the order (i, j + 1),
/// (i + 1, j + 1), (i + 1, j), (i, j). For 2D arrays made with `gather`.
template <class Number = float, class T>
LUCIVOX_KERNEL auto gatherTexels(const TextureView& texture, const Vec2<T>& place,
                                 int channel = 0) {
    return detail::readTexture<Vec4<Number>>(
        texture, [channel](auto reads, Float2 at) { return reads.gather(at, channel); }, place);
}

}  // namespace lucivox

/// At file scope, declares a TextureView `name`, which the host binds through a TextureSlot.
#ifdef __CUDACC__
#define LUCIVOX_TEXTURE(name)               \
    extern "C" {                            \
    __constant__ lucivox::TextureView name; \
    }                                       \
    static_assert(true)
#else
#define LUCIVOX_TEXTURE(name)                                                   \
    __attribute__((visibility("protected"))) lucivox::TextureView name __asm__( \
        "lucivox_slot_" #name)
#endif
