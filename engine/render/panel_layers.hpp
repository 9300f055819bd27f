#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include <lucivox/kernels/frame.hpp>
#include <lucivox/texture/texture.hpp>

namespace lucivox {

/// The layered texture through which a plugin's panels reach the image; see kernels/panels.hpp.
/// It holds a few rows of them at a time, so an image's size costs no memory.
class PanelLayers {
public:
    /// `count` is across and down.
    PanelLayers(Device device, Int2 count);

    /// Each panel shows the whole view, so many times smaller.
    [[nodiscard]] int shrink() const { return std::max(count_.x, count_.y); }

    /// Calls `launch(image, grid)` until `size` pixels, from `image.first` on, are drawn.
    void draw(ImageView image, Int2 size,
              const std::function<void(const ImageView&, Int3)>& launch);

private:
    void reserve(Int3 size);

    Device device_;
    Int2 count_;
    std::optional<Surface> surface_;
    std::optional<Texture> texture_;
};

}  // namespace lucivox
