#include <unistd.h>

#include <algorithm>
#include <cstring>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/cpu/cpu_module.hpp>
#include <lucivox/cpu/host_array.hpp>
#include <lucivox/cpu/texture_model.hpp>

namespace lucivox {
namespace {

using HostMipmaps = std::vector<HostArray>;

struct HostTexture : TextureModel {
    HostTexture(const ResourceDesc& source, const SamplerDesc& settings,
                std::vector<TexelMemory> memory)
        : TextureModel{source.shape(), settings, std::move(memory)}, resource{source} {}

    ResourceDesc resource;
};

struct HostSurface : CpuSurface {
    void* array;
};

/// A handle is the address of the part that kernels see.
template <class Object, class Seen>
Object* objectAt(uint64_t handle) {
    return static_cast<Object*>(reinterpret_cast<Seen*>(handle));
}

std::vector<TexelMemory> levelsOf(const ResourceDesc& resource) {
    if (const auto* buffer = std::get_if<Buffer>(&resource.source()))
        return {texelsAt(buffer->pointer(), resource.shape(),
                         resource.pitch().value_or(resource.shape().bytes()))};
    if (const auto* array = std::get_if<Array>(&resource.source()))
        return {static_cast<HostArray*>(array->handle())->texels};
    std::vector<TexelMemory> levels;
    for (const HostArray& level :
         *static_cast<HostMipmaps*>(std::get<MipmappedArray>(resource.source()).handle()))
        levels.push_back(level.texels);
    return levels;
}

void trapAccess(const CpuSurface& surface, Int3 at) {
    const Int3 size = surface.texels.size;
    fail("a kernel failed: it touched texel ({}, {}, {}) of a {}x{}x{} surface", at.x, at.y, at.z,
         size.x, size.y, size.z);
}

class CpuDriver final : public DeviceDriver {
public:
    explicit CpuDriver(InstructionSet set) { instructionSet = set; }

    std::string name() const override {
        return fmt::format("CPU, {}, {} thread{}",
                           std::array{"baseline", "AVX2", "AVX-512"}.at(size_t(*instructionSet)),
                           threadCount(), threadCount() == 1 ? "" : "s");
    }
    uint64_t freeMemory() const override { return availableMemory(); }
    uint64_t totalMemory() const override {
        return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    }

    // All work is done by the time its call returns.
    void synchronize(const Stream* /*stream*/) override {}
    std::shared_ptr<void> createStream() override { return nullptr; }

    std::shared_ptr<LoadedModule> load(const Device& device,
                                       const std::filesystem::path& file) override {
        return loadCpuModule(device, file);
    }

    std::shared_ptr<void> allocate(uint64_t bytes) override {
        return allocateBytes(std::max(bytes, bytes + readableSlack));
    }

    void copy(CopyKind /*kind*/, void* to, const void* from, uint64_t bytes,
              const Stream* /*stream*/) override {
        copyRows({static_cast<std::byte*>(to)}, {static_cast<std::byte*>(const_cast<void*>(from))},
                 bytes);
    }

    void fill(void* to, uint64_t bytes, std::span<const std::byte> pattern) override {
        std::array<std::byte, 4096> page;
        for (size_t i = 0; i < page.size(); ++i) page[i] = pattern[i % pattern.size()];
        auto* const start = static_cast<std::byte*>(to);
        const uint64_t pages = bytes / page.size();
        copyRows({start, page.size()}, {page.data()}, page.size(), int(pages));
        std::memcpy(start + pages * page.size(), page.data(), bytes % page.size());
    }

    void* createArray(const ArrayDesc& desc) override { return new HostArray{desc}; }
    ArrayDesc describeArray(void* array) override { return static_cast<HostArray*>(array)->desc; }
    void destroyArray(void* array) noexcept override { delete static_cast<HostArray*>(array); }

    void copy(const ArrayCopy& copy, const Stream* /*stream*/) override {
        const TexelMemory& texels = static_cast<HostArray*>(copy.array)->texels;
        const auto [first, size] = copy.region;
        const PitchedBytes inArray{reinterpret_cast<std::byte*>(texelAt(texels, first)),
                                   uint64_t(texels.rowPitch), uint64_t(texels.slicePitch)};
        copyRows(copy.fillsArray() ? inArray : copy.memory,
                 copy.fillsArray() ? copy.memory : inArray, copy.rowBytes(), size.y, size.z);
    }

    void* createMipmaps(const ArrayDesc& desc, int levels) override {
        auto mipmaps = std::make_unique<HostMipmaps>();
        for (int level = 0; level < levels; ++level) mipmaps->emplace_back(desc.level(level));
        return mipmaps.release();
    }
    void* mipLevel(void* mipmaps, int level) override {
        auto& levels = *static_cast<HostMipmaps*>(mipmaps);
        return level < std::ssize(levels) ? &levels[level] : nullptr;
    }
    void destroyMipmaps(void* mipmaps) noexcept override {
        delete static_cast<HostMipmaps*>(mipmaps);
    }

    uint64_t createTexture(const ResourceDesc& resource, const SamplerDesc& sampler) override {
        const CpuTexture* texture = new HostTexture{resource, sampler, levelsOf(resource)};
        return reinterpret_cast<uint64_t>(texture);
    }
    ResourceDesc textureResource(const Device& /*device*/, uint64_t texture) override {
        return objectAt<HostTexture, CpuTexture>(texture)->resource;
    }
    SamplerDesc textureSampler(uint64_t texture, TexelFormat /*format*/) override {
        return objectAt<HostTexture, CpuTexture>(texture)->sampler();
    }
    void destroyTexture(uint64_t texture) noexcept override {
        delete objectAt<HostTexture, CpuTexture>(texture);
    }

    uint64_t createSurface(const Array& array) override {
        const CpuSurface* surface = new HostSurface{
            {static_cast<HostArray*>(array.handle())->texels, trapAccess}, array.handle()};
        return reinterpret_cast<uint64_t>(surface);
    }
    void* surfaceArray(uint64_t surface) override {
        return objectAt<HostSurface, CpuSurface>(surface)->array;
    }
    void destroySurface(uint64_t surface) noexcept override {
        delete objectAt<HostSurface, CpuSurface>(surface);
    }
};

}  // namespace

std::shared_ptr<DeviceDriver> openCpuDriver(InstructionSet set) {
    return std::make_shared<CpuDriver>(set);
}

}  // namespace lucivox
