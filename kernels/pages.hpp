#pragma once

// A volume too large to hold whole lies in bricks, anywhere in its textures. A brick that is not
// there is read from a coarse copy, and noted, so that the host can load it and draw again.

#include <lucivox/kernels/frame.hpp>
#include <lucivox/kernels/lanes.hpp>

namespace lucivox {

LUCIVOX_KERNEL void raiseFlag(Byte* flag) {
#ifdef __CUDACC__
    *flag = 1;
#else
    __atomic_store_n(flag, 1, __ATOMIC_RELAXED);
#endif
}

LUCIVOX_SHARED Real3 throughPages(const LayerView& layer, const Real3& texel, Mask active) {
    const PagesView& pages = layer.pages;
    const Real3 at =
        perAxis([](Real x, float size) { return clamp(x, -.5f, size + .5f); }, texel, layer.size);
    const Vec3<Int> brick = perAxis(
        [&](Real x) { return splitWhole(x * pages.perTexel + .5f * pages.perTexel).index; }, at);
    const Int index = (brick.z * pages.count.y + brick.y) * pages.count.x + brick.x;
    const Real4 entry = lookUp(pages.table, index);
    if (const Mask missing = active && entry.w < 1.f; anyLane(missing)) {
        for (int lane = 0; lane < laneCount; ++lane)
            if (laneOf(missing, lane)) raiseFlag(pages.wanted + 1 + laneOf(index, lane));
        raiseFlag(pages.wanted);
    }
    return at * entry.w + Real3{entry.x, entry.y, entry.z};
}

/// Where the layer's textures hold a texel, and the voxels within 1.5 of it.
template <Variant Kind = Variant::Many>
LUCIVOX_KERNEL Real3 locate(const LayerView& layer, const Real3& texel, Mask active) {
    // On a GPU, a test between two fetches would keep their waits from overlapping.
    const bool paged =
        Kind >= Variant::Paged && ((onGpu && Kind == Variant::Paged) || layer.pages.table);
    return paged ? throughPages(layer, texel, active) : texel;
}

}  // namespace lucivox
