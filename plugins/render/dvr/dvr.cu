#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Dvr : Compositing, Phong {
    static constexpr bool partsLayOver = true;

    bool shading = true;

    static constexpr auto describe() {
        return Schema{"dvr", "Direct volume rendering: translucent, lit matter",
                      param("shading", &Dvr::shading, "Light the matter by its gradient"),
                      Phong::parameters()};
    }

    LUCIVOX_KERNEL Real3 shade(const Real3& color, const auto& sample) const {
        return shading ? sample.lit(color, *this) : color;
    }

    LUCIVOX_KERNEL bool usesGradients() const { return shading; }

    LUCIVOX_KERNEL float stride(const Block& block) const {
        // Noisy normals change the light from step to step, however even the matter is.
        return strideFor(.35f * block.unevenness +
                         (shading ? 1.5f * block.densest * block.bumpiness : 0));
    }
};

LUCIVOX_PLUGIN(Dvr);
