#include <lucivox/texture/border.hpp>

#include <cmath>

#include <lucivox/texture/srgb.hpp>

namespace lucivox {
namespace {

/// The stored number that is read as 1.
double storedOne(const SamplerDesc& sampler, TexelFormat format) {
    return sampler.read == ReadMode::NormalizedFloat ? format.largestInteger() : 1;
}

bool isSrgbChannel(const SamplerDesc& sampler, TexelFormat format, int channel) {
    return sampler.srgb && channel < srgbChannelCount(format.channels);
}

}  // namespace

std::array<double, 4> storedBorder(const SamplerDesc& sampler, TexelFormat format) {
    std::array<double, 4> stored{};
    for (int channel = 0; channel < format.channels; ++channel) {
        double value = sampler.border[channel];
        if (isSrgbChannel(sampler, format, channel)) value = lightToSrgb(float(value));
        stored[channel] = format.type == TexelType::F16 ? double(_Float16(value))
                          : format.type == TexelType::F32
                              ? value
                              : std::round(value * storedOne(sampler, format));
    }
    return stored;
}

std::array<double, 4> roundedBorder(const SamplerDesc& sampler, TexelFormat format) {
    std::array<double, 4> color = storedBorder(sampler, format);
    for (int channel = 0; channel < format.channels; ++channel) {
        color[channel] /= storedOne(sampler, format);
        if (isSrgbChannel(sampler, format, channel))
            color[channel] = srgbToLight(float(color[channel]));
    }
    return color;
}

}  // namespace lucivox
