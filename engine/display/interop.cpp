#include <lucivox/display/interop.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/display/gl_handles.hpp>

#ifdef LUCIVOX_HAS_CUDA
#include <cuda_gl_interop.h>

#include <lucivox/cuda/api.hpp>
#endif

namespace lucivox {

InteropImage::InteropImage(Device device, [[maybe_unused]] unsigned texture)
    : device_{std::move(device)} {
    if (device_.backend() != Backend::Cuda) fail("frames are drawn on the CPU");
#ifdef LUCIVOX_HAS_CUDA
    // This library has a copy of the CUDA runtime, with a current device of its own.
    checkCuda(cudaSetDevice(device_.ordinal()), "selecting the GPU");
    cudaGraphicsResource_t resource = nullptr;
    checkCuda(cudaGraphicsGLRegisterImage(&resource, texture, GL_TEXTURE_2D,
                                          cudaGraphicsRegisterFlagsSurfaceLoadStore),
              "sharing an OpenGL texture with CUDA");
    resource_ = {resource, cudaGraphicsUnregisterResource};
#endif
}

void InteropImage::write([[maybe_unused]] const std::function<void(const Surface&)>& draw) const {
#ifdef LUCIVOX_HAS_CUDA
    auto* resource = static_cast<cudaGraphicsResource_t>(resource_.get());
    checkCuda(cudaGraphicsMapResources(1, &resource), "mapping an OpenGL texture");
    const auto unmap = [](cudaGraphicsResource_t* one) { cudaGraphicsUnmapResources(1, one); };
    const std::unique_ptr<cudaGraphicsResource_t, decltype(unmap)> mapped{&resource};

    // The array may move between one mapping and the next, so its surface is not kept.
    cudaArray_t array = nullptr;
    checkCuda(cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0),
              "asking for a mapped texture's array");
    const Surface surface{Array::borrow(device_, array)};
    draw(surface);
    device_.synchronize();
#endif
}

}  // namespace lucivox
