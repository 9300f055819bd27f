#include <cstring>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/cuda/api.hpp>
#include <lucivox/cuda/cuda_module.hpp>
#include <lucivox/cuda/descriptors.hpp>
#include <lucivox/cuda/transfers.hpp>

namespace lucivox {
namespace {

void requireCudaDevice(int ordinal) {
    int version = 0;
    checkCuda(cudaDriverGetVersion(&version), "asking for the driver's version");
    if (version == 0) fail("no NVIDIA driver is installed");
    if (version / 1000 < CUDART_VERSION / 1000)
        fail("the NVIDIA driver supports CUDA {}.{}, but this build needs {}.0; update it",
             version / 1000, version % 1000 / 10, CUDART_VERSION / 1000);
    int count = 0;
    checkCuda(cudaGetDeviceCount(&count), "looking for GPUs");
    if (ordinal < 0 || ordinal >= count)
        fail("there is no GPU {}; this machine has {}, numbered from 0", ordinal, count);
}

DeviceLimits limitsOf(const cudaDeviceProp& gpu, int linear) {
    const auto plane = [](const int* size) { return Int3{size[0], size[1], 1}; };
    const auto box = [](const int* size) { return Int3{size[0], size[1], size[2]}; };
    const int* const cubes = gpu.maxTextureCubemapLayered;
    return {.texture = {{{gpu.maxTexture1D, 1, 1},
                         plane(gpu.maxTexture2D),
                         box(gpu.maxTexture3D),
                         {gpu.maxTexture1DLayered[0], 1, gpu.maxTexture1DLayered[1]},
                         box(gpu.maxTexture2DLayered),
                         {gpu.maxTextureCubemap, gpu.maxTextureCubemap, 6},
                         {cubes[0], cubes[0], cubes[1]}}},
            .surface1D = gpu.maxSurface1D,
            .mipmapped1D = gpu.maxTexture1DMipmap,
            .mipmapped2D = plane(gpu.maxTexture2DMipmap),
            .gather = plane(gpu.maxTexture2DGather),
            .pitched = plane(gpu.maxTexture2DLinear),
            .linear = linear,
            .pitchBytes = gpu.maxTexture2DLinear[2],
            .addressAlignment = int(gpu.textureAlignment),
            .pitchAlignment = int(gpu.texturePitchAlignment)};
}

class CudaDriver final : public DeviceDriver {
public:
    explicit CudaDriver(int number) {
        requireCudaDevice(number);
        ordinal = number;
        cudaDeviceProp gpu{};
        checkCuda(cudaGetDeviceProperties(&gpu, ordinal), "asking about the GPU");
        name_ = gpu.name;
        totalMemory_ = gpu.totalGlobalMem;
        computeCapability = 10 * gpu.major + gpu.minor;
        if (computeCapability < 75)
            fail("the {} has compute capability {}.{}, but 7.5 or later is needed", name_,
                 gpu.major, gpu.minor);
        int linear = 0;
        checkCuda(cudaDeviceGetAttribute(&linear, cudaDevAttrMaxTexture1DLinearWidth, ordinal),
                  "asking about the GPU");
        limits = limitsOf(gpu, linear);

        use();
        CUcontext current = nullptr;
        checkCuda(driverApi().currentContext(&current), "finding the GPU's context");
        context = current;
    }

    std::string name() const override { return name_; }
    uint64_t totalMemory() const override { return totalMemory_; }

    uint64_t freeMemory() const override {
        use();
        size_t free = 0, total = 0;
        checkCuda(cudaMemGetInfo(&free, &total), "asking for the GPU's free memory");
        return free;
    }

    void synchronize(const Stream* stream) override {
        use();
        checkCuda(stream ? cudaStreamSynchronize(nativeStream(stream)) : cudaDeviceSynchronize(),
                  "a kernel failed");
    }

    std::shared_ptr<void> createStream() override {
        use();
        cudaStream_t stream = nullptr;
        checkCuda(cudaStreamCreate(&stream), "making a stream");
        return {stream, cudaStreamDestroy};
    }

    std::shared_ptr<LoadedModule> load(const Device& device,
                                       const std::filesystem::path& file) override {
        return loadCudaModule(device, file);
    }

    std::shared_ptr<void> allocate(uint64_t bytes) override {
        use();
        void* memory = nullptr;
        checkAllocation(cudaMalloc(&memory, bytes), bytes);
        return {memory, [number = ordinal](void* pointer) {
                    drainCudaDevice(number);
                    cudaFree(pointer);
                }};
    }

    void copy(CopyKind kind, void* to, const void* from, uint64_t bytes,
              const Stream* stream) override {
        use();
        transfers_.copy(kind, to, from, bytes, stream);
    }

