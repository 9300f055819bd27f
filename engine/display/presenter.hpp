#pragma once

#include <glm/ext/vector_float3.hpp>

#include <lucivox/display/frame_texture.hpp>
#include <lucivox/render/image.hpp>

namespace lucivox {

/// Pixels of a window, from its top left.
struct PixelRect {
    glm::ivec2 corner{0}, size{0};
};

/// Draws frames into the current context's window. Make one before any FrameTexture.
class Presenter {
public:
    using GlFunction = void (*)();

    /// `find` looks up OpenGL's entry points. Fails on a context older than 3.3.
    explicit Presenter(GlFunction (*find)(const char*));
    ~Presenter();

    /// Starts a picture of the window.
    void clear(glm::ivec2 windowSize, glm::vec3 color);

    /// A frame of the rectangle's size is copied exactly; any other is scaled to its height.
    /// Transparency shows a chequerboard of `squareSize` pixels.
    void draw(const FrameTexture& frame, const PixelRect& place, float squareSize) const;

    /// What has been drawn since clear(), opaque.
    [[nodiscard]] Image capture() const;

    /// Waits until OpenGL has done all that it was given.
    static void finish();

private:
    struct State;

    glm::ivec2 windowSize_{0};
    std::unique_ptr<State> state_;
};

}  // namespace lucivox
