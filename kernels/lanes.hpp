#pragma once

// Real, Int and Mask hold one value for each lane. They are float, int and bool on CUDA and where
// LUCIVOX_SCALAR is defined; otherwise a packet as wide as the instruction set's vectors.
// Packets cannot branch lane by lane: use select(), anyLane() and everyLane().

#include <lucivox/kernels/lanes/scalar.hpp>
#include <lucivox/kernels/vectors.hpp>

#if defined(__CUDACC__) || defined(LUCIVOX_SCALAR)
namespace lucivox {
inline constexpr int laneCount = 1;
using Real = float;
using Int = int;
using Mask = bool;
}  // namespace lucivox
#else
#include <lucivox/kernels/lanes/gather.hpp>
#include <lucivox/kernels/lanes/packet_math.hpp>
#endif

namespace lucivox {

using Real2 = Vec2<Real>;
using Real3 = Vec3<Real>;
using Real4 = Vec4<Real>;

inline constexpr float huge = 3e38f;
inline constexpr float pi = 3.14159265f;

/// NaN becomes `low`.
template <class T, class Low, class High>
LUCIVOX_KERNEL T clamp(T value, Low low, High high) {
    return min(max(value, T(low)), T(high));
}

template <class T>
LUCIVOX_KERNEL T saturate(T value) {
    return clamp(value, 0.f, 1.f);
}

/// `a` at weight 0, `b` at weight 1.
template <class A, class B, class Weight>
LUCIVOX_KERNEL auto mix(const A& a, const B& b, const Weight& weight) {
    return a + (b - a) * weight;
}

/// A number rounded down, both as a number and as an index.
template <class T, class Index>
struct Whole {
    T whole;
    Index index;
};

/// For numbers within 2^22 of zero.
template <class T>
LUCIVOX_KERNEL auto splitWhole(T value) {
#ifdef __CUDACC__
    // Adding a large number rounds in the ordinary units, which are eight times as many as those
    // that convert.
    constexpr float shift = 0x1.8p23f;
    const float shifted = __fadd_rd(value, shift);
    return Whole<float, int>{shifted - shift, __float_as_int(shifted) - __float_as_int(shift)};
#else
    const T whole = floor(value);
    return Whole<T, decltype(toInt(whole))>{whole, toInt(whole)};
#endif
}

template <class T>
LUCIVOX_KERNEL auto isNan(T value) {
    return value != value;  // NOLINT(misc-redundant-expression)
}

template <class T>
LUCIVOX_KERNEL T length(const Vec3<T>& a) {
    return sqrt(dot(a, a));
}

/// A zero vector stays zero.
template <class T>
LUCIVOX_KERNEL Vec3<T> normalize(const Vec3<T>& a) {
    return a * rsqrt(dot(a, a) + 1e-30f);
}

template <class T>
LUCIVOX_KERNEL T smallest(const Vec3<T>& a) {
    return min(a.x, min(a.y, a.z));
}

template <class T>
LUCIVOX_KERNEL T largest(const Vec3<T>& a) {
    return max(a.x, max(a.y, a.z));
}

}  // namespace lucivox
