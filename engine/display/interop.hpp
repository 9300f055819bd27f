#pragma once

#include <functional>
#include <memory>

#include <lucivox/texture/texture.hpp>

namespace lucivox {

/// An OpenGL 2D texture, registered so that CUDA kernels can write into it. Every call, and the
/// destructor, needs a current context that has the texture.
class InteropImage {
public:
    /// Fails where the device is not a GPU, or cannot reach the context's memory.
    InteropImage(Device device, unsigned texture);

    /// Lends the texture to CUDA as a surface, and returns when the kernels have ended.
    void write(const std::function<void(const Surface&)>& draw) const;

private:
    Device device_;
    std::shared_ptr<void> resource_;
};

}  // namespace lucivox
