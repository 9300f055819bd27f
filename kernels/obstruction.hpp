#pragma once

#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/sample.hpp>
#include <lucivox/kernels/surface.hpp>

namespace lucivox {

/// Fills one cell of the coarse grid that shadows and occlusion are traced in, with its optical
/// depth over `deepestCell`. Clipped and masked matter is left out.
template <class Plugin>
LUCIVOX_KERNEL void measureObstruction(const Plugin& plugin, const ObstructArguments& job,
                                       GridLanes at) {
    const FrameView& frame = job.frame;
    const Real3 corner{toReal(at.x), toReal(at.y), toReal(at.z)};
    const float cell = 1 / frame.lighting.shadeScale;
    Real clear = 0.f;
    for (int point = 0; point < 8; ++point) {
        const Float3 within =
            convert<float>(Int3{point & 1, point >> 1 & 1, point >> 2}) * .5f + .25f;
        const Line line{
            (corner + within - frame.lighting.shadeOrigin) * cell, {0.f, 0.f, 1.f}, -.1f, .1f};
        Real extinction = 0.f;
        for (int i = 0; i < frame.layerCount; ++i) {
            const LayerView& layer = frame.layers[i];
            const Span span = spanThrough<Variant::Many>(layer, line);
            if (!anyLane(span.hit())) continue;
            const Sample<Plugin, Variant::Many> sample{
                plugin,
                frame,
                layer,
                line,
                span,
                {0.f, cell, span.hit()},
                layer.toTexels(line.origin) + layer.texelOrigin};
            extinction += select(span.hit(), obstructionOf(plugin, sample), Real(0.f));
        }
        clear += exp(-extinction * cell) * (1.f / 8);
    }
    const Real depth = saturate(log(max(clear, 1e-9f)) * (-1 / deepestCell));
    storeTexel<short>(job.target, Vec3<Int>{at.x, at.y, at.z}, toInt(depth * 65535.f + .5f),
                      at.inside);
}

}  // namespace lucivox
