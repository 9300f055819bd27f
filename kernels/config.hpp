#pragma once

// Nothing under kernels/ includes a standard header: NVRTC has none, and they are slow to compile.

/// Marks a function that runs in kernels, on either back end.
#ifdef __CUDACC__
#define LUCIVOX_KERNEL __device__ __forceinline__
#else
#define LUCIVOX_KERNEL __attribute__((always_inline)) inline
#endif

namespace lucivox {

#ifdef __CUDACC__
inline constexpr bool onGpu = true;
#else
inline constexpr bool onGpu = false;
#endif

using Byte = unsigned char;

template <class A, class B>
inline constexpr bool isSame = false;
template <class A>
inline constexpr bool isSame<A, A> = true;

template <class To, class From>
LUCIVOX_KERNEL To bitCast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
#ifdef __CUDACC__
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
#else
    return __builtin_bit_cast(To, from);
#endif
}

}  // namespace lucivox
