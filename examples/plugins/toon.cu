// Changes only how a sample is coloured. Compositing supplies the rest.
#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Toon : Compositing {
    int bands = 3;
    float ink = .3f;

    static constexpr auto describe() {
        return Schema{"toon", "Flat bands of colour with dark outlines",
                      param("bands", &Toon::bands, "Shades of each colour").range(1, 16),
                      param("ink", &Toon::ink, "The width of the outlines").range(0, 1)};
    }

    LUCIVOX_KERNEL Real3 shade(const Real3& color, const auto& sample) const {
        const Real facing = sample.facing();
        return color *
               select(facing < ink, Real(.05f), ceil(facing * toReal(bands)) / toReal(bands));
    }
};

LUCIVOX_PLUGIN(Toon);
