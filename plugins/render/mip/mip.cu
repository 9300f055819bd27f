#include <lucivox/kernels/plugin.hpp>

using namespace lucivox;

struct Mip {
    static constexpr auto describe() {
        return Schema{"mip", "Maximum intensity projection: the largest value along each ray"};
    }

    struct Ray {
        Real peak = -huge;  ///< as a level
        Color color;
    };

    LUCIVOX_KERNEL Ray add(const Ray& ray, const auto& sample) const {
        const Mask higher = sample.active() && sample.level() > ray.peak;
        return anyLane(higher) ? select(higher, Ray{sample.level(), sample.color()}, ray) : ray;
    }

    LUCIVOX_KERNEL Color finish(const Ray& ray, const auto& view) const {
        // Where everything was skipped, the first voxel has the colour of all of them.
        return select(ray.peak > -huge, ray.color, view.sampleAt(view.span().enter).color());
    }

    // The transfer function is constant below level 0 and above level 1.
    LUCIVOX_KERNEL bool ignores(const Block& block) const { return block.brightest <= 0; }
    LUCIVOX_KERNEL Mask done(const Ray& ray) const { return ray.peak >= 1.f; }

    LUCIVOX_KERNEL Mask ignores(const Ray& ray, const LevelRange<Real>& block) const {
        return block.brightest <= ray.peak + block.tolerance;
    }

    /// A peak that falls between samples is missed by its curvature times the stride squared.
    LUCIVOX_KERNEL float stride(const Block& block) const {
        return sqrt(16 * block.tolerance / (block.roughness + 1e-9f));
    }
};

LUCIVOX_PLUGIN(Mip);
