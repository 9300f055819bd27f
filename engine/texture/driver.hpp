#pragma once

// What a back end implements. Arguments have been checked, so both refuse the same things.

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <lucivox/texture/module.hpp>
#include <lucivox/texture/texture.hpp>

namespace lucivox {

enum class CopyKind { FromHost, ToHost, FromDevice, ToDevice };

/// Rows of bytes in linear memory.
struct PitchedBytes {
    std::byte* data = nullptr;
    uint64_t rowPitch = 0, slicePitch = 0;
};

/// Between a region of an array and linear memory, which `kind` names.
struct ArrayCopy {
    CopyKind kind;
    void* array;
    TexelRegion region;
    int texelBytes;
    PitchedBytes memory;

    [[nodiscard]] bool fillsArray() const {
        return kind == CopyKind::FromHost || kind == CopyKind::FromDevice;
    }
    [[nodiscard]] uint64_t rowBytes() const { return uint64_t(region.size.x) * texelBytes; }
};

struct SlotState {
    std::string name;
    void* address = nullptr;  ///< of the module's TextureView
    TexelFormat format;
    SamplerDesc sampler;
    std::optional<Texture> texture;

    [[nodiscard]] TextureView view() const { return texture ? texture->view() : TextureView{}; }
};

class LoadedModule {
public:
    LoadedModule(Device owner, std::filesystem::path path)
        : device{std::move(owner)}, file{std::move(path)} {}
    virtual ~LoadedModule() = default;

    /// Null where there is none.
    [[nodiscard]] virtual void* findFunction(const std::string& symbol) const = 0;
    [[nodiscard]] virtual void* findSlot(const std::string& name) const = 0;

    /// Makes later launches see what is now bound to the slot.
    virtual void publish(const SlotState& slot) = 0;
    virtual void launch(void* function, Int3 grid, const void* arguments,
                        const LaunchOptions& options) = 0;

    const Device device;
    const std::filesystem::path file;
    std::map<std::string, SlotState> slots;
};

/// Handles are CUDA's own, or addresses of the CPU back end's objects.
class DeviceDriver {
public:
    virtual ~DeviceDriver() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual uint64_t freeMemory() const = 0;
    [[nodiscard]] virtual uint64_t totalMemory() const = 0;
    /// Waits for one stream, or for everything.
    virtual void synchronize(const Stream* stream) = 0;
    [[nodiscard]] virtual std::shared_ptr<void> createStream() = 0;
    [[nodiscard]] virtual std::shared_ptr<LoadedModule> load(const Device& device,
                                                             const std::filesystem::path& file) = 0;

    [[nodiscard]] virtual std::shared_ptr<void> allocate(uint64_t bytes) = 0;
    virtual void copy(CopyKind kind, void* to, const void* from, uint64_t bytes,
                      const Stream* stream) = 0;
    virtual void fill(void* to, uint64_t bytes, std::span<const std::byte> pattern) = 0;

    [[nodiscard]] virtual void* createArray(const ArrayDesc& desc) = 0;
    [[nodiscard]] virtual ArrayDesc describeArray(void* array) = 0;
    virtual void destroyArray(void* array) noexcept = 0;
    virtual void copy(const ArrayCopy& copy, const Stream* stream) = 0;

    [[nodiscard]] virtual void* createMipmaps(const ArrayDesc& desc, int levels) = 0;
    /// Null past the last level.
    [[nodiscard]] virtual void* mipLevel(void* mipmaps, int level) = 0;
    virtual void destroyMipmaps(void* mipmaps) noexcept = 0;

    [[nodiscard]] virtual uint64_t createTexture(const ResourceDesc& resource,
                                                 const SamplerDesc& sampler) = 0;
    [[nodiscard]] virtual ResourceDesc textureResource(const Device& device, uint64_t texture) = 0;
    [[nodiscard]] virtual SamplerDesc textureSampler(uint64_t texture, TexelFormat format) = 0;
    virtual void destroyTexture(uint64_t texture) noexcept = 0;

    [[nodiscard]] virtual uint64_t createSurface(const Array& array) = 0;
    [[nodiscard]] virtual void* surfaceArray(uint64_t surface) = 0;
    virtual void destroySurface(uint64_t surface) noexcept = 0;

    std::optional<InstructionSet> instructionSet;  ///< empty on CUDA
    int ordinal = -1;
    int computeCapability = 0;
    void* context = nullptr;
    DeviceLimits limits;
    std::string whyNotCuda;

    /// Told the size of each array and buffer that is about to be made.
    std::function<void(uint64_t)> beforeAllocation = [](uint64_t) {};
};

[[nodiscard]] std::shared_ptr<DeviceDriver> openCpuDriver(InstructionSet set);
[[nodiscard]] std::shared_ptr<DeviceDriver> openCudaDriver(int ordinal);
[[nodiscard]] int countCudaDevices();

/// A pointer that owns nothing.
[[nodiscard]] inline std::shared_ptr<void> borrowed(void* handle) {
    return {std::shared_ptr<void>{}, handle};
}

/// Copies `rows` x `slices` rows of host memory, on all cores where that pays.
void copyRows(const PitchedBytes& to, const PitchedBytes& from, uint64_t rowBytes, int rows = 1,
              int slices = 1);

}  // namespace lucivox
