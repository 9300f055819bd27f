#pragma once

#include <lucivox/kernels/config.hpp>

namespace lucivox {

// Plain aggregates, so that the host and every kernel agree on their layout.

template <class T>
struct Vec2 {
    T x{}, y{};
};

template <class T>
struct Vec3 {
    T x{}, y{}, z{};
};

template <class T>
struct Vec4 {
    T x{}, y{}, z{}, w{};
};

template <class T>
Vec2(T, T) -> Vec2<T>;
template <class T>
Vec3(T, T, T) -> Vec3<T>;
template <class T>
Vec4(T, T, T, T) -> Vec4<T>;

using Float2 = Vec2<float>;
using Float3 = Vec3<float>;
using Float4 = Vec4<float>;
using Int2 = Vec2<int>;
using Int3 = Vec3<int>;

template <class T>
inline constexpr bool isVec3 = false;
template <class T>
inline constexpr bool isVec3<Vec3<T>> = true;

/// Arithmetic takes two Vec3s, or a Vec3 and a number that stands for all three components.
template <class A, class B>
concept Vec3Operands = isVec3<A> || isVec3<B>;

template <class T>
LUCIVOX_KERNEL constexpr auto spread(const T& value) {
    if constexpr (isVec3<T>) {
        return value;
    } else {
        return Vec3<T>{value, value, value};
    }
}

/// `operation` on the x components of the operands, then on y and on z.
template <class Operation, class... Operands>
LUCIVOX_KERNEL constexpr auto perAxis(const Operation& operation, const Operands&... operands) {
    return Vec3{operation(spread(operands).x...), operation(spread(operands).y...),
                operation(spread(operands).z...)};
}

template <class A, Vec3Operands<A> B>
LUCIVOX_KERNEL constexpr auto operator+(const A& a, const B& b) {
    return perAxis([](auto u, auto v) { return u + v; }, a, b);
}
template <class A, Vec3Operands<A> B>
LUCIVOX_KERNEL constexpr auto operator-(const A& a, const B& b) {
    return perAxis([](auto u, auto v) { return u - v; }, a, b);
}
template <class A, Vec3Operands<A> B>
LUCIVOX_KERNEL constexpr auto operator*(const A& a, const B& b) {
    return perAxis([](auto u, auto v) { return u * v; }, a, b);
}
template <class A, Vec3Operands<A> B>
LUCIVOX_KERNEL constexpr auto operator/(const A& a, const B& b) {
    return perAxis([](auto u, auto v) { return u / v; }, a, b);
}
template <class T>
LUCIVOX_KERNEL constexpr Vec3<T> operator-(const Vec3<T>& a) {
    return {-a.x, -a.y, -a.z};
}
template <class T, class B>
LUCIVOX_KERNEL constexpr Vec3<T>& operator+=(Vec3<T>& a, const B& b) {
    return a = a + b;
}
template <class T, class B>
LUCIVOX_KERNEL constexpr Vec3<T>& operator*=(Vec3<T>& a, const B& b) {
    return a = a * b;
}

template <class A, class B>
LUCIVOX_KERNEL constexpr auto dot(const Vec3<A>& a, const Vec3<B>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class A, class B>
LUCIVOX_KERNEL constexpr auto cross(const Vec3<A>& a, const Vec3<B>& b) {
    return Vec3{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Converts each component, as from one number to a packet of them.
template <class To, class From>
LUCIVOX_KERNEL constexpr Vec3<To> convert(const Vec3<From>& a) {
    return {To(a.x), To(a.y), To(a.z)};
}

}  // namespace lucivox
