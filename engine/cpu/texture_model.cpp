#include <lucivox/cpu/texture_model.hpp>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include <lucivox/cpu/cube_faces.hpp>
#include <lucivox/cpu/footprint.hpp>
#include <lucivox/cpu/host_array.hpp>

namespace lucivox {
namespace {

/// For numbers that an int64_t holds. The baseline instruction set has no rounding instruction.
int64_t floorToInteger(double value) {
    const auto whole = int64_t(value);
    return whole - int64_t{double(whole) > value};
}

/// A coordinate in 512ths of a texel, rounded down. A normalised one is first cut to so many binary
/// `places`; zero means that it is in texels.
int64_t fixedPoint(float coordinate, int size, int places) {
    // NaN and denormals count as zero. From 2^24 on every float is a whole number of periods.
    const double x =
        std::abs(coordinate) >= FLT_MIN ? std::clamp(coordinate, -0x1p24f, 0x1p24f) : 0;
    if (places == 0) return floorToInteger(x * 512);
    return int64_t(__int128_t{floorToInteger(x * (1 << places))} * size >> (places - 9));
}

/// For Border, any index outside the texture.
int addressed(int64_t index, int size, AddressMode mode) {
    if (index >= 0 && index < size) return int(index);
    if (mode == AddressMode::Border) return index < 0 ? -1 : size;
    if (mode == AddressMode::Clamp) return index < 0 ? 0 : size - 1;
    const int inPair = int((index % (2 * size) + 2 * size) % (2 * size));
    return mode == AddressMode::Wrap ? inPair % size : std::min(inPair, 2 * size - 1 - inPair);
}

bool isWithin(int index, int size) { return unsigned(index) < unsigned(size); }

bool holds(const TexelMemory& level, Int3 at) {
    return isWithin(at.x, level.size.x) && isWithin(at.y, level.size.y) &&
           isWithin(at.z, level.size.z);
}

/// In 256ths, rounded towards zero. NaN counts as zero.
int fixedLevel(float level) {
    return std::isnan(level) ? 0 : int(std::clamp(level, -64.f, 64.f) * wholeWeight);
}

/// Only three faces meet at a cube's corner; they share the weight of the missing fourth texel.
void shareMissingCorner(TexelQuad& quad, int missing) {
    const int share = (quad.weights[missing] + 1) / 3;
    const int rest = quad.weights[missing] - 3 * share;
    for (int& weight : quad.weights) weight += share;
    quad.weights[missing ^ 3] += rest;
    quad.weights[missing] = 0;
}

}  // namespace

TextureModel::TextureModel(const ArrayDesc& shape, const SamplerDesc& sampler,
                           std::vector<TexelMemory> levels)
    : shape_{shape},
      sampler_{sampler},
      levels_{std::move(levels)},
      blender_{shape.format, sampler},
      dimensions_{shape.dimensions()},
      layers_{shape.layers()} {
    texels = levels_.front();
    read = [](const CpuTexture& texture, const TextureQuery& query) {
        return static_cast<const TextureModel&>(texture).answer(query);
    };
}

TexelBits TextureModel::answer(const TextureQuery& query) const {
    using enum TextureQuery::Form;
    switch (query.form) {
        case Fetch: return fetch(query.index);
        case Gather: return gather(query.at, query.channel);
        case Gradient: return withGradients(query);
        case Level: return atLevel(placeOf(query), biasedLevel(query.level));
        default: return atLevel(placeOf(query), clampedLevel(0));
    }
}

TexelBits TextureModel::fetch(Int3 index) const {
    return holds(texels, index) ? blender_.unfiltered(texelAt(texels, index)) : TexelBits{};
}

TexelBits TextureModel::gather(Float3 at, int channel) const {
    const auto spans = spansAt({at}, texels, Reach::Gather);
    const auto corner = [&](int x, int y) {
        const Byte* texel = texelOrBorder(texels, {spans[0].index[x], spans[1].index[y], 0});
        return std::bit_cast<std::array<unsigned, 4>>(blender_.gathered(texel))[channel & 3];
    };
    return {corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)};
}

TexelBits TextureModel::withGradients(const TextureQuery& query) const {
    const Place centre = placeOf(query);
    if (sampler_.coordinates == Coordinates::Texel) return atLevel(centre, 0);

    const Float3 size = convert<float>(texels.size);
    const auto inTexels = [&](Float3 change) {
        return size * (shape_.isCubemap() ? changeOnFace(query.at, change) : change);
    };
    const auto leavesFace = [&](Float3 change) {
        return shape_.isCubemap() && facePoint(query.at + change).face != centre.slice % 6;
    };
    const bool isotropic = dimensions_ == 3 || shape_.kind == ArrayKind::Layered1D ||
                           leavesFace(query.dx) || leavesFace(query.dy);
    const Footprint footprint{inTexels(query.dx), inTexels(query.dy),
                              isotropic ? 1 : sampler_.maxAnisotropy};
    const int level = biasedLevel(std::log2(footprint.width));
    const float ratio = footprint.length / std::max(footprint.width, 1.f);
    if (!std::isgreater(ratio, 1)) return atLevel(centre, level);

    const SampleRow row{ratio};
    Sums total{};
    for (int sample = 0; sample < row.count; ++sample) {
        Sums sums{};
        addLevels({centre.at + footprint.longAxis / size * row.offset(sample), centre.slice}, level,
                  sums);
        for (int channel = 0; channel < 4; ++channel)
            total[channel] += row.weight(sample) * sums[channel];
    }
    return blender_.finish(total);
}

