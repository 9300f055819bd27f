#include <lucivox/texture/texture.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/texture/driver.hpp>
#include <lucivox/texture/rules.hpp>

namespace lucivox {
namespace {

void destroyTextureOn(DeviceDriver& driver, uint64_t handle) { driver.destroyTexture(handle); }
void destroySurfaceOn(DeviceDriver& driver, uint64_t handle) { driver.destroySurface(handle); }

uint64_t nonNull(uint64_t handle) {
    if (handle == 0) fail("cannot wrap a null texture or surface object");
    return handle;
}

}  // namespace

void BoundResource::Release::operator()(void* handle) const {
    if (destroy) destroy(device->driver(), reinterpret_cast<uint64_t>(handle));
}

void BoundResource::hold(uint64_t handle, Destroy destroy) {
    handle_ = {reinterpret_cast<void*>(handle), Release{device(), destroy}};
}

Texture::Texture(const ResourceDesc& resource, const SamplerDesc& sampler)
    : BoundResource{resource}, sampler_{sampler} {
    requireValidSampler(sampler, resource);
    hold(device().driver().createTexture(resource, sampler), destroyTextureOn);
}

Texture::Texture(const Device& device, uint64_t handle, Destroy destroy)
    : BoundResource{device.driver().textureResource(device, nonNull(handle))},
      sampler_{device.driver().textureSampler(handle, resource().format())} {
    hold(handle, destroy);
}

Texture Texture::borrow(const Device& device, uint64_t handle) { return {device, handle, nullptr}; }

Texture Texture::adopt(const Device& device, uint64_t handle) {
    return {device, handle, destroyTextureOn};
}

TextureView Texture::view() const {
    return {handle(), resource().shape().size, sampler_.coordinates == Coordinates::Normalized,
            resource().kind() == ResourceKind::Linear};
}

Array Texture::array() const {
    if (const auto* plain = std::get_if<Array>(&resource().source())) return *plain;
    if (const auto* chain = std::get_if<MipmappedArray>(&resource().source()))
        return chain->level(0);
    fail("this texture reads a buffer, and has no array");
}

Surface::Surface(const ResourceDesc& resource) : BoundResource{resource} {
    requireValidSurface(resource);
    hold(device().driver().createSurface(array()), destroySurfaceOn);
}

Surface::Surface(const Device& device, uint64_t handle, Destroy destroy)
    : BoundResource{ResourceDesc::array(
          Array::borrow(device, device.driver().surfaceArray(nonNull(handle))))} {
    hold(handle, destroy);
}

Surface Surface::borrow(const Device& device, uint64_t handle) { return {device, handle, nullptr}; }

Surface Surface::adopt(const Device& device, uint64_t handle) {
    return {device, handle, destroySurfaceOn};
}

SurfaceView Surface::view() const {
    return {handle(), resource().format().type, resource().channels()};
}

}  // namespace lucivox