    void fill(void* to, uint64_t bytes, std::span<const std::byte> pattern) override {
        use();
        uint32_t value = 0;
        std::memcpy(&value, pattern.data(), pattern.size());
        const auto address = reinterpret_cast<CUdeviceptr>(to);
        if (pattern.size() == 1) return checkCuda(cudaMemset(to, value, bytes), "filling a buffer");
        checkCuda(pattern.size() == 2 ? driverApi().fill16(address, value, bytes / 2)
                                      : driverApi().fill32(address, value, bytes / 4),
                  "filling a buffer");
    }

    void* createArray(const ArrayDesc& desc) override {
        use();
        const CudaArrayShape shape = toCuda(desc);
        cudaArray_t array = nullptr;
        checkAllocation(cudaMalloc3DArray(&array, &shape.format, shape.extent, shape.flags),
                        desc.bytes());
        return array;
    }

    ArrayDesc describeArray(void* array) override {
        use();
        CudaArrayShape shape;
        checkCuda(cudaArrayGetInfo(&shape.format, &shape.extent, &shape.flags,
                                   static_cast<cudaArray_t>(array)),
                  "asking about an array");
        return fromCuda(shape);
    }

    void destroyArray(void* array) noexcept override {
        drainCudaDevice(ordinal);
        cudaFreeArray(static_cast<cudaArray_t>(array));
    }

    void copy(const ArrayCopy& copy, const Stream* stream) override {
        use();
        transfers_.copy(copy, stream);
    }

    void* createMipmaps(const ArrayDesc& desc, int levels) override {
        use();
        const CudaArrayShape shape = toCuda(desc);
        cudaMipmappedArray_t mipmaps = nullptr;
        checkAllocation(
            cudaMallocMipmappedArray(&mipmaps, &shape.format, shape.extent, levels, shape.flags),
            desc.bytes());
        return mipmaps;
    }

    void* mipLevel(void* mipmaps, int level) override {
        use();
        cudaArray_t array = nullptr;
        const cudaError_t status =
            cudaGetMipmappedArrayLevel(&array, static_cast<cudaMipmappedArray_t>(mipmaps), level);
        if (status == cudaErrorInvalidValue) return nullptr;
        checkCuda(status, "finding a mip level");
        return array;
    }

    void destroyMipmaps(void* mipmaps) noexcept override {
        drainCudaDevice(ordinal);
        cudaFreeMipmappedArray(static_cast<cudaMipmappedArray_t>(mipmaps));
    }

    uint64_t createTexture(const ResourceDesc& resource, const SamplerDesc& sampler) override {
        use();
        const cudaResourceDesc memory = toCuda(resource);
        const cudaTextureDesc settings = toCuda(sampler, resource.shape());
        cudaTextureObject_t texture = 0;
        checkCuda(cudaCreateTextureObject(&texture, &memory, &settings, nullptr),
                  "making a texture");
        return texture;
    }

    ResourceDesc textureResource(const Device& device, uint64_t texture) override {
        use();
        cudaResourceDesc memory{};
        checkCuda(cudaGetTextureObjectResourceDesc(&memory, texture), "asking about a texture");
        return fromCuda(memory, device);
    }

    SamplerDesc textureSampler(uint64_t texture, TexelFormat format) override {
        use();
        cudaTextureDesc settings{};
        checkCuda(cudaGetTextureObjectTextureDesc(&settings, texture), "asking about a texture");
        return fromCuda(settings, format);
    }

    void destroyTexture(uint64_t texture) noexcept override {
        drainCudaDevice(ordinal);
        cudaDestroyTextureObject(texture);
    }

    uint64_t createSurface(const Array& array) override {
        use();
        const cudaResourceDesc memory = toCuda(ResourceDesc::array(array));
        cudaSurfaceObject_t surface = 0;
        checkCuda(cudaCreateSurfaceObject(&surface, &memory), "making a surface");
        return surface;
    }

    void* surfaceArray(uint64_t surface) override {
        use();
        cudaResourceDesc memory{};
        checkCuda(cudaGetSurfaceObjectResourceDesc(&memory, surface), "asking about a surface");
        return memory.res.array.array;
    }

    void destroySurface(uint64_t surface) noexcept override {
        drainCudaDevice(ordinal);
        cudaDestroySurfaceObject(surface);
    }

private:
    void use() const { useCudaDevice(ordinal); }

    void checkAllocation(cudaError_t status, uint64_t bytes) const {
        if (status == cudaErrorMemoryAllocation)
            fail("needs {} of memory, but only {} is free on the {}", formatBytes(bytes),
                 formatBytes(freeMemory()), name_);
        checkCuda(status, "allocating GPU memory");
    }

    std::string name_;
    uint64_t totalMemory_ = 0;
    CudaTransfers transfers_;
};

}  // namespace

int countCudaDevices() {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

std::shared_ptr<DeviceDriver> openCudaDriver(int ordinal) {
    return std::make_shared<CudaDriver>(ordinal);
}

}  // namespace lucivox
