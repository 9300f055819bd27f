#pragma once

#include <lucivox/kernels/mixture.hpp>
#include <lucivox/kernels/random.hpp>

namespace lucivox {

/// The ray through a point of the image, in pixels from its top left corner.
LUCIVOX_KERNEL Line cameraRay(const ImageView& image, Real x, Real y) {
    const Real column = x - .5f * toReal(image.size.x), row = y - .5f * toReal(image.size.y);
    const auto here = [&](const AcrossImage& v) {
        return v.centre + v.perColumn * column + v.perRow * row;
    };
    const Real3 direction = here(image.camera.direction);
    const Real size = length(direction);
    return {here(image.camera.origin), direction * (1.f / size), image.camera.start * size,
            image.camera.end(x)};
}

/// A pixel's ray, and what it can see: one layer, or where `Mixed`, all of them.
template <class Plugin, Variant Kind, bool Mixed>
struct View : Tracing<Plugin> {
    const ImageView& image;
    const LayerView& layer;  ///< the first, where mixed
    Int x, y;                ///< the pixel
    int panel;               ///< in reading order, where the plugin has panels()

    /// Walks the ray, skipping what the plugin ignores, and feeds the samples to `rule.add()`.
    template <class Rule, class Ray>
    LUCIVOX_KERNEL Ray march(const Rule& rule, const Ray& ray) const {
        if constexpr (Mixed) {
            return marchMixture<Plugin>(*this, rule, ray);
        } else {
            return marchLayer<Kind, Plugin>(*this, layer, rule, ray);
        }
    }

    /// The same scene along another ray, in the lanes of `active`.
    LUCIVOX_KERNEL View along(const Line& other, Mask active = true) const {
        return {
            {this->plugin, this->frame, other, this->active && active}, image, layer, x, y, panel};
    }

    /// Where the ray is within the layer and its clipping.
    LUCIVOX_KERNEL Span span() const { return spanThrough<Kind>(layer, this->line); }

    /// The layer at a distance along the ray. Past the span, the edge's values go on.
    LUCIVOX_KERNEL Sample<Plugin, Kind> sampleAt(Real distance) const {
        return {this->plugin,
                this->frame,
                layer,
                this->line,
                noCut,
                {distance, this->frame.step, this->active},
                layer.toTexels(this->line.at(distance)) + layer.texelOrigin};
    }

    /// What a slice shows at a distance along the ray: the colour, less the insides of outlined
    /// labels.
    LUCIVOX_KERNEL Color sectionAt(Real distance) const {
        const auto sample = sampleAt(distance);
        Mask within = takesAnyLayer<Kind> && layer.outline;
        const CameraView& camera = image.camera;
        for (int side = 0; side < 4 && anyLane(within); ++side) {
            const auto pixel = [&](const AcrossImage& v) {
                return side % 2 == 0 ? v.perColumn : v.perRow;
            };
            const Real3 offset = (pixel(camera.origin) + pixel(camera.direction) * distance) *
                                 (image.panels.shrink * (side < 2 ? 1.5f : -1.5f));
            within = within && along({this->line.origin + offset, this->line.direction})
                                       .sampleAt(distance)
                                       .value() == sample.value();
        }
        return select(within, Color{}, sample.color());
    }

    /// Whether a sample's color() is what colormap() makes of its level().
    LUCIVOX_KERNEL bool colorFollowsLevel() const { return colorsFollowLevels<Kind>(layer); }

    /// The transfer function at a level, with its opacity as alpha. NaN is clear.
    LUCIVOX_KERNEL Color colormap(Real level) const {
        const Real raw = (level - layer.level.offset) / layer.level.scale;
        const Matter matter = matterAt(layer.transfer, placeOf<Kind>(layer.transfer, raw));
        return {matter.color * matter.opacity, matter.opacity};
    }

    /// Differs for each pixel and pass.
    LUCIVOX_KERNEL Random random() const { return Random::seeded(x, y, image.pass); }

    Span noCut{};
};

}  // namespace lucivox
