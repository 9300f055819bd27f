#include <lucivox/render/panel_layers.hpp>

#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

constexpr int mostPanels = 64, mostFineness = 4, widestLayer = 32768;

/// The panel that holds a pixel's centre, along an axis.
int panelAt(int pixel, int panels, int pixels) {
    return std::min((2 * pixel + 1) * panels / (2 * pixels), panels - 1);
}

/// Interpolated samples two voxels apart still take in every voxel.
int finenessFor(const ImageView& image, int widest) {
    const Float3 pixel = image.camera.origin.perColumn;
    const float voxels = std::sqrt(dot(pixel, pixel)) * image.panels.shrink;
    return static_cast<int>(
        std::clamp<float>(std::ceil(voxels / 2), 1, std::min(mostFineness, widestLayer / widest)));
}

}  // namespace

PanelLayers::PanelLayers(Device device, Int2 count) : device_{std::move(device)}, count_{count} {
    if (shrink() > mostPanels)
        fail("the plugin has {}x{} panels, but the limit is {} each way", count.x, count.y,
             mostPanels);
}

void PanelLayers::reserve(Int3 size) {
    const Int3 held = surface_ ? surface_->array().size() : Int3{};
    if (held.x >= size.x && held.y >= size.y && held.z >= size.z) return;
    surface_.emplace(
        Array{device_,
              ArrayDesc::layered2D({size.x, size.y}, size.z, {TexelType::F32, 4}).withLoadStore()});
    texture_.emplace(surface_->array());
}

void PanelLayers::draw(ImageView image, Int2 size,
                       const std::function<void(const ImageView&, Int3)>& launch) {
    PanelsView& panels = image.panels;
    const int left = image.corner.x + image.first.x, end = image.first.y + size.y;
    panels = {.count = count_,
              .shrink = static_cast<float>(shrink()),
              .first = {panelAt(left, count_.x, image.size.x)},
              .endColumn = image.first.x + size.x};
    const int layers = panelAt(left + size.x - 1, count_.x, image.size.x) + 1 - panels.first.x;
    const int widest = (image.size.x - 1) / count_.x + 1,
              tallest = (image.size.y - 1) / count_.y + 1;
    const int fineness = panels.fineness = finenessFor(image, widest);

    // A GPU wants few launches, and a CPU its cache.
    const int texels = device_.backend() == Backend::Cuda ? 1 << 21 : 1 << 16;
    const int mostRows =
        std::clamp(texels / (widest * count_.x * fineness * fineness), 1, std::min(tallest, 1024));
    reserve({widest * fineness, mostRows * fineness, count_.x});
    panels.surface = surface_->view();
    panels.layers = texture_->view();

    for (int rows = 0; image.first.y < end; image.first.y += rows) {
        const int top = image.corner.y + image.first.y;
        if (top >= image.size.y) break;
        panels.first.y = panelAt(top, count_.y, image.size.y);
        rows = std::min({mostRows, end - image.first.y,
                         panelStart(panels.first.y + 1, count_.y, image.size.y) - top});
        const int width = std::min(widest, size.x);
        panels.drawn = false;
        launch(image, {width * fineness, rows * fineness, layers});
        panels.drawn = true;
        launch(image, {width, rows, layers});
    }
}

}  // namespace lucivox
