#include <lucivox/texture/rules.hpp>

#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

bool usesAddress(const SamplerDesc& sampler, AddressMode mode) {
    return std::ranges::count(sampler.address, mode) > 0;
}

bool onlyClamps(const SamplerDesc& sampler) { return sampler.address == SamplerDesc{}.address; }

void requireValidRead(const SamplerDesc& sampler, TexelFormat format) {
    if (sampler.read == ReadMode::NormalizedFloat && !format.isNormalizable())
        fail("only 8- and 16-bit integers can be read as normalised floats, not {}", format.name());
    if ((sampler.filter == Filter::Linear || sampler.mipFilter == Filter::Linear) &&
        !sampler.givesFloats(format))
        fail("linear filtering needs a float result, but {} is read as raw integers; {}",
             format.name(),
             format.isNormalizable() ? "use ReadMode::NormalizedFloat" : "store it as float");
    if (sampler.srgb && (format.type != TexelType::U8 || !sampler.givesFloats(format)))
        fail("sRGB decoding needs uint8 channels read as normalised floats");
}

void requireValidBorder(const SamplerDesc& sampler, TexelFormat format) {
    if (format.kind() == ChannelKind::Float) return;
    const bool isSigned = format.kind() == ChannelKind::Signed;
    const bool normalized = sampler.givesFloats(format);
    const double high = normalized ? 1 : format.largestInteger();
    const double low = !isSigned ? 0 : normalized ? -1 : -high - 1;
    for (const double value : sampler.border)
        if (std::isnan(value) || value < low || value > high ||
            (!normalized && value != std::floor(value)))
            fail(
                "the border colour must be one that the texture could hold: {} from {} to {}, not "
                "{}",
                normalized ? "numbers" : "whole numbers", low, high, value);
}

void requireValidLevels(const SamplerDesc& sampler, ResourceKind kind) {
    if (sampler.maxAnisotropy < 1 || sampler.maxAnisotropy > 16)
        fail("anisotropy must be from 1 to 16, not {}", sampler.maxAnisotropy);
    if (!std::isgreaterequal(sampler.minLevel, 0) ||
        !std::isgreaterequal(sampler.maxLevel, sampler.minLevel))
        fail("mip level clamps must have 0 <= min <= max, but are {} and {}", sampler.minLevel,
             sampler.maxLevel);
    if (!std::isless(std::abs(sampler.levelBias), 16))
        fail("the mip level bias must lie between -16 and 16, not {}", sampler.levelBias);
    if (kind == ResourceKind::MipmappedArray) {
        if (sampler.coordinates != Coordinates::Normalized)
            fail("a mipmapped array needs normalised coordinates");
    } else if (sampler.mipFilter != Filter::Point || sampler.levelBias != 0 ||
               sampler.minLevel != 0 || sampler.maxAnisotropy != 1) {
        fail("a mip filter, level bias, least level or anisotropy needs a mipmapped array");
    }
}

}  // namespace

void requireWithin(Int3 size, Int3 limit, std::string_view what) {
    if (size.x < 1 || size.y < 1 || size.z < 1) fail("{}: every size must be at least 1", what);
    if (size.x > limit.x || size.y > limit.y || size.z > limit.z)
        fail("{}: is past the device's limit of {}x{}x{}", what, limit.x, limit.y, limit.z);
}

void requireSameMemory(const Device& user, const Device& owner) {
    if (user.ordinal() != owner.ordinal())
        fail("memory on another device ({}) cannot be used on {}", owner.name(), user.name());
}

void requireValidArray(const ArrayDesc& desc, const DeviceLimits& limits) {
    desc.format.checked();
    const std::string name = desc.name();
    if (desc.isCubemap() && (desc.size.x != desc.size.y || desc.size.z % 6 != 0))
        fail("{}: a cubemap has square faces, six to a layer", name);
    requireWithin(desc.size, limits.texture.at(size_t(desc.kind)), name);
    if (desc.loadStore && desc.kind == ArrayKind::Plain1D)
        requireWithin(desc.size, {limits.surface1D, 1, 1}, name + " with load/store");
    if (desc.gather) {
        if (desc.kind != ArrayKind::Plain2D) fail("{}: gather needs a plain 2D array", name);
        requireWithin(desc.size, limits.gather, name + " with gather");
    }
}

void requireValidMipmaps(const ArrayDesc& desc, int levels, const DeviceLimits& limits) {
    requireValidArray(desc, limits);
    const std::string name = "mipmapped " + desc.name();
    if (desc.kind == ArrayKind::Plain1D) requireWithin(desc.size, {limits.mipmapped1D, 1, 1}, name);
    if (desc.kind == ArrayKind::Plain2D) requireWithin(desc.size, limits.mipmapped2D, name);
    if (desc.gather) fail("{}: gather needs a plain 2D array, without mipmaps", name);
    if (levels < 1 || levels > desc.maxLevels())
        fail("{}: can have from 1 to {} levels, not {}", name, desc.maxLevels(), levels);
}

void requireValidSampler(const SamplerDesc& sampler, const ResourceDesc& resource) {
    const bool normalized = sampler.coordinates == Coordinates::Normalized;
    if (resource.kind() == ResourceKind::Linear &&
        (sampler.filter != Filter::Point || !onlyClamps(sampler) || normalized))
        fail(
            "a linear resource is fetched by index, with no filtering or addressing; use an array "
            "or a pitched resource");
    if (!normalized &&
        (usesAddress(sampler, AddressMode::Wrap) || usesAddress(sampler, AddressMode::Mirror)))
        fail("wrap and mirror addressing need normalised coordinates");
    if (resource.shape().isCubemap()) {
        if (!normalized) fail("a cubemap needs normalised coordinates");
        if (sampler.seamlessCubemap && !onlyClamps(sampler))
            fail("a seamless cubemap has no edges, so its address modes must be left at clamp");
    } else if (sampler.seamlessCubemap) {
        fail("seamless filtering needs a cubemap");
    }
    requireValidRead(sampler, resource.format());
    requireValidBorder(sampler, resource.format());
    requireValidLevels(sampler, resource.kind());
}

void requireValidSurface(const ResourceDesc& resource) {
    if (resource.kind() == ResourceKind::MipmappedArray)
        fail("a surface needs an array, not a mipmapped one; use one of its levels");
    if (resource.kind() != ResourceKind::Array)
        fail("a surface needs an array, not a {} buffer; write to that through its pointer",
             resource.kind() == ResourceKind::Linear ? "linear" : "pitched");
    if (!resource.shape().loadStore)
        fail("a surface needs an array made with load/store; use ArrayDesc::withLoadStore()");
}

}  // namespace lucivox
