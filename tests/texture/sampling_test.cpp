// Expected values come from the formulas in the CUDA programming guide's "Texture Fetching".

#include <cmath>
#include <limits>

#include "probing.hpp"

namespace lucivox::test {
namespace {

using testing::FieldsAre;
using testing::FloatNear;
using Form = TextureQuery::Form;

constexpr std::array steps{10.f, 20.f, 40.f, 80.f};
constexpr SamplerDesc blending{.filter = Filter::Linear};

float indexCode(Int3 at) { return float(at.x + 16 * at.y + 256 * at.z); }

class Sampling : public Probing {
protected:
    template <class T, size_t Count>
    Texture line(const std::array<T, Count>& texels, const SamplerDesc& sampler = {}) {
        return Texture::fromHost(device(), ArrayDesc::plain1D(Count, TexelFormat::of<T>()), texels,
                                 sampler);
    }

    Texture coded(const ArrayDesc& desc, const SamplerDesc& sampler = {}) {
        return Texture::fromHost(device(), desc, tabulate(desc.size, indexCode), sampler);
    }

    /// Each texel holds the number of its level.
    Texture numberedLevels(const ArrayDesc& desc, const SamplerDesc& sampler) {
        const MipmappedArray chain{device(), desc};
        for (int level = 0; level < chain.levelCount(); ++level)
            chain.level(level).upload(std::vector<float>(desc.bytes() / 4, float(level)));
        return Texture{chain, sampler};
    }

