#pragma once

// The arithmetic of the texture unit's filter, as measured on Hopper GPUs.

#include <array>

#include <lucivox/texture/sampler.hpp>

namespace lucivox {

/// Fractions and weights are counted in 256ths.
inline constexpr int wholeWeight = 256;

/// The share of `total` that a fraction stands for, rounded as the hardware does.
[[nodiscard]] constexpr int shareOf(int total, int fraction) {
    return (total * fraction + wholeWeight / 2) / wholeWeight;
}

/// Two by two texels, x fastest. One that is null takes no part, even if it would be NaN.
struct TexelQuad {
    std::array<const Byte*, 4> texels{};
    std::array<int, 4> weights{};
};

/// Splits `total` among the corners of a quad. The weights are whole numbers, and sum to it.
[[nodiscard]] constexpr std::array<int, 4> quadWeights(int total, int fractionX, int fractionY) {
    const int right = shareOf(total, fractionX), left = total - right;
    const int first = shareOf(left, wholeWeight - fractionY), last = shareOf(right, fractionY);
    return {first, right - last, left - first, last};
}

/// Turns stored texels into what a kernel reads.
class TexelBlender {
public:
    /// Of weights times texels, for each channel.
    using Sums = std::array<double, 4>;

    TexelBlender(TexelFormat format, const SamplerDesc& sampler);

    [[nodiscard]] const Byte* border() const { return border_.data(); }

    [[nodiscard]] TexelBits unfiltered(const Byte* texel) const;
    [[nodiscard]] TexelBits gathered(const Byte* texel) const;

    void add(const TexelQuad& quad, Sums& sums) const { (this->*add_)(quad, sums); }
    /// From sums whose weights came to wholeWeight.
    [[nodiscard]] TexelBits finish(const Sums& sums) const;

private:
    template <class Stored>
    void addAs(const TexelQuad& quad, Sums& sums) const;
    [[nodiscard]] float finishChannel(double sum, int channel) const;

    TexelFormat format_;
    bool normalizes_;
    int srgbChannels_;
    std::array<Byte, 16> border_{};
    void (TexelBlender::*add_)(const TexelQuad&, Sums&) const = nullptr;
};

}  // namespace lucivox
