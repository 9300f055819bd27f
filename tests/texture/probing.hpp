#pragma once

#include <cstring>
#include <random>
#include <vector>

#include <lucivox/core/installation.hpp>
#include <lucivox/texture/module.hpp>
#include <lucivox/texture/texture.hpp>

#include "devices/every_device.hpp"
#include "probe.hpp"
#include "support/errors.hpp"

namespace lucivox::test {

inline std::filesystem::path probeModulePath() {
    return installFolder() / "lib/lucivox/tests/texture-probe";
}

/// Runs the kernels of probe.cu.
class Prober {
public:
    explicit Prober(const Device& device) : kernels_{device.load(probeModulePath())} {}

    [[nodiscard]] const KernelModule& kernels() const { return kernels_; }

    [[nodiscard]] std::vector<TexelBits> read(const Texture& texture,
                                              const std::vector<TextureQuery>& queries) const {
        const Buffer asked{kernels_.device(), queries};
        const Buffer results{kernels_.device(), queries.size() * sizeof(TexelBits)};
        launch(kernels_.kernel("readTexture"), {int(queries.size()), 1, 1},
               TextureProbe{texture.view(), ProbeShape(texture.resource().shape().kind),
                            texture.sampler().givesFloats(texture.resource().format()),
                            asked.pointer<TextureQuery>(), results.pointer<TexelBits>()});
        return results.download<TexelBits>();
    }

private:
    KernelModule kernels_;
};

/// A suite that runs on several devices, with the probe kernels at hand.
class Probing : public OnEveryDevice {
protected:
    const Prober& prober() { return prober_ ? *prober_ : prober_.emplace(device()); }
    Kernel kernel(std::string_view name) { return prober().kernels().kernel(name); }

    template <class Texel = Float4>
    Texel read(const Texture& texture, const TextureQuery& query) {
        return bitCast<Texel>(prober().read(texture, {query}).front());
    }

    /// The first channel.
    float sample(const Texture& texture, Float3 at, int layer = 0) {
        return read(texture, {.at = at, .layer = layer}).x;
    }

private:
    std::optional<Prober> prober_;
};

inline constexpr TexelFormat oneFloat{TexelType::F32, 1}, fourFloats{TexelType::F32, 4},
    oneByte{TexelType::U8, 1}, fourBytes{TexelType::U8, 4};

/// One small array of each kind, with odd sizes.
inline std::vector<ArrayDesc> everyKind(TexelFormat format) {
    return {ArrayDesc::plain1D(13, format),          ArrayDesc::plain2D({11, 6}, format),
            ArrayDesc::plain3D({7, 5, 6}, format),   ArrayDesc::layered1D(9, 3, format),
            ArrayDesc::layered2D({6, 7}, 3, format), ArrayDesc::cubemap(6, format),
            ArrayDesc::layeredCubemap(5, 2, format)};
}

inline std::vector<TexelFormat> everyFormat() {
    std::vector<TexelFormat> formats;
    for (int type = 0; type <= int(TexelType::F32); ++type)
        for (const int channels : {1, 2, 4}) formats.push_back({TexelType(type), channels});
    return formats;
}

/// Any integers, or floats between -1 and 1.
inline std::vector<Byte> randomTexels(const ArrayDesc& desc, std::mt19937& random) {
    std::vector<Byte> bytes(desc.bytes());
    std::uniform_real_distribution<float> number{-1, 1};
    const size_t width = desc.format.channelBytes();
    for (size_t at = 0; at < bytes.size(); at += width) {
        const unsigned bits = desc.format.type == TexelType::F32 ? bitCast<unsigned>(number(random))
                              : desc.format.type == TexelType::F16 ? toHalfBits(number(random))
                                                                   : random();
        std::memcpy(&bytes[at], &bits, width);
    }
    return bytes;
}

/// `value(index)` for each texel of a box, x fastest.
template <class Value>
auto tabulate(Int3 size, Value value) {
    std::vector<decltype(value(size))> values;
    for (int z = 0; z < size.z; ++z)
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x) values.push_back(value(Int3{x, y, z}));
    return values;
}

}  // namespace lucivox::test
