#pragma once

#include <lucivox/kernels/hooks.hpp>
#include <lucivox/kernels/pages.hpp>
#include <lucivox/kernels/shading.hpp>
#include <lucivox/kernels/span.hpp>
#include <lucivox/kernels/texture/interpolation.hpp>
#include <lucivox/kernels/transfer.hpp>
#include <lucivox/kernels/voxel_fetch.hpp>

namespace lucivox {

LUCIVOX_KERNEL Real notANumber() { return bitCast<float>(0x7fc00000); }

/// Of the voxel that holds a point.
LUCIVOX_KERNEL Real3 centreOf(const Real3& texel) {
    return perAxis([](Real x) { return floor(x) + .5f; }, texel);
}

/// A layer's voxels, for a plugin that reconstructs values in its own way.
struct VoxelField {
    const LayerView& layer;
    Mask active;

    /// At texel coordinates, where voxel i's centre is i + 0.5. The unit is the texture's own.
    LUCIVOX_KERNEL Real linear(const Real3& at) const {
        return fetchValue(layer.voxels, locate(layer, at, active));
    }
    LUCIVOX_KERNEL Real nearest(const Real3& at) const { return linear(centreOf(at)); }
    /// A cubic B-spline: smoother than linear, and a little blurred.
    LUCIVOX_KERNEL Real cubic(const Real3& at) const {
        return detail::sampleTaps(layer.voxels, at, detail::CubicTaps{},
                                  [&](const Real3& tap) { return linear(tap); });
    }
};

/// The matter of a layer of any kind. `held` is from locate().
LUCIVOX_SHARED Matter anyMatter(const LayerView& layer, Real raw, const Real3& held) {
    Matter matter = matterAt(layer.transfer, placeOf<Variant::Single>(layer.transfer, raw));
    if (layer.hasColors) {
        const Real4 color = fetchColor(layer.colors, held);
        matter.color = {color.x, color.y, color.z};
    }
    return matter;
}

LUCIVOX_SHARED Mask withinMask(const LayerView& mask, const Real3& position, Mask active) {
    const Real3 at = mask.toTexels(position) + mask.texelOrigin;
    const Mask inside = smallest(at) >= 0.f && smallest(mask.size - at) >= 0.f;
    const Real raw = VoxelField{mask, active && inside}.nearest(at);
    return inside &&
           matterAt(mask.transfer, placeOf<Variant::Plain>(mask.transfer, raw)).opacity > 0.f;
}

/// Whether a layer's colours are what a view's colormap() makes of its levels.
template <Variant Kind>
LUCIVOX_KERNEL bool colorsFollowLevels(const LayerView& layer) {
    return !takesAnyLayer<Kind> ||
           !(layer.holdsLabels || layer.hasColors || layer.gradientOpacity.scale != 0);
}

/// Where a sample is taken.
struct Step {
    Real distance = 0.f;  ///< along the ray, in voxels
    Real length = 0.f;    ///< of the piece of the ray that it stands for, in voxels
    Mask active;
};

/// One layer at one point of a ray. Lengths are in voxels: the scene's smallest spacing.
template <class Plugin, Variant Kind>
class Sample {
public:
    LUCIVOX_KERNEL Sample(const Plugin& plugin, const FrameView& frame, const LayerView& layer,
                          const Line& line, const Span& span, const Step& step, const Real3& texel)
        : plugin_{plugin},
          frame_{frame},
          layer_{layer},
          line_{line},
          span_{span},
          step_{step},
          texel_{texel},
          raw_{fetch()} {}

