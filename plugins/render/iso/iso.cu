#include <lucivox/plugin.hpp>

using namespace lucivox;

// The levels divide values into bands. A ray remembers its band in each layer, and meets a surface
// wherever that changes.
struct Iso : Phong {
    enum class Units { Data, Sigma };

    static constexpr Look look = Look::Matter;
    static constexpr int run = 1;
    static constexpr bool wantsStatistics = true;

    NumberList levels;
    Units units = Units::Data;
    float opacity = 1;

    static constexpr auto describe() {
        return Schema{
            "iso",
            "Surfaces of equal value, in the transfer function's colours",
            param("levels", &Iso::levels, "With none, where the transfer function turns solid"),
            param("units", &Iso::units,
                  "Of the levels: the data's own, or standard deviations above the mean")
                .choices("data|sigma"),
            param("opacity", &Iso::opacity, "Of each surface; the highest of several is solid")
                .range(0, 1),
            Phong::parameters()};
    }

    struct Ray {
        Real3 light;
        Real clear = 1.f;
        Int bands[2];  ///< four bits for each layer: its band plus one, or 0 before any sample
    };

    /// How many of the levels lie at or below `level`.
    template <class T>
    LUCIVOX_KERNEL auto bandOf(const LayerView& layer, T level) const {
        if (levels.count == 0 || layer.holdsLabels)
            return select(level >= layer.surfaceLevel, 1, 0);
        auto band = toInt(T(0.f));
        for (int i = 0; i < levels.count; ++i) {
            const float value = units == Units::Sigma
                                    ? layer.mean + levels.values[i] * layer.deviation
                                    : levels.values[i];
            band += select(level >= layer.level((value - layer.value.offset) / layer.value.scale),
                           1, 0);
        }
        return band;
    }

    LUCIVOX_KERNEL auto isSolid(auto band) const {
        return band >= (opacity >= 1 ? 1 : max(levels.count, 2));
    }

    LUCIVOX_KERNEL Ray add(Ray ray, const auto& mixed) const {
        mixed.forEachLayer([&](const auto& sample) {
            // Looking one step ahead finds a surface that lies just before a skipped block.
            const LayerView& layer = sample.layer();
            const Int band = bandOf(layer, sample.along(sample.length()).level());
            const int shift = layer.index % 8 * 4;
            const Int known = layer.index < 8 ? ray.bands[0] : ray.bands[1];
            Int before = (known >> shift & 15) - 1;
            const Int updated =
                select(sample.active(), known ^ ((before + 1) ^ (band + 1)) << shift, known);
            ray.bands[0] = layer.index < 8 ? updated : ray.bands[0];
            ray.bands[1] = layer.index < 8 ? ray.bands[1] : updated;

            if (anyLane(sample.active() && before < 0)) {
                // A ray that starts within a solid meets its cut face.
                const Int first = bandOf(layer, sample.along(-sample.length()).level());
                before = select(before < 0, select(isSolid(first), first - 1, first), before);
            }
            for (Mask crossing;
                 crossing = sample.active() && before != band && !done(ray), anyLane(crossing);) {
                const Int next = before + select(band > before, 1, -1);
                ray = select(crossing,
                             throughSurface(ray, sample, max(before, next), band > before), ray);
                before = select(crossing, next, before);
            }
        });
        return ray;
    }

    /// Finds the edge of `upper` and the band below within a step either way, and draws it.
    LUCIVOX_KERNEL Ray throughSurface(Ray ray, const auto& sample, Int upper, Mask rising) const {
        Real inside = select(rising, sample.length(), -sample.length()), outside = -inside;
        for (int round = 0; round < 7; ++round) {
            const Real middle = .5f * (inside + outside);
            const Mask within = bandOf(sample.layer(), sample.along(middle).level()) >= upper;
            inside = select(within, middle, inside);
            outside = select(within, outside, middle);
        }
        const auto hit = sample.along(inside);
        // With no level given, the colour is that of the matter just behind the surface.
        const bool behind = levels.count == 0 && !sample.isLabel();
        const auto deeper = sample.along(inside + select(rising, 1.5f, -1.5f));
        const Real3 color =
            behind ? select(deeper.level() > hit.level(), deeper.unlit().color, hit.unlit().color)
                   : hit.unlit().color;
        const Real alpha = select(isSolid(upper), 1.f, opacity) * sample.layer().opacity;
        ray.light += hit.lit(color, *this) * (ray.clear * alpha);
        ray.clear *= 1.f - alpha;
        return ray;
    }

    LUCIVOX_KERNEL Color finish(const Ray& ray, const auto& /*view*/) const {
        return {ray.light, 1.f - ray.clear};
    }
    LUCIVOX_KERNEL Mask done(const Ray& ray) const { return ray.clear < 1.f / 300; }

    LUCIVOX_KERNEL bool ignores(const Block& block) const {
        const int band = bandOf(block.layer, block.brightest);
        return band == bandOf(block.layer, block.darkest) &&
               (band == 0 || !(block.hasGaps || isSolid(band)));
    }

    /// What casts shadows.
    LUCIVOX_KERNEL Real obstruction(const auto& sample) const {
        return select(
            isSolid(bandOf(sample.layer(), sample.level())) && sample.layer().opacity > .5f, 10.f,
            0.f);
    }
};

LUCIVOX_PLUGIN(Iso);
