#pragma once

#include <vector>

#include <lucivox/cpu/texel_blender.hpp>
#include <lucivox/texture/array.hpp>

namespace lucivox {

/// What a GPU's texture unit does, in software. Kernels reach it through CpuTexture::read.
class TextureModel : public CpuTexture {
public:
    TextureModel(const ArrayDesc& shape, const SamplerDesc& sampler,
                 std::vector<TexelMemory> levels);

    [[nodiscard]] const SamplerDesc& sampler() const { return sampler_; }

private:
    using Sums = TexelBlender::Sums;

    enum class Reach { Nearest, Blend, Gather };

    /// Coordinates along the filtered axes, and the layer or face that they lie in.
    struct Place {
        Float3 at;
        int slice = 0;
    };

    /// Two neighbouring texels along an axis, after addressing, and the weight of the second.
    struct Span {
        std::array<int, 2> index{};
        int fraction = 0;
    };

    [[nodiscard]] TexelBits answer(const TextureQuery& query) const;
    [[nodiscard]] TexelBits fetch(Int3 index) const;
    [[nodiscard]] TexelBits gather(Float3 at, int channel) const;
    [[nodiscard]] TexelBits withGradients(const TextureQuery& query) const;

    // Levels are counted in 256ths.
    [[nodiscard]] int clampedLevel(int level) const;
    [[nodiscard]] int biasedLevel(float level) const;
    [[nodiscard]] TexelBits atLevel(const Place& place, int level) const;
    void addLevels(const Place& place, int level, Sums& sums) const;
    void addLevel(const Place& place, const TexelMemory& level, int weight, Sums& sums) const;

    [[nodiscard]] Place placeOf(const TextureQuery& query) const;
    [[nodiscard]] int normalizedPlaces(Int3 size) const;
    [[nodiscard]] Span spanAlong(int axis, int64_t halfSteps, int size, Reach reach) const;
    [[nodiscard]] std::array<Span, 3> spansAt(const Place& place, const TexelMemory& level,
                                              Reach reach) const;
    [[nodiscard]] const Byte* texelOrBorder(const TexelMemory& level, Int3 index) const;

    ArrayDesc shape_;
    SamplerDesc sampler_;
    std::vector<TexelMemory> levels_;
    TexelBlender blender_;
    int dimensions_, layers_;
};

}  // namespace lucivox