    LUCIVOX_KERNEL const LayerView& layer() const { return layer_; }
    /// Clear in lanes whose result is thrown away; test it before costly work.
    LUCIVOX_KERNEL Mask active() const { return step_.active; }
    LUCIVOX_KERNEL Real length() const { return step_.length; }
    LUCIVOX_KERNEL Real distance() const { return step_.distance; }
    LUCIVOX_KERNEL Real3 position() const { return line_.at(step_.distance); }
    LUCIVOX_KERNEL const Real3& direction() const { return line_.direction; }
    LUCIVOX_KERNEL const Real3& texel() const { return texel_; }
    LUCIVOX_KERNEL bool isLabel() const { return extras && layer_.holdsLabels; }

    /// Whether color() is what the view's colormap() makes of level().
    LUCIVOX_KERNEL bool colorFollowsLevel() const { return colorsFollowLevels<Kind>(layer_); }

    /// In the data's units, or a label's id. NaN where there is no value.
    LUCIVOX_KERNEL Real value() const {
        if (isLabel())
            return lookUp(layer_.labelIds, toInt(placeOf<Variant::Plain>(layer_.transfer, raw_))) +
                   raw_ * 0.f;
        return layer_.value(raw_);
    }

    /// The value, as 0 and 1 at the transfer function's ends. A visible label is 1, a hidden one
    /// NaN.
    LUCIVOX_KERNEL Real level() const {
        if (isLabel()) return select(unlit().opacity > 0.f, Real(1.f), notANumber());
        return layer_.level(raw_);
    }

    /// The level, kept from 0 to 1. It is 0 where there is no value.
    LUCIVOX_KERNEL Real brightness() const { return saturate(level()); }

    /// What the transfer function gives here.
    LUCIVOX_KERNEL Matter unlit() const {
        Matter matter =
            extras ? anyMatter(layer_, raw_, held_) : matterAt(layer_.transfer, place());
        if (extras && layer_.gradientOpacity.scale != 0 &&
            anyLane(active() && matter.opacity + matter.extinction > 0.f)) {
            const Real share = saturate(layer_.gradientOpacity(lucivox::length(relief())));
            matter.opacity *= share;
            matter.extinction *= share;
        }
        return matter;
    }

    /// As unlit(), and then coloured by the plugin's shade(), where it has one.
    LUCIVOX_KERNEL Matter matter() const {
        Matter matter = unlit();
        if constexpr (requires { plugin_.shade(matter.color, *this); }) {
            Sample shown = *this;
            shown.step_.active = active() && matter.extinction > 0.f;
            if (anyLane(shown.active())) matter.color = plugin_.shade(matter.color, shown);
        }
        return matter;
    }

    /// The transfer function's colour, with its opacity as alpha.
    LUCIVOX_KERNEL Color color() const {
        const Matter matter = unlit();
        return {matter.color * matter.opacity, matter.opacity};
    }

    /// In data units per world length, along the world's axes.
    LUCIVOX_KERNEL Real3 gradient() const { return relief() * layer_.slopeScale; }

    /// The unit normal of the surface through this point, on the viewer's side; or zero.
    LUCIVOX_KERNEL Real3 normal() const {
        const Real3 across = surface();
        const Real scale = toNormal(across);
        return select(abs(scale) > 0.f, across * scale, Real3{});
    }

    /// From 0, where that surface is seen edge on or there is none, to 1.
    LUCIVOX_KERNEL Real facing() const { return facingOf(surface()); }

    /// `color` under the scene's lights, with their shadows.
    LUCIVOX_KERNEL Real3 lit(const Real3& color, const Phong& phong = {}) const {
        const LightingView& lighting = frame_.lighting;
        const Real3 across = surface();
        const Real cosine = facingOf(across);
        constexpr bool known = Kind == Variant::Shadowed;
        if (Kind == Variant::Plain || (!known && lighting.lightCount == 0 && !lighting.hasShade))
            return color * phong.ambient + phong.reflect(color, cosine, cosine);
        return underLights<known>(lighting, phong, color, line_, distance(), across,
                                  toNormal(across), cosine);
    }

