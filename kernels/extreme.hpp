#pragma once

#include <lucivox/kernels/block.hpp>

namespace lucivox {

/// The largest value along each ray, or where `Sign` is -1 the smallest, through the transfer
/// function. Among labels, the nearest wins.
template <int Sign>
struct Extreme {
    struct Ray {
        Real best = -huge;  ///< a level, times the sign
        Color color;        ///< where the level alone does not give it
    };

    LUCIVOX_KERNEL Ray add(const Ray& ray, const auto& sample) const {
        Real rank = float{Sign} * sample.level();
        // Nothing lower could show, so such a minimum ends the ray.
        if (Sign < 0 && !sample.isLabel())
            rank = select(-rank < sample.layer().clearLevel, max(rank, 0.f), rank);
        if (sample.colorFollowsLevel()) return {max(rank, ray.best)};
        const Mask better = sample.active() && rank > ray.best;
        return anyLane(better) ? select(better, Ray{rank, sample.color()}, ray) : ray;
    }

    LUCIVOX_KERNEL Color finish(const Ray& ray, const auto& view) const {
        const Color found =
            view.colorFollowsLevel() ? view.colormap(float{Sign} * ray.best) : ray.color;
        // Where everything was skipped, the first voxel has the colour of all of them.
        const auto span = view.span();
        const Mask skipped = ray.best <= -huge && span.hit();
        return select(skipped, view.along(view.line, skipped).sampleAt(span.enter).color(), found);
    }

    // The transfer function is constant below level 0 and above level 1.
    LUCIVOX_KERNEL bool ignores(const Block& block) const {
        if (Sign > 0 && block.brightest < block.layer.clearLevel) return true;
        return !block.hasGaps && (Sign > 0 ? block.brightest <= 0 : block.darkest >= 1);
    }
    LUCIVOX_KERNEL Mask done(const Ray& ray) const { return ray.best >= (Sign > 0 ? 1.f : 0.f); }

    LUCIVOX_KERNEL Mask ignores(const Ray& ray, const LevelRange<Real>& block) const {
        return (Sign > 0 ? block.brightest : -block.darkest) <= ray.best + block.tolerance;
    }

    /// A peak that falls between samples is missed by its curvature times the stride squared.
    LUCIVOX_KERNEL float stride(const Block& block) const {
        return sqrt(16 * block.tolerance / (block.roughness + 1e-9f));
    }
};

}  // namespace lucivox
