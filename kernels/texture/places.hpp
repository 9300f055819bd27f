#pragma once

// A place's type says what kind of array is read: a number is 1D, a Vec2 is 2D, a Vec3 is 3D,
// towards(direction) is a cubemap, and inLayer(place, layer) is the layered form of a kind.

#include <lucivox/kernels/lanes.hpp>

namespace lucivox {

template <class T>
struct CubeDirection {
    Vec3<T> direction;
};

template <class Place, class Index>
struct InLayer {
    Place at;
    Index layer;
};

template <class T>
LUCIVOX_KERNEL CubeDirection<T> towards(const Vec3<T>& direction) {
    return {direction};
}

template <class Place, class Index>
LUCIVOX_KERNEL InLayer<Place, Index> inLayer(const Place& at, const Index& layer) {
    return {at, layer};
}

namespace detail {

/// Goes between a value that may hold packets and the plain value of one of its lanes.
template <class T>
struct LaneAccess {
    static constexpr bool hasLanes = !isSame<decltype(laneOf(T{}, 0)), T>;
    using Number = T;
    static LUCIVOX_KERNEL auto get(const T& value, int lane) { return laneOf(value, lane); }

    static LUCIVOX_KERNEL auto packet() {
        if constexpr (isSame<T, float>) {
            return Real{};
        } else {
            return Int{};
        }
    }
    template <class Wide>
    static LUCIVOX_KERNEL void set(Wide& wide, int lane, T value) {
        setLane(wide, lane, static_cast<decltype(laneOf(wide, 0))>(value));
    }
};

template <class T>
LUCIVOX_KERNEL auto inLane(const T& value, int lane) {
    return LaneAccess<T>::get(value, lane);
}

template <class T>
struct LaneAccess<Vec2<T>> : LaneAccess<T> {
    static LUCIVOX_KERNEL auto get(const Vec2<T>& value, int lane) {
        return Vec2{laneOf(value.x, lane), laneOf(value.y, lane)};
    }
    static LUCIVOX_KERNEL auto packet() { return Vec2<decltype(LaneAccess<T>::packet())>{}; }
    template <class Wide>
    static LUCIVOX_KERNEL void set(Wide& wide, int lane, const Vec2<T>& value) {
        LaneAccess<T>::set(wide.x, lane, value.x);
        LaneAccess<T>::set(wide.y, lane, value.y);
    }
};

template <class T>
struct LaneAccess<Vec3<T>> : LaneAccess<T> {
    static LUCIVOX_KERNEL auto get(const Vec3<T>& value, int lane) {
        return Vec3{laneOf(value.x, lane), laneOf(value.y, lane), laneOf(value.z, lane)};
    }
};

template <class T>
struct LaneAccess<Vec4<T>> : LaneAccess<T> {
    static LUCIVOX_KERNEL auto get(const Vec4<T>& value, int lane) {
        return Vec4{laneOf(value.x, lane), laneOf(value.y, lane), laneOf(value.z, lane),
                    laneOf(value.w, lane)};
    }
    static LUCIVOX_KERNEL auto packet() { return Vec4<decltype(LaneAccess<T>::packet())>{}; }
    template <class Wide>
    static LUCIVOX_KERNEL void set(Wide& wide, int lane, const Vec4<T>& value) {
        LaneAccess<T>::set(wide.x, lane, value.x);
        LaneAccess<T>::set(wide.y, lane, value.y);
        LaneAccess<T>::set(wide.z, lane, value.z);
        LaneAccess<T>::set(wide.w, lane, value.w);
    }
};

template <class T>
struct LaneAccess<CubeDirection<T>> : LaneAccess<T> {
    static LUCIVOX_KERNEL auto get(const CubeDirection<T>& place, int lane) {
        return towards(inLane(place.direction, lane));
    }
};

template <class Place, class Index>
struct LaneAccess<InLayer<Place, Index>> {
    static constexpr bool hasLanes = LaneAccess<Place>::hasLanes || LaneAccess<Index>::hasLanes;
    static LUCIVOX_KERNEL auto get(const InLayer<Place, Index>& place, int lane) {
        return inLayer(inLane(place.at, lane), inLane(place.layer, lane));
    }
};

template <class... Inputs>
inline constexpr bool anyHasLanes = (0 + ... + LaneAccess<Inputs>::hasLanes) > 0;

/// `read(inputs...)`; once for each lane, giving packets, where any input holds packets.
template <class Texel, class Read, class... Inputs>
LUCIVOX_KERNEL auto readLanes(Read read, const Inputs&... inputs) {
    if constexpr (anyHasLanes<Inputs...>) {
        auto result = LaneAccess<Texel>::packet();
        for (int lane = 0; lane < laneCount; ++lane)
            LaneAccess<Texel>::set(result, lane, read(inLane(inputs, lane)...));
        return result;
    } else {
        return read(inputs...);
    }
}

/// A 1D, 2D or 3D place, with zeros for the axes that it lacks.
template <class T>
LUCIVOX_KERNEL Vec3<T> padded(const T& x) {
    return {x, T{}, T{}};
}
template <class T>
LUCIVOX_KERNEL Vec3<T> padded(const Vec2<T>& at) {
    return {at.x, at.y, T{}};
}
template <class T>
LUCIVOX_KERNEL Vec3<T> padded(const Vec3<T>& at) {
    return at;
}

}  // namespace detail
}  // namespace lucivox
