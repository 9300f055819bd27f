#include <lucivox/cpu/texture_model.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <lucivox/cpu/host_array.hpp>
#include <lucivox/kernels/texture/half.hpp>
#include <lucivox/texture/srgb.hpp>

namespace lucivox {
namespace {

constexpr std::array modelAxes{&Int3::x, &Int3::y, &Int3::z};
constexpr std::array coordinateAxes{&Float3::x, &Float3::y, &Float3::z};

template <class Stored>
double channelAt(const Byte* texel, int channel, bool normalize) {
    Stored value;
    std::memcpy(&value, texel + channel * sizeof value, sizeof value);
    return normalize ? std::max(-1., double(value) / std::numeric_limits<Stored>::max()) : value;
}

double decodedChannel(TexelType type, const Byte* texel, int channel, bool normalize) {
    switch (type) {
        case TexelType::U8: return channelAt<uint8_t>(texel, channel, normalize);
        case TexelType::I8: return channelAt<int8_t>(texel, channel, normalize);
        case TexelType::U16: return channelAt<uint16_t>(texel, channel, normalize);
        case TexelType::I16: return channelAt<int16_t>(texel, channel, normalize);
        case TexelType::U32: return channelAt<uint32_t>(texel, channel, false);
        case TexelType::I32: return channelAt<int32_t>(texel, channel, false);
        case TexelType::F16: return fromHalfBits(int(channelAt<uint16_t>(texel, channel, false)));
        default: return channelAt<float>(texel, channel, false);
    }
}

}  // namespace

TextureModel::TextureModel(const ArrayDesc& shape, const SamplerDesc& sampler,
                           std::vector<TexelMemory> levels)
    : shape_{shape},
      sampler_{sampler},
      levels_{std::move(levels)},
      dimensions_{shape.dimensions()},
      givesFloats_{sampler.givesFloats(shape.format)} {
    texels = levels_.front();
    read = [](const CpuTexture& texture, const TextureQuery& query) {
        const auto& model = static_cast<const TextureModel&>(texture);
        const Channels values = model.answer(query);
        const auto bits = [&](double value) {
            return model.givesFloats_ ? std::bit_cast<unsigned>(float(value))
                                      : unsigned(int64_t(value));
        };
        return TexelBits{bits(values[0]), bits(values[1]), bits(values[2]), bits(values[3])};
    };
}

TextureModel::Channels TextureModel::stored(const TexelMemory& level, Int3 at) const {
    Channels values{};
    for (int channel = 0; channel < level.channels; ++channel) {
        values[channel] = decodedChannel(level.type, texelAt(level, at), channel, givesFloats_);
        if (sampler_.srgb && channel < 3) values[channel] = srgbToLight(float(values[channel]));
    }
    return values;
}

TextureModel::Channels TextureModel::addressed(const TexelMemory& level, Int3 at) const {
    for (int axis = 0; axis < dimensions_; ++axis) {
        int& index = at.*modelAxes[axis];
        const int size = level.size.*modelAxes[axis];
        if (index >= 0 && index < size) continue;
        const int inPair = (index % (2 * size) + 2 * size) % (2 * size);
        switch (sampler_.address[axis]) {
            case AddressMode::Border: return sampler_.border;
            case AddressMode::Clamp: index = std::clamp(index, 0, size - 1); break;
            case AddressMode::Wrap: index = inPair % size; break;
            case AddressMode::Mirror: index = std::min(inPair, 2 * size - 1 - inPair); break;
        }
    }
    return stored(level, at);
}

TextureModel::Channels TextureModel::filtered(const TexelMemory& level, Float3 at,
                                              int slice) const {
    const bool linear = sampler_.filter == Filter::Linear;
    Int3 first{0, 0, slice};
    std::array<double, 3> fraction{};
    for (int axis = 0; axis < dimensions_; ++axis) {
        double x = at.*coordinateAxes[axis];
        if (sampler_.coordinates == Coordinates::Normalized) x *= level.size.*modelAxes[axis];
        x = std::isnan(x) ? 0 : std::clamp(x, -1e9, 1e9);
        if (linear) x = std::floor(x * 256 - 127.5) / 256;
        first.*modelAxes[axis] = int(std::floor(x));
        if (linear) fraction[axis] = x - std::floor(x);
    }
    if (!linear) return addressed(level, first);
    Channels sum{};
    for (int corner = 0; corner < 1 << dimensions_; ++corner) {
        double weight = 1;
        for (int axis = 0; axis < dimensions_; ++axis)
            weight *= (corner >> axis & 1) != 0 ? fraction[axis] : 1 - fraction[axis];
        if (weight == 0) continue;
        const Channels texel =
            addressed(level, first + Int3{corner & 1, corner >> 1 & 1, corner >> 2});
        for (int channel = 0; channel < 4; ++channel) sum[channel] += weight * texel[channel];
    }
    return sum;
}

TextureModel::Channels TextureModel::atLevel(Float3 at, int slice, float level) const {
    return filtered(levels_[std::clamp(int(level + .5f), 0, int(levels_.size()) - 1)], at, slice);
}

TextureModel::Channels TextureModel::answer(const TextureQuery& query) const {
    if (query.form == TextureQuery::Form::Fetch) {
        for (const auto axis : modelAxes)
            if (unsigned(query.index.*axis) >= unsigned(texels.size.*axis)) return {};
        return stored(texels, query.index);
    }
    return atLevel(query.at, std::clamp(query.layer, 0, shape_.layers() - 1), query.level);
}

}  // namespace lucivox
