#include <lucivox/texture/slot.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/texture/driver.hpp>
#include <lucivox/texture/rules.hpp>

namespace lucivox {
namespace {

size_t checkedAxis(int axis) {
    if (axis < 0 || axis > 2) fail("a texture's axes are 0, 1 and 2, not {}", axis);
    return axis;
}

}  // namespace

TextureSlot::TextureSlot(const KernelModule& kernels, const std::string& name)
    : module_{kernels.module_} {
    void* const address = module_->findSlot(name);
    if (!address)
        fail("{0}: has no texture \"{1}\"; is LUCIVOX_TEXTURE({1}) missing?",
             module_->file.string(), name);
    state_ = &module_->slots.try_emplace(name, SlotState{name, address}).first->second;
}

void TextureSlot::rebind(const ResourceDesc& resource, const SamplerDesc& sampler) {
    state_->texture = withContext(fmt::format("texture \"{}\"", state_->name), [&] {
        requireSameMemory(module_->device, resource.device());
        return Texture{resource, sampler};
    });
    state_->sampler = state_->texture->sampler();
    state_->format = state_->texture->resource().format();
    module_->publish(*state_);
}

void TextureSlot::bind(const ResourceDesc& resource) { rebind(resource, sampler()); }

void TextureSlot::bindLinear(const Buffer& buffer, std::optional<uint64_t> bytes) {
    bind(ResourceDesc::linear(buffer, format(), bytes));
}

void TextureSlot::bindPitched(const Buffer& buffer, Int2 size, uint64_t pitch) {
    bind(ResourceDesc::pitched(buffer, format(), size, pitch));
}

void TextureSlot::unbind() {
    state_->texture.reset();
    module_->publish(*state_);
}

const Texture* TextureSlot::texture() const {
    return state_->texture ? &*state_->texture : nullptr;
}

const SamplerDesc& TextureSlot::sampler() const { return state_->sampler; }

void TextureSlot::setSampler(const SamplerDesc& sampler) {
    if (texture()) {
        rebind(texture()->resource(), sampler);
    } else {
        state_->sampler = sampler;
    }
}

TexelFormat TextureSlot::format() const { return state_->format; }

void TextureSlot::setFormat(TexelFormat format) {
    if (!texture() || format == state_->format) {
        state_->format = format.checked();
        return;
    }
    const ResourceDesc& bound = texture()->resource();
    const auto* buffer = std::get_if<Buffer>(&bound.source());
    if (!buffer)
        fail("texture \"{}\": has the format of its array, {}; unbind that first", state_->name,
             bound.format().name());
    bind(bound.pitch() ? ResourceDesc::pitched(*buffer, format, {*bound.width(), *bound.height()},
                                               *bound.pitch())
                       : ResourceDesc::linear(*buffer, format, bound.sizeBytes()));
}

AddressMode TextureSlot::addressMode(int axis) const {
    return sampler().address[checkedAxis(axis)];
}

void TextureSlot::setAddressMode(int axis, AddressMode mode) {
    auto modes = sampler().address;
    modes[checkedAxis(axis)] = mode;
    set(&SamplerDesc::address, modes);
}

}  // namespace lucivox