    float atLevel(const Texture& texture, float level) {
        return read(texture, {.form = Form::Level, .at = {.5f, .4f, .3f}, .level = level}).x;
    }
};
INSTANTIATE_TEST_SUITE_P(, Sampling, everyDevice(), deviceName);

TEST_P(Sampling, PointFilteringTakesTheFloor) {
    const Texture texture = line(steps);
    EXPECT_EQ(sample(texture, {.999f}), 10);
    EXPECT_EQ(sample(texture, {1}), 20);
    EXPECT_EQ(sample(texture, {-3}), 10);
    EXPECT_EQ(sample(texture, {4}), 80);
    EXPECT_EQ(sample(line(steps, {.coordinates = Coordinates::Normalized}), {.5f}), 40);
}

TEST_P(Sampling, LinearWeightsHaveEightFractionalBits) {
    const Texture texture = line(steps, blending);
    EXPECT_EQ(sample(texture, {1.5f}), 20);
    EXPECT_EQ(sample(texture, {1.75f}), 25);
    EXPECT_EQ(sample(texture, {1.5f + .4f / 256}), 20);
    EXPECT_EQ(sample(texture, {1.5f + .6f / 256}), 20 + 20.f / 256);
}

TEST_P(Sampling, FiltersEveryAxisButNotAcrossLayers) {
    const Float3 at{1.75f, 2, 3.25f};
    const std::array expected{1.25f, 1.25f + 24, 1.25f + 24 + 704, 1.25f + 512, 1.25f + 24 + 512};
    for (size_t kind = 0; kind < expected.size(); ++kind)
        EXPECT_EQ(sample(coded(everyKind(oneFloat)[kind], blending), at, 2), expected[kind]);
}

TEST_P(Sampling, AddressModesDecideWhatLiesOutside) {
    const auto around = [&](AddressMode mode) {
        SamplerDesc sampler = blending.withAddress(mode);
        sampler.coordinates = Coordinates::Normalized;
        sampler.border = {-2};
        const Texture texture = line(steps, sampler);
        return std::tuple{sample(texture, {-.375f}), sample(texture, {0}), sample(texture, {.375f}),
                          sample(texture, {1.125f})};
    };
    EXPECT_THAT(around(AddressMode::Wrap), FieldsAre(40, 45, 20, 10));
    EXPECT_THAT(around(AddressMode::Clamp), FieldsAre(10, 10, 20, 80));
    EXPECT_THAT(around(AddressMode::Mirror), FieldsAre(20, 10, 20, 80));
    EXPECT_THAT(around(AddressMode::Border), FieldsAre(-2, 4, 20, -2));
}

TEST_P(Sampling, EachAxisHasItsOwnAddressMode) {
    const Texture texture =
        coded(ArrayDesc::plain3D({4, 4, 4}, oneFloat),
              {.address = {AddressMode::Wrap, AddressMode::Mirror, AddressMode::Clamp},
               .coordinates = Coordinates::Normalized});
    EXPECT_EQ(sample(texture, {1.3f, 1.3f, 1.3f}), indexCode({1, 2, 3}));
}

TEST_P(Sampling, IntegersAreReadAsTheyAreOrNormalised) {
    const SamplerDesc normalized{.read = ReadMode::NormalizedFloat};
    const std::array small{Vec4<int8_t>{-128, -127, 64, 127}};
    EXPECT_THAT(read<Vec4<int>>(line(small), {}), FieldsAre(-128, -127, 64, 127));
    EXPECT_THAT(read(line(small, normalized), {}), FieldsAre(-1, -1, 64.f / 127, 1));
    EXPECT_THAT(read(line(std::array{Vec2<uint16_t>{65535, 13107}}, normalized), {}),
                FieldsAre(1, .2f, 0, 0));

    const Texture labels =
        line(std::array{4'000'000'001U},
             SamplerDesc{.border = {4'000'000'002.}}.withAddress(AddressMode::Border));
    EXPECT_EQ(read<TexelBits>(labels, {}).x, 4'000'000'001U);
    EXPECT_EQ(read<TexelBits>(labels, {.at = {-1}}).x, 4'000'000'002U);
}

TEST_P(Sampling, FilteredIntegersHaveSixteenBitsAndHalvesEleven) {
    const auto third = [&]<class T>(T a, T b) {
        const auto sampler = SamplerDesc::interpolating(TexelFormat::of<T>());
        return sample(line(std::array{a, b}, sampler), {.5f + 85.f / 256});
    };
    EXPECT_EQ(third(uint8_t{0}, uint8_t{1}), 85.f / 65535);
    EXPECT_EQ(third(uint16_t{100}, uint16_t{104}), 101.f / 65535);
    EXPECT_EQ(third(int16_t{-100}, int16_t{-104}), -101.f / 32767);
    EXPECT_EQ(third(_Float16(1024.f), _Float16(1028.f)), 1025);
}

TEST_P(Sampling, ANanTexelSpoilsOnlySamplesThatReachIt) {
    const Texture texture =
        line(std::array{3.f, std::numeric_limits<float>::quiet_NaN()}, blending);
    EXPECT_EQ(sample(texture, {.501f}), 3);
    EXPECT_TRUE(std::isnan(sample(texture, {.504f})));
}

TEST_P(Sampling, SrgbIsDecodedBeforeFilteringButAlphaIsNot) {
    SamplerDesc sampler = SamplerDesc::interpolating(fourBytes);
    sampler.srgb = true;
    const Texture texture =
        line(std::array{Vec4<Byte>{0, 128, 10, 128}, Vec4<Byte>{255, 128, 10, 128}}, sampler);
    const auto within8Bits = [](float light) { return FloatNear(light, light / 256); };
    EXPECT_THAT(read(texture, {.at = {1}}),
                FieldsAre(.5f, within8Bits(.21586f), FloatNear(10 / 255.f / 12.92f, 0x1p-15f),
                          128.f / 255));
}

TEST_P(Sampling, FetchesByIndexIgnoreTheSamplerAndGiveZeroOutside) {
    const auto fetch = [&](const Texture& texture, Int3 index) {
        return read(texture, {.form = Form::Fetch, .index = index}).x;
    };
    const Texture linear{ResourceDesc::linear(Buffer{device(), steps}, oneFloat, 12)};
    EXPECT_EQ(fetch(linear, {2}), 40);
    EXPECT_EQ(fetch(linear, {3}), 0);
    EXPECT_EQ(fetch(line(steps, blending), {3}), 80);
    const Texture volume =
        coded(ArrayDesc::plain3D({4, 4, 4}, oneFloat),
              {.filter = Filter::Linear, .coordinates = Coordinates::Normalized});
    EXPECT_EQ(fetch(volume, {1, 2, 3}), indexCode({1, 2, 3}));
    EXPECT_EQ(fetch(volume, {-1, 2, 3}), 0);
}

TEST_P(Sampling, APitchedBufferIsFilteredLikeAnArray) {
    const Buffer rows{device(), tabulate({8, 3, 1}, indexCode)};
    const Texture texture{ResourceDesc::pitched(rows, oneFloat, {5, 3}, 32), blending};
    EXPECT_EQ(sample(texture, {1.75f, 2}), 1.25f + 24);
    EXPECT_EQ(sample(texture, {7, .5f}), 4);
}

TEST_P(Sampling, GatherGivesTheFourTexelsOfABilinearSample) {
    const auto texels = tabulate({4, 4, 1}, [](Int3 at) { return Int2{-1, at.x + 10 * at.y}; });
    const Texture texture = Texture::fromHost(
        device(), ArrayDesc::plain2D({4, 4}, TexelFormat::of<Int2>()).withGather(), texels);
    // The guide's example: 2.49805 rounds to the centre of texel 2.
    EXPECT_THAT(read<Vec4<int>>(texture, {.form = Form::Gather, .at = {2.49805f, 1}, .channel = 1}),
                FieldsAre(12, 13, 3, 2));
}

TEST_P(Sampling, ACubemapsFaceIsThatOfTheLargestComponent) {
    const SamplerDesc sampler{.coordinates = Coordinates::Normalized};
    const Texture cube = coded(ArrayDesc::cubemap(4, oneFloat), sampler);
    const Texture cubes = coded(ArrayDesc::layeredCubemap(4, 2, oneFloat), sampler);
    // On each face (s, t) / m is (0.75, -0.25), which is in texel (3, 1).
    const std::array<Float3, 6> directions{
        {{4, 1, -3}, {-4, 1, 3}, {3, 4, -1}, {3, -4, 1}, {3, 1, 4}, {-3, 1, -4}}};
    for (int face = 0; face < 6; ++face) {
        EXPECT_EQ(sample(cube, directions[face]), indexCode({3, 1, face}));
        EXPECT_EQ(sample(cubes, directions[face], 1), indexCode({3, 1, 6 + face}));
    }
}

TEST_P(Sampling, ASeamlessCubemapBlendsTheFacesThatMeet) {
    const auto cube = [&](bool seamless) {
        return coded(ArrayDesc::cubemap(1, oneFloat), {.filter = Filter::Linear,
                                                       .coordinates = Coordinates::Normalized,
                                                       .seamlessCubemap = seamless});
    };
    EXPECT_EQ(sample(cube(false), {1, 0, 1}), 256 * 4);
    EXPECT_EQ(sample(cube(true), {1, 0, 1}), 256 * (0 + 4) / 2);
    EXPECT_NEAR(sample(cube(true), {1, 1, 1}), 256 * (0 + 2 + 4) / 3., 4);  // a 256th of the range
}

TEST_P(Sampling, AnExplicitLevelIsBiasedClampedAndFiltered) {
    SamplerDesc sampler = SamplerDesc::mipmapping(oneFloat);
    for (const ArrayDesc& desc : everyKind(oneFloat))
        EXPECT_EQ(atLevel(numberedLevels(desc, sampler), 1.25f), 1.25f) << desc.name();

    const auto square = ArrayDesc::plain2D({32, 32}, oneFloat);
    EXPECT_EQ(atLevel(numberedLevels(square, sampler), 9), 5);
    sampler.levelBias = .5f;
    sampler.minLevel = 1;
    sampler.maxLevel = 3.5f;
    const Texture bounded = numberedLevels(square, sampler);
    EXPECT_EQ(atLevel(bounded, 0), 1);
    EXPECT_EQ(atLevel(bounded, 2.25f), 2.75f);
    EXPECT_EQ(atLevel(bounded, 4), 3.5f);
    sampler.mipFilter = Filter::Point;
    EXPECT_EQ(atLevel(numberedLevels(square, sampler), 2.25f), 3);
}

TEST_P(Sampling, GradientsChooseTheLevelWhoseTexelsMatchThePixel) {
    SamplerDesc sampler = SamplerDesc::mipmapping(oneFloat);
    for (const ArrayDesc& desc : everyKind(oneFloat)) {
        // A cube's face is two units wide.
        const Float3 dx{(desc.isCubemap() ? 4.f : 2.f) / desc.size.x};
        const TextureQuery query{.form = Form::Gradient, .at = {0, 0, 1}, .dx = dx};
        EXPECT_NEAR(read(numberedLevels(desc, sampler), query).x, 1, 2. / 256) << desc.name();
    }
    for (const auto& [anisotropy, level] : {std::pair{1, 4}, {4, 2}, {16, 1}}) {
        sampler.maxAnisotropy = anisotropy;
        const Texture texture = numberedLevels(ArrayDesc::plain2D({64, 64}, oneFloat), sampler);
        const TextureQuery query{.form = Form::Gradient, .dx = {16.f / 64}, .dy = {0, 2.f / 64}};
        EXPECT_NEAR(read(texture, query).x, level, 2. / 256);
    }
}

}  // namespace
}  // namespace lucivox::test
