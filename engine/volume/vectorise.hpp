#pragma once

namespace lucivox {

#if defined(__x86_64__)
template <class Work>
[[gnu::target("avx2,f16c"), gnu::flatten]] auto withAvx2(const Work& work) {
    return work();
}
#endif

/// Runs a loop over memory, compiled for AVX2 where this machine has it. Wider would be no faster.
template <class Work>
auto vectorised(const Work& work) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) return withAvx2(work);
#endif
    return work();
}

}  // namespace lucivox
