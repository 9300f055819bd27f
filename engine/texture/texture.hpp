#pragma once

#include <cstdint>
#include <memory>

#include <lucivox/texture/resource.hpp>
#include <lucivox/texture/sampler.hpp>

namespace lucivox {

/// What Texture and Surface share: a handle, and the resource that it keeps alive. Move-only.
/// Destruction waits for the device's kernels.
class BoundResource {
public:
    [[nodiscard]] const ResourceDesc& resource() const { return resource_; }
    [[nodiscard]] const Device& device() const { return resource_.device(); }
    /// The cudaTextureObject_t or cudaSurfaceObject_t.
    [[nodiscard]] uint64_t handle() const { return reinterpret_cast<uint64_t>(handle_.get()); }

    /// Gives up the handle. The caller must destroy or adopt it, and keep its resource alive.
    [[nodiscard]] uint64_t release() { return reinterpret_cast<uint64_t>(handle_.release()); }

protected:
    using Destroy = void (*)(DeviceDriver&, uint64_t);
    explicit BoundResource(ResourceDesc resource) : resource_{std::move(resource)} {}

    /// A null `destroy` borrows the handle.
    void hold(uint64_t handle, Destroy destroy);

private:
    struct Release {
        std::optional<Device> device;
        Destroy destroy;
        void operator()(void* handle) const;
    };

    ResourceDesc resource_;
    std::unique_ptr<void, Release> handle_{nullptr, Release{}};
};

/// A resource, and how kernels sample it.
class Texture : public BoundResource {
public:
    explicit Texture(const ResourceDesc& resource, const SamplerDesc& sampler = {});
    explicit Texture(const Array& array, const SamplerDesc& sampler = {})
        : Texture{ResourceDesc::array(array), sampler} {}
    explicit Texture(const MipmappedArray& array, const SamplerDesc& sampler)
        : Texture{ResourceDesc::mipmapped(array), sampler} {}

    /// Makes an array from unpadded host data, a pointer or a range, and a texture on it.
    template <class Data>
    [[nodiscard]] static Texture fromHost(const Device& device, const ArrayDesc& desc,
                                          const Data& data, const SamplerDesc& sampler = {}) {
        Texture texture{Array{device, desc}, sampler};
        texture.array().upload(data);
        return texture;
    }

    /// A texture object made elsewhere; its descriptors are read back from it, but for the border
    /// colour, which CUDA does not tell. The caller keeps its resource alive. Only an adopted one
    /// is destroyed with the result.
    [[nodiscard]] static Texture borrow(const Device& device, uint64_t handle);
    [[nodiscard]] static Texture adopt(const Device& device, uint64_t handle);

    [[nodiscard]] TextureView view() const;
    [[nodiscard]] const SamplerDesc& sampler() const { return sampler_; }
    /// Its array, or level 0 of its mipmapped one. Fails for a buffer.
    [[nodiscard]] Array array() const;

private:
    Texture(const Device& device, uint64_t handle, Destroy destroy);

    SamplerDesc sampler_;
};

/// An array that kernels read and write texel by texel.
class Surface : public BoundResource {
public:
    explicit Surface(const ResourceDesc& resource);
    explicit Surface(const Array& array) : Surface{ResourceDesc::array(array)} {}

    /// As for Texture.
    [[nodiscard]] static Surface borrow(const Device& device, uint64_t handle);
    [[nodiscard]] static Surface adopt(const Device& device, uint64_t handle);

    [[nodiscard]] SurfaceView view() const;
    [[nodiscard]] const Array& array() const { return std::get<Array>(resource().source()); }

private:
    Surface(const Device& device, uint64_t handle, Destroy destroy);
};

}  // namespace lucivox
