// Textures of a plugin's own: one that it prepares from the volume, and one from a file.
#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Curvature : Compositing {
    float radius = 3, strength = 6;
    TextureView stain, hollows;

    static constexpr auto describe() {
        return Schema{"curvature",
                      "Darkens hollows and brightens ridges",
                      param("radius", &Curvature::radius, "The size of the features")
                          .range(1, 16)
                          .unit("voxels"),
                      param("strength", &Curvature::strength, "How much they show").range(0, 50),
                      param("stain", &Curvature::stain,
                            "A volume of values from 0 to 1 that stains the matter blue"),
                      prepared(&Curvature::hollows)};
    }

    /// How much more matter surrounds each voxel than would at a flat surface.
    LUCIVOX_KERNEL Real4 prepare(const Preparation& at) const {
        const Real3 texel = at.place * at.layer.size;
        Real around = 0.f;
        for (int i = 0; i < 8; ++i) {
            const Float3 corner = convert<float>(Int3{i & 1, i >> 1 & 1, i >> 2}) * 2.f - 1.f;
            around += select(at.level(texel + corner * radius) > at.layer.surfaceLevel, .125f, 0.f);
        }
        return {around - .5f, 0.f, 0.f, 0.f};
    }

    LUCIVOX_KERNEL Real3 shade(const Real3& color, const auto& sample) const {
        const Real3 place = sample.texel() / sample.layer().size;
        const Real3 stained =
            mix(color, Float3{.1f, .3f, 1}, saturate(sampleTexture(stain, place)));
        return sample.lit(stained) * saturate(.9f - .2f * strength * sampleTexture(hollows, place));
    }
};

LUCIVOX_PLUGIN(Curvature);
