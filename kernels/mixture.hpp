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
    LUCIVOX_KERNEL void forEachLayer(auto visit) const { visitLayers<onGpu>(visit); }

    LUCIVOX_KERNEL Matter unlit() const {
        return mixed([](const auto& sample) { return sample.unlit(); });
    }
    LUCIVOX_KERNEL Matter matter() const {
        return mixed([](const auto& sample) { return sample.matter(); });
    }

private:
    /// With `Shortcut`, simple layers get code of their own, which pays for a visit that fetches
    /// often.
    template <bool Shortcut>
    LUCIVOX_KERNEL void visitLayers(auto visit) const {
        const FrameView& frame = route_.tracing.frame;
        LUCIVOX_ROLLED
        for (int i = 0; i < frame.layerCount; ++i) {
            const Step step{step_.distance, step_.length,
                            step_.active && (route_.wanted & (1 << i)) != 0};
            if (!anyLane(step.active)) continue;
            if (Shortcut && frame.layers[i].simple) {
                visit(route_.template layerSample<Variant::Staged>(i, step));
            } else {
                visit(route_.template layerSample<Variant::Many>(i, step));
            }
        }
    }

    /// Extinctions add, and colours are weighted by extinction.
    LUCIVOX_KERNEL Matter mixed(auto matterOf) const {
        Matter sum;
        visitLayers<false>([&](const auto& sample) {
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

/// What a ray keeps for each layer. The unions leave it unset, as clearing it costs a GPU more than
/// most rays do.
struct LayerStates {
    LUCIVOX_KERNEL LayerStates() {}  // NOLINT(modernize-use-equals-default)

    union {
        Span spans[mostLayers];
    };
    union {
        Track tracks[onGpu ? 1 : mostLayers];  ///< a GPU works one out faster than it loads it
    };
    union {
        Real skippedUntil[mostLayers];  ///< a step of the current piece
    };
};

/// A ray's way through all layers, in pieces that end wherever it enters or leaves one.
template <class Plugin>
struct MixedRoute {
    static constexpr Variant variant = Variant::Many;
    static constexpr bool mixed = true;
    /// A packet samples every layer that any of its rays wants, so it asks at each step.
    template <class Rule>
    static constexpr int run = onGpu ? runOf<Rule>() : 1;

    const Tracing<Plugin>& tracing;
    LayerStates& states;  ///< apart from the rest, which a GPU can then keep in registers
    Real from = 0.f;      ///< where the current piece starts
    Int inside = 0;       ///< a bit for each layer that the piece runs through
    Int wanted = 0;       ///< and for each of those that this run samples

    LUCIVOX_KERNEL Track trackOf(int i) const {
        return {tracing.frame.layers[i], tracing.line, from, tracing.frame.step};
    }

    /// Starts a piece at `start`, and returns its end.
    LUCIVOX_KERNEL Real begin(Real start) {
        from = start;
        inside = 0;
        Real end = huge;
        for (int i = 0; i < tracing.frame.layerCount; ++i) {
            const Span& span = states.spans[i];
            const Mask ahead = span.hit() && from < span.leave,
                       within = ahead && span.enter <= from;
            end = select(ahead, min(end, select(within, span.leave, span.enter)), end);
            inside = inside | select(within, 1 << i, 0);
            states.skippedUntil[i] = 0.f;
            if (!onGpu && anyLane(within)) states.tracks[i] = trackOf(i);
        }
        return end;
    }

    /// A layer is asked again only near the end of its leap, and sampled where a run would pass
    /// that.
    template <class Rule>
    LUCIVOX_KERNEL Advice advise(const Rule& rule, const auto& ray, Real at, Mask active) {
        constexpr float near = run<Rule>;
        Real leap = huge, stride = huge, holds = huge;
        Mask skip = true;
        wanted = 0;
        LUCIVOX_ROLLED
        for (int i = 0; i < tracing.frame.layerCount; ++i) {
            const Mask here = active && (inside & (1 << i)) != 0;
            Real clear = floor(states.skippedUntil[i] - at + 1e-3f);
            if (anyLane(here && clear < near)) {
                const LayerRoute<Plugin, variant> route{tracing, tracing.frame.layers[i],
                                                        states.spans[i], from,
                                                        onGpu ? trackOf(i) : states.tracks[i]};
                const Advice advice = route.advise(rule, ray, at, here);
                clear = select(advice.skip, advice.leap, Real(0.f));
                states.skippedUntil[i] = at + clear;
                const Mask samples = here && !advice.skip;
                stride = select(samples, min(stride, advice.stride), stride);
                holds = select(samples, min(holds, advice.holds), holds);
                skip = skip && !samples;
                wanted = wanted | select(here && clear < near, 1 << i, 0);
            }
            leap = select(here && clear > 0.f, min(leap, clear), leap);
        }
        return {skip, leap, stride, min(holds, leap)};
    }

    LUCIVOX_KERNEL MixedSample<MixedRoute> sample(Real at, Real stride, Mask active) const {
        const float step = tracing.frame.step;
        return {*this, {from + at * step, stride * step, active}};
    }

    template <Variant Kind>
    LUCIVOX_KERNEL Sample<Plugin, Kind> layerSample(int i, const Step& step) const {
        const LayerView& layer = tracing.frame.layers[i];
        return {tracing.plugin,
                tracing.frame,
                layer,
                tracing.line,
                states.spans[i],
                step,
                layer.toTexels(tracing.line.at(step.distance)) + layer.texelOrigin};
    }
};

template <class Plugin, class Rule, class Ray>
LUCIVOX_KERNEL Ray marchMixture(const Tracing<Plugin>& tracing, const Rule& rule, Ray ray) {
    const FrameView& frame = tracing.frame;
    LayerStates states;
    for (int i = 0; i < frame.layerCount; ++i)
        states.spans[i] = spanThrough<Variant::Many>(frame.layers[i], tracing.line);
    MixedRoute<Plugin> route{tracing, states};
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
