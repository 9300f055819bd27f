#pragma once

// The lane functions on plain numbers, for kernels of every width.

#include <lucivox/kernels/config.hpp>

namespace lucivox {

#ifdef __CUDACC__
using ::abs, ::ceil, ::cos, ::exp, ::exp2, ::floor, ::log, ::log2, ::max, ::min, ::pow, ::rsqrt,
    ::sin, ::sqrt, ::rint;
#else
// Templates, so that the C library's functions of these names never make a call ambiguous.
template <class T>
concept PlainFloat = isSame<T, float>;
template <class T>
concept PlainNumber = PlainFloat<T> || isSame<T, int>;

/// As on CUDA, min and max give `b` where `a` is NaN. Keep a possible NaN out of `b`.
template <PlainNumber T>
LUCIVOX_KERNEL T min(T a, T b) {
    return a < b ? a : b;
}
template <PlainNumber T>
LUCIVOX_KERNEL T max(T a, T b) {
    return a > b ? a : b;
}
template <PlainNumber T>
LUCIVOX_KERNEL T abs(T a) {
    return max(-a, a);
}
LUCIVOX_KERNEL float floor(PlainFloat auto a) { return __builtin_floorf(a); }
LUCIVOX_KERNEL float ceil(PlainFloat auto a) { return __builtin_ceilf(a); }
LUCIVOX_KERNEL float rint(PlainFloat auto a) { return __builtin_rintf(a); }
LUCIVOX_KERNEL float sqrt(PlainFloat auto a) { return __builtin_sqrtf(a); }
LUCIVOX_KERNEL float rsqrt(PlainFloat auto a) { return 1 / __builtin_sqrtf(a); }
LUCIVOX_KERNEL float exp(PlainFloat auto a) { return __builtin_expf(a); }
LUCIVOX_KERNEL float exp2(PlainFloat auto a) { return __builtin_exp2f(a); }
LUCIVOX_KERNEL float log(PlainFloat auto a) { return __builtin_logf(a); }
LUCIVOX_KERNEL float log2(PlainFloat auto a) { return __builtin_log2f(a); }
LUCIVOX_KERNEL float sin(PlainFloat auto a) { return __builtin_sinf(a); }
LUCIVOX_KERNEL float cos(PlainFloat auto a) { return __builtin_cosf(a); }
LUCIVOX_KERNEL float pow(PlainFloat auto a, PlainFloat auto b) { return __builtin_powf(a, b); }
#endif

LUCIVOX_KERNEL bool anyLane(bool mask) { return mask; }
LUCIVOX_KERNEL bool everyLane(bool mask) { return mask; }
LUCIVOX_KERNEL int countLanes(bool mask) { return mask ? 1 : 0; }

template <class T>
LUCIVOX_KERNEL T select(bool mask, const T& whereSet, const T& elsewhere) {
    return mask ? whereSet : elsewhere;
}

/// Rounds towards zero.
LUCIVOX_KERNEL int toInt(float value) { return static_cast<int>(value); }
LUCIVOX_KERNEL float toReal(int value) { return static_cast<float>(value); }

/// Shifts zeros in, where >> would copy the sign.
LUCIVOX_KERNEL int shiftRightUnsigned(int value, int bits) {
    return static_cast<int>(static_cast<unsigned>(value) >> bits);
}

/// Negative numbers count as larger than any other.
LUCIVOX_KERNEL int minUnsigned(int a, int b) {
    return static_cast<unsigned>(a) < static_cast<unsigned>(b) ? a : b;
}

/// Multiplies modulo 2^32, as hashes need.
LUCIVOX_KERNEL int multiplyWrapping(int a, int b) {
    return static_cast<int>(static_cast<unsigned>(a) * static_cast<unsigned>(b));
}

template <class T>
LUCIVOX_KERNEL T laneOf(const T& value, int /*lane*/) {
    return value;
}

template <class T>
LUCIVOX_KERNEL void setLane(T& target, int /*lane*/, T value) {
    target = value;
}

LUCIVOX_KERNEL void addAtomically(unsigned long long* total, unsigned long long amount) {
#ifdef __CUDACC__
    atomicAdd(total, amount);
#else
    __atomic_fetch_add(total, amount, __ATOMIC_RELAXED);
#endif
}

/// `table[index]`, for memory that the running kernel does not write.
template <class T>
LUCIVOX_KERNEL T lookUp(const T* table, int index) {
#ifdef __CUDACC__
    if constexpr (sizeof(T) == 16) {
        return bitCast<T>(__ldg(reinterpret_cast<const float4*>(table) + index));
    } else if constexpr (sizeof(T) == 8) {
        return bitCast<T>(__ldg(reinterpret_cast<const float2*>(table) + index));
    } else {
        return __ldg(table + index);
    }
#else
    return table[index];
#endif
}

}  // namespace lucivox
