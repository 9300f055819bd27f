#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Average {
    bool xray = false;
    float exposure = 1;

    static constexpr auto describe() {
        return Schema{
            "average", "The mean brightness along each ray, or an X-ray picture",
            param("xray", &Average::xray, "Show how much the whole ray absorbs, not its mean"),
            param("exposure", &Average::exposure, "Multiplies the brightness").range(0, 20)};
    }

    struct Ray {
        Real sum = 0.f;  ///< of brightness times length
        Real3 tint;      ///< the same for colours, where the level alone does not give them
    };

    LUCIVOX_KERNEL Ray add(Ray ray, const auto& sample) const {
        ray.sum += sample.brightness() * sample.length();
        if (!sample.colorFollowsLevel()) ray.tint += sample.color().rgb * sample.length();
        return ray;
    }

    LUCIVOX_KERNEL Color finish(const Ray& ray, const auto& view) const {
        const Span span = view.span();
        // In an X-ray picture, full brightness across the scene's radius has an optical depth of 6.
        const Real level = xray ? 1.f - exp(ray.sum * (-6 * exposure / length(view.frame.reach)))
                                : exposure * ray.sum / (span.leave - span.enter);
        if (view.colorFollowsLevel()) return view.colormap(level);
        return {ray.tint * (saturate(level) / (ray.sum + 1e-20f)), saturate(level)};
    }

    LUCIVOX_KERNEL bool ignores(const Block& block) const { return block.brightest <= 0; }

    /// Errors along a ray mostly cancel, and are then divided by its length.
    LUCIVOX_KERNEL float stride(const Block& block) const {
        const bool clamps = block.darkest < 0 || block.brightest > 1;
        const float bend = block.roughness + (clamps ? block.brightest - block.darkest : 0);
        return sqrt(48 * block.tolerance / (bend * exposure + 1e-9f));
    }
};

LUCIVOX_PLUGIN(Average);
