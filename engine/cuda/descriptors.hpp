#pragma once

// Translation between the library's descriptors and CUDA's.

#include <cuda_runtime_api.h>

#include <lucivox/texture/resource.hpp>
#include <lucivox/texture/sampler.hpp>

namespace lucivox {

struct CudaArrayShape {
    cudaChannelFormatDesc format{};
    cudaExtent extent{};
    unsigned flags = 0;
};

[[nodiscard]] CudaArrayShape toCuda(const ArrayDesc& desc);
[[nodiscard]] ArrayDesc fromCuda(const CudaArrayShape& shape);

[[nodiscard]] cudaResourceDesc toCuda(const ResourceDesc& resource);
/// The result borrows the memory.
[[nodiscard]] ResourceDesc fromCuda(const cudaResourceDesc& resource, const Device& device);

[[nodiscard]] cudaTextureDesc toCuda(const SamplerDesc& sampler, const ArrayDesc& shape);
[[nodiscard]] SamplerDesc fromCuda(const cudaTextureDesc& sampler, TexelFormat format);

}  // namespace lucivox
