#pragma once

// From a plugin's colour for one ray to a pixel of the image.

#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/panels.hpp>
#include <lucivox/kernels/surface.hpp>
#include <lucivox/kernels/view.hpp>

namespace lucivox {

template <class Plugin, Variant Kind, bool Mixed>
LUCIVOX_KERNEL Color traceView(const View<Plugin, Kind, Mixed>& view) {
    const Plugin& plugin = view.plugin;
    if constexpr (isWalked<Plugin>) {
        const auto ray = view.march(plugin, typename Plugin::Ray{});
        if constexpr (lookOf<Plugin>() == Look::Matter) {
            return plugin.finish(ray, view);
        } else {
            const Mask hit = view.span().hit();
            return anyLane(hit) ? select(hit, Color(plugin.finish(ray, view)), Color{}) : Color{};
        }
    } else {
        return plugin.trace(view);
    }
}

template <Variant Kind, class Plugin>
LUCIVOX_KERNEL Color traceLayers(const Tracing<Plugin>& tracing, const ImageView& image, Int x,
                                 Int y, int panel) {
    const FrameView& frame = tracing.frame;
    constexpr bool several = Kind == Variant::Many;
    if constexpr (!several || lookOf<Plugin>() == Look::Matter) {
        return traceView(View<Plugin, Kind, several>{tracing, image, frame.first, x, y, panel});
    } else {
        // Channels add, whatever their order; labels lie on top of them.
        Color channels, labels;
        for (int i = 0; i < frame.layerCount; ++i) {
            const LayerView& layer = frame.layers[i];
            const Color color =
                isWalked<Plugin> && layer.simple && !frame.tally
                    ? traceView(
                          View<Plugin, Variant::Staged, false>{tracing, image, layer, x, y, panel})
                    : traceView(View<Plugin, Kind, false>{tracing, image, layer, x, y, panel});
            if (layer.holdsLabels) {
                labels = over(color, labels);
            } else {
                channels = {channels.rgb + color.rgb, over(color, channels).alpha};
            }
        }
        return over(labels, channels);
    }
}

/// Adds this pass to the sums, and returns the mean of the passes so far.
LUCIVOX_SHARED Color accumulate(const ImageView& image, const GridLanes& at, Color color) {
    for (int lane = 0; lane < laneCount; ++lane) {
        if (!laneOf(at.inside, lane)) continue;
        Float4& sum = image.sums[static_cast<long long>(laneOf(at.y, lane)) * image.sumPitch +
                                 laneOf(at.x, lane)];
        const auto add = [&](float& total, Real& part) {
            total = (image.pass == 0 ? 0 : total) + laneOf(part, lane);
            setLane(part, lane, total / toReal(image.pass + 1));
        };
        add(sum.x, color.rgb.x);
        add(sum.y, color.rgb.y);
        add(sum.z, color.rgb.z);
        add(sum.w, color.alpha);
    }
    return color;
}

/// Over the background, with straight alpha. A highlight that outshines its alpha raises it.
LUCIVOX_SHARED void display(const ImageView& image, const GridLanes& at, const Color& color) {
    const Float4 background = image.background;
    const Color whole = over(color, {{background.x, background.y, background.z}, background.w});
    const Real alpha = saturate(max(largest(whole.rgb), saturate(whole.alpha)));
    const Real3 rgb = whole.rgb * (1.f / max(alpha, 1e-20f));
    storeColor<Boundary::Zero>(image.target, Vec2{at.x, at.y},
                               Real4{saturate(rgb.x), saturate(rgb.y), saturate(rgb.z), alpha},
                               at.inside);
}

/// `at` is in the surface.
template <class Plugin>
LUCIVOX_KERNEL void finishPixel(const Plugin& plugin, const ImageView& image, const GridLanes& at,
                                Color color) {
    if (image.sums) color = accumulate(image, at, color);
    if constexpr (requires { plugin.develop(color); }) color = plugin.develop(color);
    display(image, at, color);
}

/// Traces a texel of a panel's layer, or once those are drawn, lays a pixel out.
template <Variant Kind, class Plugin>
LUCIVOX_KERNEL void renderPanel(const Plugin& plugin, const RenderArguments& job,
                                const GridLanes& at) {
    const ImageView& image = job.image;
    const PanelsView& panels = image.panels;
    const Panel panel{image, at.z};
    const int fineness = panels.drawn ? 1 : panels.fineness;
    const Mask inside = at.inside && at.x < (panel.endColumn - panel.firstColumn) * fineness;
    if (!anyLane(inside)) return;
    if (panels.drawn)
        return finishPixel(plugin, image,
                           {at.x + panel.firstColumn, at.y + image.first.y, 0, inside},
                           panelPixel(panels, at.x, at.y, at.z, inside));

    const Real2 point = panel.pointOf(image, at);
    const Color color = traceLayers<Kind>(
        Tracing<Plugin>{plugin, job.frame, cameraRay(image, point.x, point.y), inside}, image,
        at.x + (panel.firstColumn + image.corner.x) * fineness,
        at.y + (image.first.y + image.corner.y) * fineness, panel.index);
    storeTexel<Float4>(panels.surface, inLayer(Vec2{at.x, at.y}, at.z),
                       Real4{color.rgb.x, color.rgb.y, color.rgb.z, color.alpha}, inside);
}

template <Variant Kind, class Plugin>
LUCIVOX_KERNEL void renderPixel(const Plugin& plugin, const RenderArguments& job, GridLanes at) {
    const ImageView& image = job.image;
    at = at.movedBy({image.first.x, image.first.y, 0});
    const Int x = at.x + image.corner.x, y = at.y + image.corner.y;
    const Line line =
        cameraRay(image, toReal(x) + (.5f + image.jitter.x), toReal(y) + (.5f + image.jitter.y));
    finishPixel(
        plugin, image, at,
        traceLayers<Kind>(Tracing<Plugin>{plugin, job.frame, line, at.inside}, image, x, y, 0));
}

}  // namespace lucivox