int TextureModel::clampedLevel(int level) const {
    if (levels_.size() == 1) return 0;
    return std::min(std::clamp(level, fixedLevel(sampler_.minLevel), fixedLevel(sampler_.maxLevel)),
                    int(levels_.size() - 1) * wholeWeight);
}

int TextureModel::biasedLevel(float level) const {
    return clampedLevel(fixedLevel(level) + fixedLevel(sampler_.levelBias));
}

TexelBits TextureModel::atLevel(const Place& place, int level) const {
    if (sampler_.filter == Filter::Point && sampler_.mipFilter == Filter::Point) {
        const TexelMemory& nearest = levels_[shareOf(1, level)];
        const auto [x, y, z] = spansAt(place, nearest, Reach::Nearest);
        return blender_.unfiltered(texelOrBorder(nearest, {x.index[0], y.index[0], z.index[0]}));
    }
    Sums sums{};
    addLevels(place, level, sums);
    return blender_.finish(sums);
}

void TextureModel::addLevels(const Place& place, int level, Sums& sums) const {
    if (sampler_.mipFilter == Filter::Point)
        return addLevel(place, levels_[shareOf(1, level)], wholeWeight, sums);
    const int finer = level / wholeWeight, fraction = level % wholeWeight;
    addLevel(place, levels_[finer], wholeWeight - fraction, sums);
    if (fraction != 0) addLevel(place, levels_[finer + 1], fraction, sums);
}

[[gnu::flatten]] void TextureModel::addLevel(const Place& place, const TexelMemory& level,
                                             int weight, Sums& sums) const {
    const auto [x, y, z] =
        spansAt(place, level, sampler_.filter == Filter::Point ? Reach::Nearest : Reach::Blend);
    const int nearWeight = shareOf(weight, wholeWeight - z.fraction);
    for (int slice = 0; slice < (z.fraction == 0 ? 1 : 2); ++slice) {
        TexelQuad quad{.weights = quadWeights(slice == 0 ? nearWeight : weight - nearWeight,
                                              x.fraction, y.fraction)};
#pragma GCC unroll 4
        for (int corner = 0; corner < 4; ++corner) {
            const int column = corner % 2, row = corner / 2;
            if (column > x.fraction || row > y.fraction) continue;
            quad.texels[corner] =
                texelOrBorder(level, {x.index[column], y.index[row], z.index[slice]});
            if (!quad.texels[corner]) shareMissingCorner(quad, corner);
        }
        blender_.add(quad, sums);
    }
}

TextureModel::Place TextureModel::placeOf(const TextureQuery& query) const {
    // The layer is read as unsigned, so a negative one is the last.
    const int layer = int(std::min<unsigned>(query.layer, layers_ - 1));
    if (!shape_.isCubemap()) return {query.at, layer};
    const FacePoint point = facePoint(query.at);
    return {point.at, 6 * layer + point.face};
}

/// Large levels get more precision. That of z depends on the depth alone.
int TextureModel::normalizedPlaces(Int3 size) const {
    if (sampler_.coordinates == Coordinates::Texel) return 0;
    const bool plain = shape_.kind <= ArrayKind::Plain2D && levels_.size() == 1;
    const int side = std::max(size.x, size.y);
    if (side > (plain ? 65536 : 16384)) return 23;
    // The step in depth was found between 2100 and 2304.
    return side > 8192 || (dimensions_ == 3 && size.z > 2176) ? 22 : 21;
}

TextureModel::Span TextureModel::spanAlong(int axis, int64_t halfSteps, int size,
                                           Reach reach) const {
    AddressMode mode = sampler_.address[axis];

    if (reach == Reach::Nearest) return {{addressed(halfSteps >> 9, size, mode)}};

    // From the first texel's centre, to the nearest step.
    int64_t steps = ((halfSteps + 1) >> 1) - wholeWeight / 2;
    if (sampler_.seamlessCubemap) mode = AddressMode::Border;
    if (mode == AddressMode::Clamp && reach == Reach::Blend)
        steps = std::clamp<int64_t>(steps, 0, (size - 1) * wholeWeight);
    return {{addressed(steps >> 8, size, mode), addressed((steps >> 8) + 1, size, mode)},
            int(steps & (wholeWeight - 1))};
}

std::array<TextureModel::Span, 3> TextureModel::spansAt(const Place& place,
                                                        const TexelMemory& level,
                                                        Reach reach) const {
    const auto along = [&](int axis, float coordinate, int size) {
        const int places = normalizedPlaces(axis < 2 ? level.size : Int3{1, 1, size});
        return spanAlong(axis, fixedPoint(coordinate, size, places), size, reach);
    };
    return {along(0, place.at.x, level.size.x),
            dimensions_ > 1 ? along(1, place.at.y, level.size.y) : Span{},
            dimensions_ > 2 ? along(2, place.at.z, level.size.z) : Span{{place.slice}}};
}

/// Null past the corner of a seamless cubemap.
const Byte* TextureModel::texelOrBorder(const TexelMemory& level, Int3 index) const {
    if (holds(level, index)) return texelAt(level, index);
    if (!sampler_.seamlessCubemap) return blender_.border();
    if (!isWithin(index.x, level.size.x) && !isWithin(index.y, level.size.y)) return nullptr;
    const Int3 layerStart{0, 0, index.z / 6 * 6};
    return texelAt(level, texelOverEdge(index - layerStart, level.size.x) + layerStart);
}

}  // namespace lucivox
