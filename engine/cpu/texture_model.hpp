#pragma once

#include <array>
#include <vector>

#include <lucivox/texture/array.hpp>
#include <lucivox/texture/sampler.hpp>

namespace lucivox {

/// What a GPU's texture unit does, in software.
class TextureModel : public CpuTexture {
public:
    TextureModel(const ArrayDesc& shape, const SamplerDesc& sampler,
                 std::vector<TexelMemory> levels);

    [[nodiscard]] const SamplerDesc& sampler() const { return sampler_; }

private:
    /// Exact for every stored type.
    using Channels = std::array<double, 4>;

    [[nodiscard]] Channels answer(const TextureQuery& query) const;
    [[nodiscard]] Channels stored(const TexelMemory& level, Int3 at) const;
    [[nodiscard]] Channels addressed(const TexelMemory& level, Int3 at) const;
    [[nodiscard]] Channels filtered(const TexelMemory& level, Float3 at, int slice) const;
    [[nodiscard]] Channels atLevel(Float3 at, int slice, float level) const;

    ArrayDesc shape_;
    SamplerDesc sampler_;
    std::vector<TexelMemory> levels_;
    int dimensions_;
    bool givesFloats_;
};

}  // namespace lucivox
