#pragma once

#include <chrono>

#include <lucivox/render/canvas.hpp>
#include <lucivox/render/renderer.hpp>

namespace lucivox {

/// Draws finished frames into the device's memory, and times them by the wall clock.
class FrameTimer {
public:
    /// For scenes of this one's size and number of passes.
    FrameTimer(Renderer& renderer, const Scene& scene)
        : renderer_{renderer},
          passes_{renderer.passCount(scene)},
          canvas_{renderer.device(), scene.size, TexelType::U8, passes_ > 1} {}

    double milliseconds(const Scene& scene) {
        const auto start = std::chrono::steady_clock::now();
        for (int index = 0; index < passes_; ++index)
            renderer_.draw(scene, canvas_.surface,
                           {index, canvas_.sums ? &*canvas_.sums : nullptr});
        renderer_.device().synchronize();
        return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
            .count();
    }

    /// The last frame.
    [[nodiscard]] Image image() const {
        const Int3 size = canvas_.surface.array().size();
        Image image{{size.x, size.y}};
        canvas_.surface.array().download(image.pixels.data());
        return image;
    }

private:
    Renderer& renderer_;
    int passes_;
    Canvas canvas_;
};

}  // namespace lucivox
