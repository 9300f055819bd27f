#pragma once

// A plugin with panels() draws a grid of small images. Each is traced into a layer of a layered
// texture, more finely than the pixels where those would miss voxels, and then laid out from there.

#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/frame.hpp>
#include <lucivox/kernels/transfer.hpp>
#include <lucivox/kernels/voxel_fetch.hpp>

namespace lucivox {

/// The panel in one layer, and the part of it that a launch takes.
struct Panel {
    int index;                   ///< in reading order
    Float2 centre;               ///< in the image
    int firstColumn, endColumn;  ///< of the surface

    LUCIVOX_KERNEL Panel(const ImageView& image, int layer) {
        const PanelsView& panels = image.panels;
        const int column = panels.first.x + layer;
        const auto start = [&](int panel) {
            return panelStart(panel, panels.count.x, image.size.x) - image.corner.x;
        };
        index = panels.first.y * panels.count.x + column;
        centre = {(toReal(column) + .5f) * toReal(image.size.x) / toReal(panels.count.x),
                  (toReal(panels.first.y) + .5f) * toReal(image.size.y) / toReal(panels.count.y)};
        firstColumn = max(start(column), image.first.x);
        endColumn = min(start(column + 1), panels.endColumn);
    }

    /// The point of the camera's whole view that a texel shows, in pixels.
    LUCIVOX_KERNEL Real2 pointOf(const ImageView& image, const GridLanes& texel) const {
        const PanelsView& panels = image.panels;
        const auto along = [&](Int at, float jitter, int first, float middle, int size) {
            const Real within = (toReal(at) + (.5f + jitter)) / toReal(panels.fineness);
            return (within + (toReal(first) - middle)) * panels.shrink + .5f * toReal(size);
        };
        return {
            along(texel.x, image.jitter.x, firstColumn + image.corner.x, centre.x, image.size.x),
            along(texel.y, image.jitter.y, image.first.y + image.corner.y, centre.y, image.size.y)};
    }
};

/// The mean of the texels in a pixel of a layer.
LUCIVOX_SHARED Color panelPixel(const PanelsView& panels, Int x, Int y, int layer, Mask active) {
    const int side = panels.fineness;
    x = select(active, x * side, Int(0));
    y = select(active, y * side, Int(0));
    Color sum;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column) {
            const Real4 texel = fetchFromLayer(panels.layers, x + column, y + row, layer);
            sum = {sum.rgb + Real3{texel.x, texel.y, texel.z}, sum.alpha + texel.w};
        }
    const float share = 1 / toReal(side * side);
    return {sum.rgb * share, sum.alpha * share};
}

}  // namespace lucivox
