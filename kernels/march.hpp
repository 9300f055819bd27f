#pragma once

// The one ray marcher. A "rule" is a plugin, or anything else with its add() and optional hooks.

#include <lucivox/kernels/sample.hpp>
#include <lucivox/kernels/track.hpp>

namespace lucivox {

/// The plugin, which reconstructs and shades samples, and the rays that it is tracing.
template <class Plugin>
struct Tracing {
    const Plugin& plugin;
    const FrameView& frame;
    Line line;
    Mask active;
};

/// Feeds the rule `Count` samples, from step `at` on. All are fetched before any is used, so that
/// their waits for memory overlap. Each lies mid-stride, and the ray's last stride is cut short.
template <int Count, class Rule, class Ray>
LUCIVOX_KERNEL Ray addRun(const Rule& rule, Ray ray, const auto& route, Real at, Real stride,
                          Real end, Mask active, const auto&... fetched) {
    if constexpr (Count > 0) {
        const Real length = min(stride, end - at);
        const auto sample = route.sample(at + .5f * length, length, active);
        const Real next = at + stride;
        return addRun<Count - 1>(rule, ray, route, next, stride, end, active && next < end,
                                 fetched..., sample);
    } else {
        const auto add = [&](const auto& sample) {
            // A ray's end must not depend on how its samples were grouped.
            const Mask counts = sample.active() && unfinished(rule, ray);
            if (anyLane(counts)) ray = select(counts, Ray(rule.add(ray, sample)), ray);
        };
        (add(fetched), ...);
        return ray;
    }
}

/// Walks a route from step `at` to `steps`. Leaps are whole steps, so that skipping moves no
/// sample.
template <class Rule, class Ray, class Route>
LUCIVOX_KERNEL Ray walk(const Rule& rule, Ray ray, Route& route, const FrameView& frame, Real at,
                        Real steps, Mask active) {
    constexpr int run = Route::template run<Rule>;
    // Elsewhere a run's samples are fetched one by one, which keeps the code small.
    constexpr int together = !Route::mixed && (onGpu || !takesAnyLayer<Route::variant>) ? run : 1;
    int taken = 0;
    active = active && at < steps && unfinished(rule, ray);
    while (anyLane(active)) {
        const Advice advice =
            route.advise(rule, ray, at + .5f * min(steps - at, Real(1.f)), active);
        Mask samples = active && !advice.skip;
        // A leap costs far less than a sample, so a few lanes wait for the rest of their packet.
        if (2 * countLanes(samples) < countLanes(active)) samples = false;
        Real advance = select(advice.skip, advice.leap, Real(0.f));
        if (anyLane(samples)) {
            const Real longest = min(advice.holds * (1.f / run), Real(frame.longestStride));
            const Real stride = max(min(advice.stride * slackOf(rule, ray), longest), 1.f);
            Real next = at;
            LUCIVOX_ROLLED
            for (int i = 0; i < run; i += together, next += stride)
                ray = addRun<together>(rule, ray, route, next, stride, steps,
                                       samples && next < steps);
            taken += run * countLanes(samples);
            advance = select(samples, stride * float{run}, advance);
        }
        at = select(active, at + advance, at);
        active = active && at < steps && unfinished(rule, ray);
    }
    if (takesAnyLayer<Route::variant> && frame.tally) addAtomically(frame.tally, taken);
    return ray;
}

/// A ray's way through one layer.
template <class Plugin, Variant Kind>
struct LayerRoute {
    static constexpr Variant variant = Kind;
    static constexpr bool mixed = false;
    template <class Rule>
    static constexpr int run = runOf<Rule>();

    const Tracing<Plugin>& tracing;
    const LayerView& layer;
    const Span& span;
    Real from;  ///< the distance at step 0
    Track track{layer, tracing.line, from, tracing.frame.step};

    LUCIVOX_KERNEL Advice advise(const auto& rule, const auto& ray, Real at, Mask active) const {
        const FrameView& frame = tracing.frame;
        Advice advice = track.advise<Plugin>(frame, layer, rule, ray, at);
        if (!takesAnyLayer<Kind> || !layer.mask || !anyLane(active && !advice.skip)) return advice;
        return heedMask<Plugin>(advice, frame, *layer.mask, tracing.line, from + at * frame.step);
    }

    LUCIVOX_KERNEL Sample<Plugin, Kind> sample(Real at, Real stride, Mask active) const {
        const float step = tracing.frame.step;
        return {tracing.plugin, tracing.frame, layer,
                tracing.line,   span,          {from + at * step, stride * step, active},
                track.texel(at)};
    }
};

template <Variant Kind, class Plugin, class Rule, class Ray>
LUCIVOX_KERNEL Ray marchLayer(const Tracing<Plugin>& tracing, const LayerView& layer,
                              const Rule& rule, const Ray& ray) {
    const Span span = spanThrough<Kind>(layer, tracing.line);
    if (!anyLane(tracing.active && span.hit())) return ray;
    const FrameView& frame = tracing.frame;
    LayerRoute<Plugin, Kind> route{tracing, layer, span, span.enter};
    Real first = 0.f, last = (span.leave - span.enter) / frame.step;
    if (takesAnyLayer<Kind> && (frame.share.x > -huge || frame.share.y < huge)) {
        // Whoever draws the next share rounds alike, so no step is lost or taken twice.
        const Real a = route.track.stepNearestZ(frame.share.x),
                   b = route.track.stepNearestZ(frame.share.y);
        first = max(min(a, b), 0.f);
        last = min(max(a, b), last);
    }
    return walk(rule, ray, route, frame, first, last, tracing.active);
}

}  // namespace lucivox
