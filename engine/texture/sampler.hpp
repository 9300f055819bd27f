#pragma once

#include <array>

#include <lucivox/texture/format.hpp>

namespace lucivox {

/// What lies outside a texture. Wrap and Mirror need normalised coordinates.
enum class AddressMode { Wrap, Clamp, Mirror, Border };

enum class Filter { Point, Linear };

enum class ReadMode {
    Element,          ///< integers as they are; half and float as float
    NormalizedFloat,  ///< 8- and 16-bit integers as floats in [0, 1], or [-1, 1] if signed
};

enum class Coordinates {
    Texel,       ///< from 0 to the size
    Normalized,  ///< from 0 to 1; mipmapped arrays and cubemaps need these
};

/// How a texture is read. The defaults give the nearest texel as it is stored.
struct SamplerDesc {
    std::array<AddressMode, 3> address{AddressMode::Clamp, AddressMode::Clamp, AddressMode::Clamp};
    Filter filter = Filter::Point;
    ReadMode read = ReadMode::Element;
    Coordinates coordinates = Coordinates::Texel;
    std::array<double, 4> border{};  ///< as a kernel reads it, once rounded to the format
    bool srgb = false;               ///< decodes uint8 colour, but not alpha, before filtering

    Filter mipFilter = Filter::Point;
    float levelBias = 0;
    float minLevel = 0, maxLevel = 16;
    int maxAnisotropy = 1;  ///< up to 16

    bool seamlessCubemap = false;  ///< filters across the edges of faces

    /// Linear filtering, with the read mode that this format needs for it.
    [[nodiscard]] static SamplerDesc interpolating(TexelFormat format) {
        return {.filter = Filter::Linear,
                .read = format.isNormalizable() ? ReadMode::NormalizedFloat : ReadMode::Element};
    }

    /// The same, and between the levels of a mipmapped array.
    [[nodiscard]] static SamplerDesc mipmapping(TexelFormat format) {
        SamplerDesc sampler = interpolating(format);
        sampler.coordinates = Coordinates::Normalized;
        sampler.mipFilter = Filter::Linear;
        return sampler;
    }

    /// With one address mode on every axis.
    [[nodiscard]] SamplerDesc withAddress(AddressMode mode) const {
        SamplerDesc sampler = *this;
        sampler.address.fill(mode);
        return sampler;
    }

    [[nodiscard]] bool givesFloats(TexelFormat format) const {
        return read == ReadMode::NormalizedFloat || format.kind() == ChannelKind::Float;
    }

    bool operator==(const SamplerDesc&) const = default;
};

}  // namespace lucivox
