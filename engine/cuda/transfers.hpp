#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <functional>

#include <lucivox/core/handle.hpp>
#include <lucivox/texture/driver.hpp>

namespace lucivox {

/// Copies to and from the current GPU. The driver moves pageable memory with one thread, so large
/// copies go through pinned buffers instead: all cores fill or empty one while another is in
/// flight.
class CudaTransfers {
public:
    void copy(CopyKind kind, void* to, const void* from, uint64_t bytes, const Stream* stream);
    void copy(const ArrayCopy& copy, const Stream* stream);

private:
    struct Stage {
        Handle<void*, cudaFreeHost> memory;
        Handle<cudaEvent_t, cudaEventDestroy> idle;
    };

    /// Moves one numbered piece between a stage's memory and the host's, or the GPU's.
    using Step = std::function<void(size_t piece, std::byte* stage)>;

    [[nodiscard]] bool shouldStage(CopyKind kind, const void* host, uint64_t bytes,
                                   const Stream* stream);
    void pipeline(CopyKind kind, size_t pieces, const Step& onHost, const Step& onDevice);

    std::array<Stage, 2> stages_;
    uint64_t pageableBytes_ = 0;  ///< in large copies so far
};

}  // namespace lucivox
