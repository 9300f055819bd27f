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

/// Walks a route from step 0 to `steps`. A stride's sample lies at its middle, and the last one is
/// cut short. Leaps are whole steps, so that skipping moves no sample.
template <class Rule, class Ray, class Route>
LUCIVOX_KERNEL Ray walk(const Rule& rule, Ray ray, Route& route, const FrameView& frame, Real steps,
                        Mask active) {
    const float stepsPerCode = 1 / (strideCodesPerVoxel * frame.step);
    Real at = 0.f, slack = stepsPerCode;
    active = active && at < steps && unfinished(rule, ray);
    while (anyLane(active)) {
        const Real left = steps - at;
        const Advice advice =
            route.advise(rule, ray, at + .5f * min(left, Real(1.f)), slack, active);
        const Mask leaps = active && advice.skip;
        if (anyLane(leaps)) {
            // A leap costs far less than a sample, so a packet's lanes sample together.
            at = select(leaps, at + advice.steps, at);
            active = active && at < steps;
            continue;
        }
        const Real stride = min(clamp(advice.steps, 1.f, frame.longestStride), left);
        ray = select(active, Ray(rule.add(ray, route.sample(at + .5f * stride, stride, active))),
                     ray);
        if constexpr (requires { rule.slack(ray); }) slack = stepsPerCode * rule.slack(ray);
        at = select(active, at + stride, at);
        active = active && stride < left && unfinished(rule, ray);
    }
    return ray;
}

/// A ray's way through one layer.
template <class Plugin, Variant Kind>
struct LayerRoute {
    const Tracing<Plugin>& tracing;
    const LayerView& layer;
    Span span;
    Track track;

    LUCIVOX_KERNEL Advice advise(const auto& rule, const auto& ray, Real at, Real slack,
                                 Mask active) const {
        return track.advise<Plugin>(layer, rule, ray, at, slack, active);
    }

    LUCIVOX_KERNEL Sample<Plugin, Kind> sample(Real at, Real stride, Mask active) const {
        const float step = tracing.frame.step;
        return {tracing.plugin, tracing.frame, layer,
                tracing.line,   span,          {span.enter + at * step, stride * step, active},
                track.texel(at)};
    }
};

template <Variant Kind, class Plugin, class Rule, class Ray>
LUCIVOX_KERNEL Ray marchLayer(const Tracing<Plugin>& tracing, const LayerView& layer,
                              const Rule& rule, const Ray& ray) {
    const Span span = spanThrough<Kind>(layer, tracing.line);
    if (!anyLane(tracing.active && span.hit())) return ray;
    const FrameView& frame = tracing.frame;
    LayerRoute<Plugin, Kind> route{
        tracing, layer, span, {layer, tracing.line, span.enter, frame.step}};
    return walk(rule, ray, route, frame, (span.leave - span.enter) / frame.step, tracing.active);
}

}  // namespace lucivox
