#pragma once

#include <memory>
#include <optional>
#include <string>

#include <lucivox/texture/module.hpp>
#include <lucivox/texture/texture.hpp>

namespace lucivox {

struct SlotState;

/// The host's side of a texture that a module declares with LUCIVOX_TEXTURE(name). The binding
/// belongs to the module and lasts as long. Changes apply to later launches; a refused one
/// changes nothing.
class TextureSlot {
public:
    TextureSlot(const KernelModule& kernels, const std::string& name);

    /// An array brings its own format; buffers are read in the slot's.
    void bind(const ResourceDesc& resource);
    void bind(const Array& array) { bind(ResourceDesc::array(array)); }
    void bindLinear(const Buffer& buffer, std::optional<uint64_t> bytes = {});
    void bindPitched(const Buffer& buffer, Int2 size, uint64_t pitch);
    void unbind();

    /// Null while nothing is bound.
    [[nodiscard]] const Texture* texture() const;

    [[nodiscard]] const SamplerDesc& sampler() const;
    void setSampler(const SamplerDesc& sampler);

    [[nodiscard]] TexelFormat format() const;
    /// A bound buffer is then read in the new format.
    void setFormat(TexelFormat format);

    [[nodiscard]] AddressMode addressMode(int axis) const;
    void setAddressMode(int axis, AddressMode mode);

    [[nodiscard]] Filter filter() const { return sampler().filter; }
    void setFilter(Filter filter) { set(&SamplerDesc::filter, filter); }

    [[nodiscard]] ReadMode readMode() const { return sampler().read; }
    void setReadMode(ReadMode mode) { set(&SamplerDesc::read, mode); }

    [[nodiscard]] Coordinates coordinates() const { return sampler().coordinates; }
    void setCoordinates(Coordinates kind) { set(&SamplerDesc::coordinates, kind); }

private:
    template <class Value>
    void set(Value SamplerDesc::* member, Value value) {
        SamplerDesc changed = sampler();
        changed.*member = value;
        setSampler(changed);
    }
    void rebind(const ResourceDesc& resource, const SamplerDesc& sampler);

    std::shared_ptr<LoadedModule> module_;
    SlotState* state_;
};

}  // namespace lucivox
