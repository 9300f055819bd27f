#include <lucivox/cpu/texel_blender.hpp>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>

#include <lucivox/kernels/texture/half.hpp>
#include <lucivox/texture/border.hpp>
#include <lucivox/texture/srgb.hpp>

namespace lucivox {
namespace {

template <class Visit>
auto withStoredType(TexelType type, Visit visit) {
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in type
    switch (type) {
        case TexelType::U8: return visit(uint8_t{});
        case TexelType::I8: return visit(int8_t{});
        case TexelType::U16: return visit(uint16_t{});
        case TexelType::I16: return visit(int16_t{});
        case TexelType::U32: return visit(uint32_t{});
        case TexelType::I32: return visit(int32_t{});
        case TexelType::F16: return visit(_Float16{});
        default: return visit(float{});
    }
    // NOLINTEND(bugprone-branch-clone)
}

template <class Stored>
auto storedChannel(const Byte* texel, int channel) {
    Stored value;
    std::memcpy(&value, texel + channel * sizeof value, sizeof value);
    if constexpr (std::is_same_v<Stored, _Float16>) {
        return fromHalfBits(int{std::bit_cast<uint16_t>(value)});
    } else {
        return value;
    }
}

/// The value of the last of `bits` binary places after the leading one of `value`.
double lastPlace(double value, int bits) {
    return std::bit_cast<double>(std::bit_cast<uint64_t>(value) & 0x7ffULL << 52) / (1 << bits);
}

/// Ties go away from zero.
double roundedToPlace(double value, double place) {
    return double(int64_t(value / place + std::copysign(.5, value))) * place;
}

/// The hardware's table has 8 significant bits. It is the standard's curve, rounded to the
/// nearest, but for these codes, which were measured to be so many steps away.
constexpr std::array<std::pair<int, int>, 14> srgbTableQuirks{{{32, -1},
                                                               {33, 1},
                                                               {65, -1},
                                                               {66, 1},
                                                               {68, -1},
                                                               {70, -1},
                                                               {97, -1},
                                                               {184, 1},
                                                               {186, 1},
                                                               {249, -1},
                                                               {250, -1},
                                                               {251, -1},
                                                               {252, 1},
                                                               {253, 1}}};

const std::array<float, 256> srgbTable = [] {
    const auto step = [](int code) {
        return std::max(lastPlace(srgbToLight(code / 255.f), 7), 0x1p-14);
    };
    std::array<float, 256> table{};
    for (int code = 0; code < 256; ++code)
        table[code] = float(roundedToPlace(srgbToLight(code / 255.f), step(code)));
    for (const auto& [code, steps] : srgbTableQuirks) table[code] += float(steps * step(code));
    return table;
}();

/// Floats are blended in fixed point: each is cut off so many `bits` below the quad's largest.
template <class Read>
double blendAligned(const TexelQuad& quad, int bits, Read read) {
    std::array<double, 4> values{};
    double largest = FLT_MIN, special = 0;
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; ++corner) {
        const float value = quad.texels[corner] ? read(quad.texels[corner]) : 0;
        if (!std::isfinite(value)) {
            special += value;
        } else if (quad.weights[corner] != 0 && std::abs(value) >= FLT_MIN) {
            values[corner] = value;
            largest = std::max<double>(largest, std::abs(value));
        }
    }
    const double place = lastPlace(largest, bits), perPlace = 1 / place;
    int64_t sum = 0;
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; ++corner)
        sum += quad.weights[corner] * int64_t(values[corner] * perPlace);
    return double(sum) * place + special;
}

/// `sum` / wholeWeight, with ties going up.
int64_t unweighted(double sum) { return (int64_t(sum) + wholeWeight / 2) >> 8; }

float roundedToBits(double value, int bits, double leastPlace) {
    return float(std::isfinite(value)
                     ? roundedToPlace(value, std::max(lastPlace(value, bits), leastPlace))
                     : value);
}

}  // namespace

TexelBlender::TexelBlender(TexelFormat format, const SamplerDesc& sampler)
    : format_{format},
      normalizes_{sampler.read == ReadMode::NormalizedFloat},
      srgbChannels_{sampler.srgb ? srgbChannelCount(format.channels) : 0} {
    withStoredType(format.type, [&]<class Stored>(Stored) {
        add_ = &TexelBlender::addAs<Stored>;
        std::array<Stored, 4> texel{};
        std::ranges::transform(storedBorder(sampler, format), texel.begin(),
                               [](double value) { return Stored(value); });
        std::memcpy(border_.data(), texel.data(), sizeof texel);
    });
}

TexelBits TexelBlender::unfiltered(const Byte* texel) const {
    return withStoredType(format_.type, [&]<class Stored>(Stored) {
        const auto bits = [&](int channel) -> unsigned {
            if (channel >= format_.channels) return 0;
            const auto value = storedChannel<Stored>(texel, channel);
            if constexpr (std::is_integral_v<Stored>) {
                if (!normalizes_) return value;
                return std::bit_cast<unsigned>(
                    channel < srgbChannels_
                        ? srgbTable[Byte(value)]
                        : std::max(-1.f, float(value) / float(std::numeric_limits<Stored>::max())));
            } else {
                return std::bit_cast<unsigned>(value);
            }
        };
        return TexelBits{bits(0), bits(1), bits(2), bits(3)};
    });
}

TexelBits TexelBlender::gathered(const Byte* texel) const {
    if (format_.type != TexelType::I8 || !normalizes_) return unfiltered(texel);
    // These are widened to 16 bits, as for filtering.
    Sums sums{};
    add({{texel}, {wholeWeight}}, sums);
    return finish(sums);
}

template <class Stored>
void TexelBlender::addAs(const TexelQuad& quad, Sums& sums) const {
    for (int channel = 0; channel < format_.channels; ++channel) {
        const auto read = [&](const Byte* texel) { return storedChannel<Stored>(texel, channel); };
        if constexpr (!std::is_integral_v<Stored>) {
            sums[channel] += blendAligned(quad, sizeof(Stored) == 2 ? 14 : 27, read);
        } else if (channel < srgbChannels_) {
            sums[channel] +=
                blendAligned(quad, 7, [&](const Byte* texel) { return srgbTable[texel[channel]]; });
        } else {
            int64_t sum = 0;
#pragma GCC unroll 4
            for (int corner = 0; corner < 4; ++corner)
                if (quad.texels[corner])
                    sum += int64_t{quad.weights[corner]} * read(quad.texels[corner]);
            sums[channel] += double(sum);
        }
    }
}

float TexelBlender::finishChannel(double sum, int channel) const {
    if (format_.type == TexelType::F32) return roundedToBits(sum / wholeWeight, 23, 0x1p-149);
    if (format_.type == TexelType::F16 || channel < srgbChannels_)
        return roundedToBits(sum / wholeWeight, 10, 0x1p-24);

    // Integers of either width give a 16-bit result.
    if (format_.type == TexelType::U8) return float(unweighted(257 * sum)) / 65535;
    if (format_.type == TexelType::U16) return float(unweighted(sum)) / 65535;
    const auto whole = int64_t(sum);
    const int64_t wide = format_.type == TexelType::I16
                             ? unweighted(sum)
                             : whole + (((whole >> 4) * 257 + 1024) >> 11);  // times 32767 / 32512
    return std::max(-1.f, float(wide) / 32767);
}

TexelBits TexelBlender::finish(const Sums& sums) const {
    std::array<float, 4> result{};
    for (int channel = 0; channel < format_.channels; ++channel)
        result[channel] = finishChannel(sums[channel], channel);
    return std::bit_cast<TexelBits>(result);
}

}  // namespace lucivox
