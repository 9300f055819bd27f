#include <lucivox/cuda/descriptors.hpp>

#include <algorithm>
#include <bit>

#include <lucivox/core/error.hpp>
#include <lucivox/texture/border.hpp>

namespace lucivox {
namespace {

static_assert(int(AddressMode::Wrap) == cudaAddressModeWrap &&
              int(AddressMode::Clamp) == cudaAddressModeClamp &&
              int(AddressMode::Mirror) == cudaAddressModeMirror &&
              int(AddressMode::Border) == cudaAddressModeBorder);
static_assert(int(Filter::Linear) == cudaFilterModeLinear &&
              int(ReadMode::NormalizedFloat) == cudaReadModeNormalizedFloat);

/// In the order of ChannelKind.
constexpr std::array cudaChannelKinds{cudaChannelFormatKindUnsigned, cudaChannelFormatKindSigned,
                                      cudaChannelFormatKindFloat};

cudaChannelFormatDesc channelsToCuda(TexelFormat format) {
    const auto bits = [&](int channel) {
        return channel < format.channels ? 8 * format.channelBytes() : 0;
    };
    return {bits(0), bits(1), bits(2), bits(3), cudaChannelKinds.at(size_t(format.kind()))};
}

TexelFormat channelsFromCuda(const cudaChannelFormatDesc& format) {
    const auto kind = std::ranges::find(cudaChannelKinds, format.f);
    if (kind == cudaChannelKinds.end())
        fail("CUDA's channel format kind {} is not plain unsigned, signed or float", int(format.f));
    return TexelFormat::fromBits(format.x, format.y, format.z, format.w,
                                 ChannelKind(kind - cudaChannelKinds.begin()));
}

ArrayKind kindOfCudaArray(const CudaArrayShape& shape) {
    const bool layered = (shape.flags & cudaArrayLayered) != 0;
    if ((shape.flags & cudaArrayCubemap) != 0)
        return layered ? ArrayKind::LayeredCubemap : ArrayKind::Cubemap;
    if (shape.extent.height == 0) return layered ? ArrayKind::Layered1D : ArrayKind::Plain1D;
    if (layered) return ArrayKind::Layered2D;
    return shape.extent.depth == 0 ? ArrayKind::Plain2D : ArrayKind::Plain3D;
}

}  // namespace

CudaArrayShape toCuda(const ArrayDesc& desc) {
    // CUDA tells the kinds apart by which extents are zero.
    return {channelsToCuda(desc.format),
            {size_t(desc.size.x), size_t(desc.dimensions() == 1 ? 0 : desc.size.y),
             size_t(desc.kind <= ArrayKind::Plain2D ? 0 : desc.size.z)},
            (desc.isLayered() ? cudaArrayLayered : 0U) |
                (desc.isCubemap() ? cudaArrayCubemap : 0U) |
                (desc.loadStore ? cudaArraySurfaceLoadStore : 0U) |
                (desc.gather ? cudaArrayTextureGather : 0U)};
}

ArrayDesc fromCuda(const CudaArrayShape& shape) {
    const auto [width, height, depth] = shape.extent;
    return {kindOfCudaArray(shape),
            {int(width), std::max(int(height), 1), std::max(int(depth), 1)},
            channelsFromCuda(shape.format),
            (shape.flags & cudaArraySurfaceLoadStore) != 0,
            (shape.flags & cudaArrayTextureGather) != 0};
}

cudaResourceDesc toCuda(const ResourceDesc& resource) {
    cudaResourceDesc result{};
    const auto& source = resource.source();
    switch (resource.kind()) {
        case ResourceKind::Array:
            result.resType = cudaResourceTypeArray;
            result.res.array.array = static_cast<cudaArray_t>(std::get<Array>(source).handle());
            break;
        case ResourceKind::MipmappedArray:
            result.resType = cudaResourceTypeMipmappedArray;
            result.res.mipmap.mipmap =
                static_cast<cudaMipmappedArray_t>(std::get<MipmappedArray>(source).handle());
            break;
        case ResourceKind::Linear:
            result.resType = cudaResourceTypeLinear;
            result.res.linear = {std::get<Buffer>(source).pointer(),
                                 channelsToCuda(resource.format()), *resource.sizeBytes()};
            break;
        case ResourceKind::Pitched:
            result.resType = cudaResourceTypePitch2D;
            result.res.pitch2D = {std::get<Buffer>(source).pointer(),
                                  channelsToCuda(resource.format()), size_t(*resource.width()),
                                  size_t(*resource.height()), *resource.pitch()};
            break;
    }
    return result;
}

ResourceDesc fromCuda(const cudaResourceDesc& resource, const Device& device) {
    if (resource.resType == cudaResourceTypeArray)
        return ResourceDesc::array(Array::borrow(device, resource.res.array.array));
    if (resource.resType == cudaResourceTypeMipmappedArray)
        return ResourceDesc::mipmapped(MipmappedArray::borrow(device, resource.res.mipmap.mipmap));
    if (resource.resType == cudaResourceTypeLinear) {
        const auto& linear = resource.res.linear;
        return ResourceDesc::linear(Buffer::borrow(device, linear.devPtr, linear.sizeInBytes),
                                    channelsFromCuda(linear.desc));
    }
    const auto& rows = resource.res.pitch2D;
    return ResourceDesc::pitched(
        Buffer::borrow(device, rows.devPtr, rows.pitchInBytes * rows.height),
        channelsFromCuda(rows.desc), {int(rows.width), int(rows.height)}, rows.pitchInBytes);
}

cudaTextureDesc toCuda(const SamplerDesc& sampler, const ArrayDesc& shape) {
    const TexelFormat format = shape.format;
    cudaTextureDesc result{};
    for (int axis = 0; axis < 3; ++axis)
        result.addressMode[axis] = cudaTextureAddressMode(sampler.address[axis]);
    // A 1D texture is read as a row of a 2D one, at y = 0, where a border would be blended in.
    if (shape.dimensions() == 1) result.addressMode[1] = cudaAddressModeClamp;
    const auto border = roundedBorder(sampler, format);
    for (int channel = 0; channel < 4; ++channel) {
        const double value = border[channel];
        result.borderColor[channel] = sampler.givesFloats(format)
                                          ? float(value)
                                          : std::bit_cast<float>(uint32_t(int64_t(value)));
    }
    result.filterMode = cudaTextureFilterMode(sampler.filter);
    result.readMode = cudaTextureReadMode(sampler.read);
    result.sRGB = sampler.srgb;
    result.normalizedCoords = sampler.coordinates == Coordinates::Normalized;
    result.maxAnisotropy = sampler.maxAnisotropy;
    result.mipmapFilterMode = cudaTextureFilterMode(sampler.mipFilter);
    result.mipmapLevelBias = sampler.levelBias;
    result.minMipmapLevelClamp = sampler.minLevel;
    result.maxMipmapLevelClamp = sampler.maxLevel;
    // Otherwise the hardware may skip the blend near a whole level.
    result.disableTrilinearOptimization = 1;
    result.seamlessCubemap = sampler.seamlessCubemap;
    return result;
}

SamplerDesc fromCuda(const cudaTextureDesc& sampler, TexelFormat format) {
    SamplerDesc result{
        .filter = Filter(sampler.filterMode),
        .read = format.isNormalizable() ? ReadMode(sampler.readMode) : ReadMode::Element,
        .coordinates = sampler.normalizedCoords != 0 ? Coordinates::Normalized : Coordinates::Texel,
        .srgb = sampler.sRGB != 0,
        .mipFilter = Filter(sampler.mipmapFilterMode),
        .levelBias = sampler.mipmapLevelBias,
        .minLevel = sampler.minMipmapLevelClamp,
        .maxLevel = sampler.maxMipmapLevelClamp,
        .maxAnisotropy = std::clamp(int(sampler.maxAnisotropy), 1, 16),
        .seamlessCubemap = sampler.seamlessCubemap != 0};
    for (int axis = 0; axis < 3; ++axis)
        result.address[axis] = AddressMode(sampler.addressMode[axis]);
    // The border colour is left out: CUDA 13.0 gives back arbitrary numbers for it.
    return result;
}

}  // namespace lucivox
