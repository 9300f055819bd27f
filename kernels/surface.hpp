#pragma once

// Surface reads and writes for kernels. A place is an int, an Int2, an Int3, or inLayer() of an
// int or Int2, all in texels; a cubemap's faces are layers. Arguments may hold packets.
// Reading what the same launch wrote is undefined.

#include <lucivox/kernels/texture/half.hpp>
#include <lucivox/kernels/texture/places.hpp>
#include <lucivox/kernels/texture/views.hpp>

namespace lucivox {

/// What an access outside a surface does.
enum class Boundary {
    Trap,   ///< fails the launch; on CUDA the process cannot use the device again
    Clamp,  ///< goes to the nearest texel; any layer out of range is the last
    Zero,   ///< a read gives zero, a write is dropped
};

namespace detail {

#ifdef __CUDACC__
template <int Bytes>
LUCIVOX_KERNEL auto surfaceWord() {
    if constexpr (Bytes == 1) {
        return Byte{};
    } else if constexpr (Bytes == 2) {
        return short{};
    } else if constexpr (Bytes == 4) {
        return int{};
    } else if constexpr (Bytes == 8) {
        return int2{};
    } else {
        return int4{};
    }
}

template <Boundary Edge>
inline constexpr auto cudaBoundary = Edge == Boundary::Trap    ? cudaBoundaryModeTrap
                                     : Edge == Boundary::Clamp ? cudaBoundaryModeClamp
                                                               : cudaBoundaryModeZero;

template <class Texel, Boundary Edge, class Place>
LUCIVOX_KERNEL Texel loadOne(const SurfaceView& surface, const Place& p) {
    constexpr int bytes = sizeof(Texel);
    constexpr auto mode = cudaBoundary<Edge>;
    auto word = surfaceWord<bytes>();
    if constexpr (isSame<Place, int>) {
        surf1Dread(&word, surface.handle, p * bytes, mode);
    } else if constexpr (isSame<Place, Int2>) {
        surf2Dread(&word, surface.handle, p.x * bytes, p.y, mode);
    } else if constexpr (isSame<Place, Int3>) {
        surf3Dread(&word, surface.handle, p.x * bytes, p.y, p.z, mode);
    } else if constexpr (isSame<Place, InLayer<int, int>>) {
        surf1DLayeredread(&word, surface.handle, p.at * bytes, p.layer, mode);
    } else {
        surf2DLayeredread(&word, surface.handle, p.at.x * bytes, p.at.y, p.layer, mode);
    }
    return bitCast<Texel>(word);
}

template <Boundary Edge, class Texel, class Place>
LUCIVOX_KERNEL void storeOne(const SurfaceView& surface, const Place& p, const Texel& texel) {
    constexpr int bytes = sizeof(Texel);
    constexpr auto mode = cudaBoundary<Edge>;
    const auto word = bitCast<decltype(surfaceWord<bytes>())>(texel);
    if constexpr (isSame<Place, int>) {
        surf1Dwrite(word, surface.handle, p * bytes, mode);
    } else if constexpr (isSame<Place, Int2>) {
        surf2Dwrite(word, surface.handle, p.x * bytes, p.y, mode);
    } else if constexpr (isSame<Place, Int3>) {
        surf3Dwrite(word, surface.handle, p.x * bytes, p.y, p.z, mode);
    } else if constexpr (isSame<Place, InLayer<int, int>>) {
        surf1DLayeredwrite(word, surface.handle, p.at * bytes, p.layer, mode);
    } else {
        surf2DLayeredwrite(word, surface.handle, p.at.x * bytes, p.at.y, p.layer, mode);
    }
}
#else
template <Boundary Edge, class Place>
LUCIVOX_KERNEL Int3 texelIndex(const Place& place) {
    if constexpr (requires { place.layer; }) {
        // As on CUDA, a negative layer counts as a very large one.
        const int layer = Edge == Boundary::Clamp ? place.layer & 0x7fffffff : place.layer;
        return {padded(place.at).x, padded(place.at).y, layer};
    } else {
        return padded(place);
    }
}

/// Null where the access is dropped. As on CUDA, a row is so many bytes of any type.
template <class Texel, Boundary Edge>
LUCIVOX_KERNEL Byte* texelAddress(const SurfaceView& view, Int3 at) {
    const auto& surface = *reinterpret_cast<const CpuSurface*>(view.handle);
    const TexelMemory& texels = surface.texels;
    const int width = unsigned(texels.size.x * texels.texelBytes) / sizeof(Texel);
    if (unsigned(at.x) >= unsigned(width) || unsigned(at.y) >= unsigned(texels.size.y) ||
        unsigned(at.z) >= unsigned(texels.size.z)) [[unlikely]] {
        if (Edge == Boundary::Trap) surface.trap(surface, at);
        if (Edge != Boundary::Clamp) return nullptr;
        at = {clamp(at.x, 0, width - 1), clamp(at.y, 0, texels.size.y - 1),
              clamp(at.z, 0, texels.size.z - 1)};
    }
    return texels.data + at.z * texels.slicePitch + at.y * texels.rowPitch +
           at.x * int{sizeof(Texel)};
}

template <class Texel, Boundary Edge, class Place>
LUCIVOX_KERNEL Texel loadOne(const SurfaceView& surface, const Place& place) {
    Texel texel{};
    if (const Byte* from = texelAddress<Texel, Edge>(surface, texelIndex<Edge>(place)))
        __builtin_memcpy(static_cast<void*>(&texel), from, sizeof texel);
    return texel;
}

template <Boundary Edge, class Texel, class Place>
LUCIVOX_KERNEL void storeOne(const SurfaceView& surface, const Place& place, const Texel& texel) {
    if (Byte* to = texelAddress<Texel, Edge>(surface, texelIndex<Edge>(place)))
        __builtin_memcpy(to, &texel, sizeof texel);
}
#endif

template <class T>
LUCIVOX_KERNEL auto toUnorm(T value, float largest) {
    return toInt(saturate(value) * largest + .5f);
}

}  // namespace detail

/// The stored bits of a texel, as any type of its size: 1, 2, 4, 8 or 16 bytes.
template <class Texel, Boundary Edge = Boundary::Trap, class Place>
LUCIVOX_KERNEL auto loadTexel(const SurfaceView& surface, const Place& place) {
    return detail::readLanes<Texel>(
        [&](auto at) { return detail::loadOne<Texel, Edge>(surface, at); }, place);
}

/// Stores `Texel(value)` in each lane where `active` is set.
template <class Texel, Boundary Edge = Boundary::Trap, class Place, class Value,
          class Active = bool>
LUCIVOX_KERNEL void storeTexel(const SurfaceView& surface, const Place& place, const Value& value,
                               const Active& active = true) {
    constexpr int count = detail::anyHasLanes<Place, Value, Active> ? laneCount : 1;
    for (int lane = 0; lane < count; ++lane)
        if (laneOf(active, lane))
            detail::storeOne<Edge>(surface, detail::inLane(place, lane),
                                   Texel(detail::inLane(value, lane)));
}

/// Converts a colour for a surface of four uint8, uint16, half or float channels, and stores it.
/// The integer types hold [0, 1], rounded to the nearest step.
template <Boundary Edge = Boundary::Trap, class Place, class T, class Active = bool>
LUCIVOX_KERNEL void storeColor(const SurfaceView& surface, const Place& place, const Vec4<T>& color,
                               const Active& active = true) {
    const auto pairs = [&](auto encode, int bits) {
        return Vec2{encode(color.x) | encode(color.y) << bits, encode(color.z) | encode(color.w)
                                                                                     << bits};
    };
    if (surface.type == TexelType::U8) {
        const auto halves = pairs([](T value) { return detail::toUnorm(value, 255.f); }, 8);
        storeTexel<int, Edge>(surface, place, halves.x | halves.y << 16, active);
    } else if (surface.type == TexelType::F32) {
        storeTexel<Float4, Edge>(surface, place, color, active);
    } else {
        const auto words = surface.type == TexelType::F16
                               ? pairs([](T value) { return toHalfBits(value); }, 16)
                               : pairs([](T value) { return detail::toUnorm(value, 65535.f); }, 16);
        storeTexel<Int2, Edge>(surface, place, words, active);
    }
}

}  // namespace lucivox
