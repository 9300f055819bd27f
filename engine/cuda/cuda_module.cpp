#include <lucivox/cuda/cuda_module.hpp>

#include <lucivox/core/files.hpp>
#include <lucivox/cuda/api.hpp>
#include <lucivox/kernels/launch.hpp>

namespace lucivox {
namespace {

class CudaModule final : public LoadedModule {
public:
    CudaModule(const Device& owner, const std::filesystem::path& path)
        : LoadedModule{owner, path}, ordinal_{owner.ordinal()} {
        const std::string image = readFile(path);
        useCudaDevice(ordinal_);
        checkCuda(api_.loadModule(&module_, image.c_str()), "loading " + path.string());
    }

    ~CudaModule() override {
        drainCudaDevice(ordinal_);
        api_.unloadModule(module_);
    }

    void* findFunction(const std::string& symbol) const override {
        useCudaDevice(ordinal_);
        CUfunction function = nullptr;
        const CUresult status = api_.moduleFunction(&function, module_, symbol.c_str());
        if (status == CUDA_ERROR_NOT_FOUND) return nullptr;
        checkCuda(status, "loading the kernel " + symbol);
        return function;
    }

    void* findSlot(const std::string& name) const override {
        useCudaDevice(ordinal_);
        CUdeviceptr address = 0;
        size_t bytes = 0;
        const CUresult status = api_.moduleGlobal(&address, &bytes, module_, name.c_str());
        if (status == CUDA_ERROR_NOT_FOUND) return nullptr;
        checkCuda(status, "finding the texture " + name);
        return bytes == sizeof(TextureView) ? reinterpret_cast<void*>(address) : nullptr;
    }

    void publish(const SlotState& slot) override {
        const TextureView view = slot.view();
        device.driver().copy(CopyKind::FromHost, slot.address, &view, sizeof view, nullptr);
    }

    void launch(void* function, Int3 grid, const void* arguments,
                const LaunchOptions& options) override {
        useCudaDevice(ordinal_);
        void* parameters[] = {const_cast<void*>(arguments), &grid};
        checkCuda(api_.launchKernel(static_cast<CUfunction>(function),
                                    (grid.x + cudaBlockWidth - 1) / cudaBlockWidth,
                                    (grid.y + cudaBlockHeight - 1) / cudaBlockHeight, grid.z,
                                    cudaBlockWidth, cudaBlockHeight, 1, 0,
                                    nativeStream(options.stream), parameters, nullptr),
                  "launching a kernel");
    }

private:
    const DriverApi& api_ = driverApi();
    int ordinal_;
    CUmodule module_ = nullptr;
};

}  // namespace

std::shared_ptr<LoadedModule> loadCudaModule(const Device& device,
                                             const std::filesystem::path& file) {
    return std::make_shared<CudaModule>(device, file);
}

}  // namespace lucivox
