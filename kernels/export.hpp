#pragma once

#include <lucivox/kernels/lanes.hpp>
#include <lucivox/kernels/launch.hpp>

namespace lucivox {

/// Neighbouring points of the grid, one for each lane.
struct GridLanes {
    Int x, y;
    int z;
    Mask inside;  ///< clear where a packet hangs over the grid's edge

    [[nodiscard]] LUCIVOX_KERNEL GridLanes movedBy(Int3 offset) const {
        return {x + offset.x, y + offset.y, z + offset.z, inside};
    }
};

namespace detail {

template <class Function>
struct KernelTraits;
template <class Given, class Place>
struct KernelTraits<void(const Given&, Place)> {
    using Arguments = Given;
    static constexpr bool takesLanes = !isSame<Place, Int3>;
};

#ifdef __CUDACC__
LUCIVOX_KERNEL Int3 threadPlace() {
    // Rows start from the middle, where rays are longest, so that the last to finish are short.
    const int turn = blockIdx.y, row = gridDim.y / 2 + (turn % 2 != 0 ? -(turn + 1) / 2 : turn / 2);
    const int thread = threadIdx.y * cudaBlockWidth + threadIdx.x, warp = thread / 32;
    constexpr int warpsAcross = cudaBlockWidth / 8;
    return {int(blockIdx.x) * cudaBlockWidth + warp % warpsAcross * 8 + thread % 8,
            row * cudaBlockHeight + warp / warpsAcross * 4 + thread / 8 % 4, int(blockIdx.z)};
}

template <class Traits>
LUCIVOX_KERNEL auto placeFor(Int3 at) {
    if constexpr (Traits::takesLanes) {
        return GridLanes{at.x, at.y, at.z, true};
    } else {
        return at;
    }
}
#else
template <auto& Function, class Traits>
LUCIVOX_KERNEL void runPart(const typename Traits::Arguments& shared, GridPart part) {
    if constexpr (Traits::takesLanes) {
        constexpr int width = laneCount >= 8 ? 4 : (laneCount + 2) / 3;
        Int column = 0, row = 0;
        for (int lane = 0; lane < laneCount; ++lane) {
            setLane(column, lane, lane % width);
            setLane(row, lane, lane / width);
        }
        for (int z = part.first.z; z < part.end.z; ++z)
            for (int y = part.first.y; y < part.end.y; y += laneCount / width)
                for (int x = part.first.x; x < part.end.x; x += width)
                    Function(shared, {column + x, row + y, z,
                                      column + x < part.end.x && row + y < part.end.y});
    } else {
        // A copy, which the kernel's stores cannot alias, lets the compiler vectorise along x.
        const auto arguments = shared;
        for (int z = part.first.z; z < part.end.z; ++z)
            for (int y = part.first.y; y < part.end.y; ++y)
#pragma GCC ivdep
                for (int x = part.first.x; x < part.end.x; ++x) Function(arguments, {x, y, z});
    }
}
#endif

}  // namespace detail
}  // namespace lucivox

/// Makes a function of one of these forms a kernel that a device can launch over a grid:
///     LUCIVOX_KERNEL void name(const Arguments&, Int3 at);          one point at a time
///     LUCIVOX_KERNEL void name(const Arguments&, GridLanes at);     one point for each lane
/// Points run in any order, and at once.
#define LUCIVOX_EXPORT(name) LUCIVOX_EXPORT_AS(name, 1, name)

/// The same, for a function whose own name will not do, such as a template's instance. On CUDA
/// it keeps to so few registers that `blocks` thread blocks fit on a multiprocessor.
#ifdef __CUDACC__
#define LUCIVOX_EXPORT_AS(name, blocks, ...)                                               \
    extern "C" __global__ void __launch_bounds__(                                          \
        lucivox::cudaBlockWidth* lucivox::cudaBlockHeight, blocks)                         \
        lucivox_##name(                                                                    \
            const __grid_constant__                                                        \
                lucivox::detail::KernelTraits<decltype(__VA_ARGS__)>::Arguments arguments, \
            const lucivox::Int3 grid) {                                                    \
        using Traits = lucivox::detail::KernelTraits<decltype(__VA_ARGS__)>;               \
        const lucivox::Int3 at = lucivox::detail::threadPlace();                           \
        if (at.x < grid.x && at.y < grid.y)                                                \
            __VA_ARGS__(arguments, lucivox::detail::placeFor<Traits>(at));                 \
    }                                                                                      \
    static_assert(true)
#else
#define LUCIVOX_EXPORT_AS(name, blocks, ...)                                        \
    extern "C" __attribute__((visibility("default"), flatten)) void lucivox_##name( \
        const void* arguments, const lucivox::GridPart* part) {                     \
        using Traits = lucivox::detail::KernelTraits<decltype(__VA_ARGS__)>;        \
        lucivox::detail::runPart<__VA_ARGS__, Traits>(                              \
            *static_cast<const Traits::Arguments*>(arguments), *part);              \
    }                                                                               \
    static_assert(true)
#endif
