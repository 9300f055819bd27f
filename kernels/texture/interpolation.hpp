#pragma once

// Better interpolation than the texture unit's, built from its samples. Places are in the
// texture's own coordinates, and its address modes apply. `Texel` is float, Float2 or Float4.

#include <lucivox/kernels/texture.hpp>

namespace lucivox {
namespace detail {

template <class T, class Weight>
LUCIVOX_KERNEL T mixTexels(const T& a, const T& b, const Weight& weight) {
    if constexpr (requires { a.w; }) {
        return {mix(a.x, b.x, weight), mix(a.y, b.y, weight), mix(a.z, b.z, weight),
                mix(a.w, b.w, weight)};
    } else if constexpr (requires { a.y; }) {
        return {mix(a.x, b.x, weight), mix(a.y, b.y, weight)};
    } else {
        return mix(a, b, weight);
    }
}

/// Along one axis: two coordinates to sample, and the share of the second.
template <class T>
struct TapPair {
    T low, high, share;
};

/// `place` turns the fraction past a texel's centre into taps measured from that centre.
template <class T, class Place>
LUCIVOX_KERNEL TapPair<T> tapsAround(const TextureView& texture, T at, int size, Place place) {
    const float scale = texture.normalized ? float(size) : 1.f;
    const T shifted = at * scale - .5f;
    const T whole = floor(shifted);
    const TapPair<T> taps = place(shifted - whole);
    return {(whole + .5f + taps.low) / scale, (whole + .5f + taps.high) / scale, taps.share};
}

struct CubicTaps {
    template <class T>
    LUCIVOX_KERNEL TapPair<T> operator()(T t) const {
        const T u = 1.f - t;
        const T second = 2.f / 3 - t * t * (1.f - .5f * t);
        const T fourth = t * t * t * (1.f / 6);
        const T share = 2.f / 3 - u * u * (1.f - .5f * u) + fourth;
        return {second / (1.f - share) - 1.f, fourth / share + 1.f, share};
    }
};

template <class Where, class Place>
LUCIVOX_KERNEL auto sampleTaps(const TextureView& texture, const Where& at, Place place,
                               auto sample) {
    const auto blend = [](const auto& taps, auto read) {
        return mixTexels(read(taps.low), read(taps.high), taps.share);
    };
    const auto xs = tapsAround(texture, padded(at).x, texture.size.x, place);
    const auto ys = tapsAround(texture, padded(at).y, texture.size.y, place);
    const auto zs = tapsAround(texture, padded(at).z, texture.size.z, place);
    return blend(xs, [&](auto x) {
        if constexpr (isSame<Where, decltype(x)>) {
            return sample(x);
        } else {
            return blend(ys, [&](auto y) {
                if constexpr (isVec3<Where>) {
                    return blend(zs, [&](auto z) { return sample(Vec3{x, y, z}); });
                } else {
                    return sample(Vec2{x, y});
                }
            });
        }
    });
}

}  // namespace detail

/// Linear interpolation with float weights, not the hardware's 8 bits, from 2, 4 or 8 texel
/// centres of a 1D, 2D or 3D texture with either filter.
template <class Texel = float, class Place>
LUCIVOX_KERNEL auto sampleExact(const TextureView& texture, const Place& at) {
    return detail::sampleTaps(
        texture, at,
        [](auto fraction) { return detail::TapPair<decltype(fraction)>{0.f, 1.f, fraction}; },
        [&](const auto& tap) { return sampleTexture<Texel>(texture, tap); });
}

/// The cubic B-spline, from 2, 4 or 8 samples of a linearly filtered 1D, 2D or 3D texture (Sigg
/// and Hadwiger, 2005). It smooths: at a texel's centre it gives 1/6, 4/6, 1/6 along each axis.
template <class Texel = float, class Place>
LUCIVOX_KERNEL auto sampleCubic(const TextureView& texture, const Place& at) {
    return detail::sampleTaps(texture, at, detail::CubicTaps{},
                              [&](const auto& tap) { return sampleTexture<Texel>(texture, tap); });
}

}  // namespace lucivox
