#include <lucivox/cuda/api.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/core/shared_library.hpp>

namespace lucivox {

void checkCuda(cudaError_t status, std::string_view attempt) {
    if (status == cudaSuccess) return;
    cudaGetLastError();
    fail("{}: {}", attempt, cudaGetErrorString(status));
}

void checkCuda(CUresult status, std::string_view attempt) {
    if (status == CUDA_SUCCESS) return;
    const char* text = nullptr;
    driverApi().errorString(status, &text);
    fail("{}: {}", attempt, text ? text : "unknown CUDA error");
}

void useCudaDevice(int ordinal) { checkCuda(cudaSetDevice(ordinal), "selecting the GPU"); }

void drainCudaDevice(int ordinal) noexcept {
    cudaSetDevice(ordinal);
    cudaDeviceSynchronize();
}

const DriverApi& driverApi() {
    static const SharedLibrary library{"libcuda.so.1"};
    static const DriverApi api = [] {
        DriverApi found{};
        const auto bind = []<class Function>(Function*& function, const char* name) {
            function = library.find<Function>(name);
            if (!function) fail("the NVIDIA driver has no {}; update it", name);
        };
        bind(found.errorString, "cuGetErrorString");
        bind(found.currentContext, "cuCtxGetCurrent");
        bind(found.loadModule, "cuModuleLoadData");
        bind(found.unloadModule, "cuModuleUnload");
        bind(found.moduleFunction, "cuModuleGetFunction");
        bind(found.moduleGlobal, "cuModuleGetGlobal_v2");
        bind(found.launchKernel, "cuLaunchKernel");
        bind(found.fill16, "cuMemsetD16_v2");
        bind(found.fill32, "cuMemsetD32_v2");
        return found;
    }();
    return api;
}

}  // namespace lucivox
