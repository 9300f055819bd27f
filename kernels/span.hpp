#pragma once

#include <lucivox/kernels/frame.hpp>
#include <lucivox/kernels/lanes.hpp>

namespace lucivox {

/// A ray in scene space, one for each lane.
struct Line {
    Real3 origin, direction;  ///< the direction has length 1
    Real start = 0.f, end = huge;

    LUCIVOX_KERNEL Real3 at(Real distance) const { return origin + direction * distance; }
};

/// The distances between which a ray is inside something.
struct Span {
    Real enter = huge, leave = -huge;
    Real3 cut;  ///< the normal of the clipping plane that it came in by, or zero

    LUCIVOX_KERNEL Mask hit() const { return enter < leave; }
};

/// 1 / x, kept finite, so that a ray along an axis never gives zero times infinity.
LUCIVOX_KERNEL Real safeReciprocal(Real x) {
    return 1.f / select(abs(x) < 1e-20f, Real(1e-20f), x);
}

/// Where a ray is within a layer's voxels and its clipping.
template <Variant Kind>
LUCIVOX_SHARED Span spanThrough(const LayerView& layer, const Line& line) {
    const Real3 origin = layer.toTexels(line.origin) + layer.texelOrigin;
    const Real3 inverse =
        perAxis([](Real x) { return safeReciprocal(x); }, layer.toTexels(line.direction));
    const Real3 low = -origin * inverse, high = (layer.size - origin) * inverse;
    Span span{
        max(largest(perAxis([](Real a, Real b) { return min(a, b); }, low, high)), line.start),
        min(smallest(perAxis([](Real a, Real b) { return max(a, b); }, low, high)), line.end)};
    if constexpr (takesClipping<Kind>) {
        for (int i = 0; i < layer.planeCount; ++i) {
            const Float4 plane = layer.planes[i];
            const Real3 normal{plane.x, plane.y, plane.z};
            const Real pace = safeReciprocal(dot(normal, line.direction));
            const Real crossing = (plane.w - dot(normal, line.origin)) * pace;
            const Mask enters = pace < 0.f && crossing > span.enter;
            span.enter = select(enters, crossing, span.enter);
            span.cut = select(enters, normal, span.cut);
            span.leave = select(pace > 0.f, min(crossing, span.leave), span.leave);
        }
    }
    return span;
}

}  // namespace lucivox
