#pragma once

// Nothing under kernels/ includes a standard header: NVRTC has none, and they are slow to compile.

/// LUCIVOX_KERNEL marks a function that runs in kernels, on either back end; all are inlined.
/// LUCIVOX_SHARED marks a long one that the CPU calls instead, which halves a plugin's compile
/// time. LUCIVOX_ROLLED keeps the next loop from being unrolled.
#ifdef __CUDACC__
#define LUCIVOX_KERNEL __device__ __forceinline__
#define LUCIVOX_SHARED LUCIVOX_KERNEL
#define LUCIVOX_ROLLED _Pragma("unroll 1")
#else
#define LUCIVOX_KERNEL inline
#define LUCIVOX_SHARED __attribute__((noinline, flatten)) inline
#define LUCIVOX_ROLLED _Pragma("GCC unroll 1")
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
