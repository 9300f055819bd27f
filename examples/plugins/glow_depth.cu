// Where the tutorial in docs/plugins.md ends: the brightest sample, coloured by its depth.
#include <lucivox/plugin.hpp>

using namespace lucivox;

struct GlowDepth {
    float falloff = 0.02f;

    static constexpr auto describe() {
        return Schema{"glow-depth", "The brightest sample, warm where near and cold where far",
                      param("falloff", &GlowDepth::falloff, "Dimming per voxel").range(0, 1)};
    }

    struct Ray {
        Real peak = 0.f, passed = 0.f, depth = 0.f;
    };

    LUCIVOX_KERNEL Ray add(Ray ray, const auto& sample) const {
        const Real seen = sample.brightness() * exp(-falloff * ray.passed);
        return {max(ray.peak, seen), ray.passed + sample.brightness() * sample.length(),
                select(seen > ray.peak, sample.distance(), ray.depth)};
    }

    LUCIVOX_KERNEL Color finish(Ray ray, const auto& view) const {
        const Real far = saturate(.6f + ray.depth / length(view.frame.reach));
        return {mix(Float3{1, .6f, .2f}, Float3{.2f, .5f, 1}, far) * ray.peak, ray.peak};
    }

    LUCIVOX_KERNEL bool ignores(const Block& block) const { return block.brightest <= 0; }
    LUCIVOX_KERNEL Mask done(Ray ray) const { return exp(-falloff * ray.passed) <= ray.peak; }
};

LUCIVOX_PLUGIN(GlowDepth);