    /// The same layer, `offset` voxels further along the ray.
    LUCIVOX_KERNEL Sample along(Real offset) const {
        return {plugin_,
                frame_,
                layer_,
                line_,
                span_,
                {step_.distance + offset, step_.length, step_.active},
                texel_ + layer_.toTexels(direction()) * offset};
    }

    /// Whether this step is the ray's first in the layer.
    LUCIVOX_KERNEL Mask entering() const { return depth() < 1e-3f; }

    /// Calls `visit` with a Sample of each layer that is here.
    LUCIVOX_KERNEL void forEachLayer(auto visit) const { visit(*this); }

private:
    static constexpr bool extras = takesAnyLayer<Kind>;
    /// A volume in bricks has no gradient cache.
    static constexpr bool mayHaveCache = onGpu && Kind != Variant::Paged;

    LUCIVOX_KERNEL Real place() const { return placeOf<Kind>(layer_.transfer, raw_); }
    LUCIVOX_KERNEL Real depth() const { return step_.distance - .5f * step_.length - span_.enter; }

    /// Whether one fetch gives both the value and the gradient.
    LUCIVOX_KERNEL bool packed() const {
        return mayHaveCache && lookOf<Plugin>() == Look::Matter && !reconstructs<Plugin> &&
               layer_.cache == GradientCache::WithValues;
    }

    LUCIVOX_KERNEL Real fetch() {
        Real raw;
        if (packed()) {
            held_ = texel_;
            const Real4 both =
                sampleTexture<Float4>(layer_.gradients, texel_ + float{gradientMargin});
            relief_ = {both.x, both.y, both.z};
            raw = layer_.unpack(both.w);
        } else {
            held_ = locate<Kind>(layer_, texel_, active());
            if (isLabel()) {
                raw = VoxelField{layer_, active()}.nearest(texel_);
            } else if constexpr (reconstructs<Plugin>) {
                raw = plugin_.reconstruct(VoxelField{layer_, active()}, texel_);
            } else {
                raw = fetchValue(layer_.voxels, held_);
            }
        }
        if (extras && layer_.mask)
            raw = select(withinMask(*layer_.mask, position(), active()), raw, notANumber());
        return raw * 0.f + raw;  // infinities become NaN
    }

    /// The gradient in scene space, at a scale that is safe to square.
    LUCIVOX_KERNEL Real3 relief() const {
#ifdef __CUDACC__
        if (packed()) return relief_;
        if (mayHaveCache && layer_.cache != GradientCache::None) {
            const Real4 cached =
                sampleTexture<Float4>(layer_.gradients, texel_ + float{gradientMargin});
            return {cached.x, cached.y, cached.z};
        }
#endif
        return layer_.toTexels.transposed(fetchDifferences(layer_.relief, held_, active()) *
                                          layer_.reliefScale);
    }

    /// Along the normal. Just behind a cut, the surface is the cutting plane.
    LUCIVOX_KERNEL Real3 surface() const {
        const Real3 across = relief();
        if (!takesClipping<Kind> || layer_.planeCount == 0) return across;
        const Real slant = abs(dot(span_.cut, direction()));
        return select(slant > 0.f && depth() * slant < 3.f, span_.cut, across);
    }

    /// The factor that makes it the unit normal on the viewer's side.
    LUCIVOX_KERNEL Real toNormal(const Real3& across) const {
        const Real scale = rsqrt(dot(across, across) + 1e-30f);
        return select(dot(across, direction()) > 0.f, -scale, scale);
    }

    LUCIVOX_KERNEL Real facingOf(const Real3& across) const {
        return saturate(abs(dot(across, direction())) * rsqrt(dot(across, across) + 1e-30f));
    }

    const Plugin& plugin_;
    const FrameView& frame_;
    const LayerView& layer_;
    const Line& line_;
    const Span& span_;
    Step step_;
    Real3 texel_;
    Real3 held_;    ///< where the textures hold that texel
    Real3 relief_;  ///< where it came with the value
    Real raw_;
};

}  // namespace lucivox
