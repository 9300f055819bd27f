#pragma once

// Several layers, on grids of their own, marched together.

#include <lucivox/kernels/march.hpp>

namespace lucivox {

/// All the layers at one point of a ray.
template <class Route>
class MixedSample {
public:
    LUCIVOX_KERNEL MixedSample(const Route& route, const Step& step) : route_{route}, step_{step} {}

    LUCIVOX_KERNEL Mask active() const { return step_.active; }
    LUCIVOX_KERNEL Real length() const { return step_.length; }
    LUCIVOX_KERNEL Real distance() const { return step_.distance; }
    LUCIVOX_KERNEL Real3 position() const { return route_.tracing.line.at(step_.distance); }
    LUCIVOX_KERNEL const Real3& direction() const { return route_.tracing.line.direction; }

    /// Calls `visit` with a Sample of each layer that is here. Heed each one's active().
    LUCIVOX_KERNEL void forEachLayer(auto visit) const {
        for (int i = 0; i < route_.tracing.frame.layerCount; ++i) {
            const Mask here = step_.active && (route_.wanted & (1 << i)) != 0;
            if (anyLane(here)) visit(route_.layerSample(i, {step_.distance, step_.length, here}));
        }
    }

    LUCIVOX_KERNEL Matter unlit() const {
        return mixed([](const auto& sample) { return sample.unlit(); });
    }
    LUCIVOX_KERNEL Matter matter() const {
        return mixed([](const auto& sample) { return sample.matter(); });
    }

private:
    /// Extinctions add, and colours are weighted by extinction.
    LUCIVOX_KERNEL Matter mixed(auto matterOf) const {
        Matter sum;
        forEachLayer([&](const auto& sample) {
            const Matter part = select(sample.active(), matterOf(sample), Matter{});
            sum.color += part.color * part.extinction;
            sum.extinction += part.extinction;
            sum.opacity += part.opacity * (1.f - sum.opacity);
        });
        sum.color *= 1.f / (sum.extinction + 1e-30f);
        return sum;
    }

    const Route& route_;
    Step step_;
};

/// A ray's way through all layers, in pieces that end wherever it enters or leaves one.
template <class Plugin>
struct MixedRoute {
    static constexpr Variant variant = Variant::Many;
    static constexpr bool mixed = true;

    const Tracing<Plugin>& tracing;
    // The unions leave these unset. Clearing all of them costs a GPU more than most rays do.
    union {
        Span spans[mostLayers];
    };
    union {
        Track tracks[mostLayers];
    };
    Real from = 0.f;  ///< where the current piece starts
    Int inside = 0;   ///< a bit for each layer that the piece runs through
    Int wanted = 0;   ///< and for each of those that is not skipped at this step

    LUCIVOX_KERNEL explicit MixedRoute(const Tracing<Plugin>& rays) : tracing{rays} {
        for (int i = 0; i < tracing.frame.layerCount; ++i)
            spans[i] = spanThrough<Variant::Many>(tracing.frame.layers[i], tracing.line);
    }

    /// Starts a piece at `start`, and returns its end.
    LUCIVOX_KERNEL Real begin(Real start) {
        const FrameView& frame = tracing.frame;
        from = start;
        inside = 0;
        Real end = huge;
        for (int i = 0; i < frame.layerCount; ++i) {
            const Span& span = spans[i];
            const Mask ahead = span.hit() && from < span.leave,
                       within = ahead && span.enter <= from;
            end = select(ahead, min(end, select(within, span.leave, span.enter)), end);
            inside = inside | select(within, 1 << i, 0);
            if (anyLane(within)) tracks[i] = {frame.layers[i], tracing.line, from, frame.step};
        }
        return end;
    }

    LUCIVOX_KERNEL Advice advise(const auto& rule, const auto& ray, Real at, Mask active) {
        const FrameView& frame = tracing.frame;
        Real leap = huge, stride = huge, holds = huge;
        wanted = 0;
        for (int i = 0; i < frame.layerCount; ++i) {
            const Mask here = active && (inside & (1 << i)) != 0;
            if (!anyLane(here)) continue;
            const Advice advice =
                tracks[i].template advise<Plugin>(frame, frame.layers[i], rule, ray, at);
            const Mask samples = here && !advice.skip;
            leap = select(here && advice.skip, min(leap, advice.leap), leap);
            stride = select(samples, min(stride, advice.stride), stride);
            holds = select(samples, min(holds, advice.holds), holds);
            wanted = wanted | select(samples, 1 << i, 0);
        }
        return {wanted == 0, leap, stride, min(holds, leap)};
    }

    LUCIVOX_KERNEL MixedSample<MixedRoute> sample(Real at, Real stride, Mask active) const {
        const float step = tracing.frame.step;
        return {*this, {from + at * step, stride * step, active}};
    }

    LUCIVOX_KERNEL Sample<Plugin, Variant::Many> layerSample(int i, const Step& step) const {
        const FrameView& frame = tracing.frame;
        const LayerView& layer = frame.layers[i];
        return {tracing.plugin,
                frame,
                layer,
                tracing.line,
                spans[i],
                step,
                layer.toTexels(tracing.line.at(step.distance)) + layer.texelOrigin};
    }
};

template <class Plugin, class Rule, class Ray>
LUCIVOX_KERNEL Ray marchMixture(const Tracing<Plugin>& tracing, const Rule& rule, Ray ray) {
    const FrameView& frame = tracing.frame;
    MixedRoute<Plugin> route{tracing};
    for (Real from = -huge;;) {
        const Real to = route.begin(from);
        const Mask active = tracing.active && to < huge && unfinished(rule, ray);
        if (!anyLane(active)) return ray;
        ray = walk(rule, ray, route, frame, 0.f, (to - from) / frame.step,
                   active && route.inside != 0);
        from = to;
    }
}

}  // namespace lucivox
