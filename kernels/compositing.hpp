#pragma once

#include <lucivox/kernels/block.hpp>

namespace lucivox {

/// Front-to-back emission and absorption. A plugin derives from this to get it, and adds a
/// shade() or reconstruct() of its own.
struct Compositing {
    static constexpr Look look = Look::Matter;

    struct Ray {
        Real3 light;
        Real clear = 1.f;  ///< the share of light from further on that still gets through
    };

    LUCIVOX_KERNEL Ray add(Ray ray, const auto& sample) const {
        const Matter matter = sample.matter();
        if (!anyLane(sample.active() && matter.extinction > 0.f)) return ray;
        const Real clear = ray.clear * exp(-matter.extinction * sample.length());
        return {ray.light + matter.color * (ray.clear - clear), clear};
    }

    LUCIVOX_KERNEL Color finish(const Ray& ray, const auto& /*view*/) const {
        return {ray.light, select(done(ray), Real(1.f), 1.f - ray.clear)};
    }

    LUCIVOX_KERNEL Mask done(const Ray& ray) const { return ray.clear < 1.f / 300; }
    LUCIVOX_KERNEL bool ignores(const Block& block) const { return block.clear; }

    /// Errors are dimmed by what lies before them, and grow with the stride squared.
    LUCIVOX_KERNEL Real slack(const Ray& ray) const { return rsqrt(ray.clear); }
};

}  // namespace lucivox
