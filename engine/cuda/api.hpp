#pragma once

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <string_view>

#include <lucivox/texture/device.hpp>

namespace lucivox {

/// Fails with "`attempt`: " and CUDA's words for the error.
void checkCuda(cudaError_t status, std::string_view attempt);
void checkCuda(CUresult status, std::string_view attempt);

/// Makes a device current on this thread.
void useCudaDevice(int ordinal);

/// Waits for a device's kernels, which may still use what is about to be destroyed. Errors are
/// left for the next call that can report them.
void drainCudaDevice(int ordinal) noexcept;

/// No stream means CUDA's default one.
[[nodiscard]] inline cudaStream_t nativeStream(const Stream* stream) {
    return stream ? static_cast<cudaStream_t>(stream->handle()) : nullptr;
}

/// The parts of the driver that the runtime does not offer in CUDA 12.0. They are looked up at run
/// time, so that programs start on machines with no driver.
struct DriverApi {
    decltype(cuGetErrorString)* errorString;
    decltype(cuCtxGetCurrent)* currentContext;
    decltype(cuModuleLoadData)* loadModule;
    decltype(cuModuleUnload)* unloadModule;
    decltype(cuModuleGetFunction)* moduleFunction;
    decltype(cuModuleGetGlobal_v2)* moduleGlobal;
    decltype(cuLaunchKernel)* launchKernel;
    decltype(cuMemsetD16_v2)* fill16;
    decltype(cuMemsetD32_v2)* fill32;
};

[[nodiscard]] const DriverApi& driverApi();

}  // namespace lucivox
