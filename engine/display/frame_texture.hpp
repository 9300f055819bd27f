#pragma once

#include <functional>
#include <glm/ext/vector_int2.hpp>
#include <memory>
#include <string>
#include <vector>

#include <lucivox/texture/texture.hpp>

namespace lucivox {

/// How a kernel's pixels reach OpenGL.
enum class DisplayPath {
    Interop,  ///< written straight into the texture by CUDA
    Upload,   ///< copied through host memory
};
inline std::vector<std::string> choices(DisplayPath) { return {"interop", "upload"}; }

/// Why the device cannot write into the current context's textures; empty where it can.
[[nodiscard]] std::string whyNoInterop(const Device& device);

/// An RGBA8 OpenGL texture that kernels draw into. Row 0 is the top. One thread makes, fills and
/// destroys it; between publish() and the next write(), a context that shares it may read it.
class FrameTexture {
public:
    FrameTexture(const Device& device, glm::ivec2 size, DisplayPath path);
    ~FrameTexture();

    /// Runs kernels on its surface, and waits for them. Pixels that they leave alone are kept.
    void write(const std::function<void(const Surface&)>& draw);

    /// Makes what was written visible to every sharing context.
    void publish();

    /// Binds it to GL_TEXTURE_2D for `draw`. The next write() waits for those commands.
    void read(const std::function<void()>& draw) const;

    [[nodiscard]] glm::ivec2 size() const { return size_; }

private:
    struct State;

    glm::ivec2 size_;
    std::unique_ptr<State> state_;
};

}  // namespace lucivox
