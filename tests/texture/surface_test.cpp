#include <bit>
#include <cmath>
#include <cstring>
#include <random>

#include "probing.hpp"

namespace lucivox::test {
namespace {

using testing::ElementsAre;

class Surfaces : public Probing {
protected:
    /// Loads the texels at `places`, or stores `texels` there if any are given.
    std::vector<TexelBits> touch(const Surface& surface, Boundary boundary,
                                 const std::vector<Int3>& places,
                                 std::vector<TexelBits> texels = {}) {
        const bool stores = !texels.empty();
        texels.resize(places.size());
        const Buffer where{device(), places}, what{device(), texels};
        const ArrayDesc& desc = surface.array().desc();
        launch(kernel("touchSurface"), {int(places.size()), 1, 1},
               SurfaceProbe{surface.view(), ProbeShape(desc.kind), boundary, desc.format.bytes(),
                            stores, where.pointer<Int3>(), what.pointer<TexelBits>()});
        device().synchronize();
        return what.download<TexelBits>();
    }

    /// Checks the stored channels that the kernel `paint` leaves, given how a number is stored.
    template <class Stored>
    void expectPainting(Int3 size, Stored (*encode)(float)) {
        const auto format = TexelFormat::of<Vec4<Stored>>();
        const Array array{device(), (size.z > 1 ? ArrayDesc::plain3D(size, format)
                                                : ArrayDesc::plain2D({size.x, size.y}, format))
                                        .withLoadStore()};
        array.upload(std::vector<Byte>(array.bytes()));
        const Surface surface{array};
        launch(kernel("paint"), size, Paint{surface.view(), size.z > 1}, {GridSplit::ImageTiles});
        using Color = std::array<Stored, 4>;
        EXPECT_TRUE(array.download<Color>() ==
                    tabulate(size,
                             [&](Int3 at) {
                                 return at.x == at.y ? Color{}
                                                     : Color{encode(at.x / 8.f), encode(at.y / 8.f),
                                                             encode(at.z - 1.f), encode(1.f / 3)};
                             }))
            << array.desc().name();
    }
};
INSTANTIATE_TEST_SUITE_P(, Surfaces, everyDevice(), deviceName);

template <class Stored>
Stored unorm(float value) {
    return Stored(std::lround(std::clamp(value, 0.f, 1.f) * std::numeric_limits<Stored>::max()));
}

TEST_P(Surfaces, OfEveryKindAndTexelSizeAreReadAndWrittenByTexel) {
    std::mt19937 random{2};
    for (const TexelFormat format :
         {oneByte, {TexelType::F16, 1}, fourBytes, {TexelType::I16, 4}, fourFloats})
        for (const ArrayDesc& desc : everyKind(format)) {
            SCOPED_TRACE(desc.name());
            const auto places = tabulate(desc.size, [](Int3 at) { return at; });
            const auto texels = randomTexels(desc, random);
            const Surface from{Array{device(), desc.withLoadStore()}};
            const Surface to{Array{device(), desc.withLoadStore()}};
            from.array().upload(texels);
            const auto loaded = touch(from, Boundary::Trap, places);
            EXPECT_EQ(std::memcmp(&loaded[3], &texels[3 * format.bytes()], format.bytes()), 0);
            touch(to, Boundary::Trap, places, loaded);
            EXPECT_EQ(to.array().download<Byte>(), texels);
        }
}

TEST_P(Surfaces, ClampOrGiveZeroPastEachEdge) {
    for (const ArrayDesc& desc : everyKind({TexelType::U32, 1})) {
        SCOPED_TRACE(desc.name());
        const Surface surface{Array{device(), desc.withLoadStore()}};
        auto texels = tabulate(desc.size, [count = 0U](Int3) mutable { return ++count; });
        surface.array().upload(texels);
        const auto loaded = [&](Boundary boundary, Int3 at) {
            return touch(surface, boundary, {at}).front().x;
        };
        for (const auto axis : {&Int3::x, &Int3::y, &Int3::z}) {
            if (desc.size.*axis == 1) continue;
            Int3 before, after = desc.size - 1;
            before.*axis = -2;
            after.*axis += 1;
            EXPECT_EQ(loaded(Boundary::Zero, before), 0U);
            EXPECT_EQ(loaded(Boundary::Zero, after), 0U);
            const bool isLayer = axis == &Int3::z && desc.dimensions() < 3;
            EXPECT_EQ(loaded(Boundary::Clamp, before),
                      texels[isLayer ? texels.size() / desc.size.z * (desc.size.z - 1) : 0]);
            EXPECT_EQ(loaded(Boundary::Clamp, after), texels.back());

            touch(surface, Boundary::Clamp, {after}, {{++texels.back()}});
            touch(surface, Boundary::Zero, {before, after}, {{77}, {77}});
            EXPECT_EQ(surface.array().download<unsigned>(), texels);
        }
    }
}

TEST_P(Surfaces, TrapPastAnEdge) {
    // In a process of its own, which CUDA leaves unable to go on.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto overstep = [&] {
        const Surface surface{
            Array{device(), ArrayDesc::plain2D({4, 4}, oneFloat).withLoadStore()}};
        try {
            touch(surface, Boundary::Trap, {{4, 0, 0}}, {{1}});
        } catch (const Error& error) {
            fmt::print(stderr, "{}\n", error.what());
            std::_Exit(3);
        }
    };
    EXPECT_EXIT(overstep(), testing::ExitedWithCode(3), "a kernel failed");
}

TEST_P(Surfaces, ReachOneLevelOfAMipmappedArray) {
    const MipmappedArray chain{device(), ArrayDesc::plain2D({4, 2}, oneByte).withLoadStore()};
    touch(Surface{chain.level(1)}, Boundary::Trap, {{0, 0, 0}, {1, 0, 0}}, {{5}, {6}});
    EXPECT_THAT(chain.level(1).download<Byte>(), ElementsAre(5, 6));
}

TEST_P(Surfaces, StoreColoursInTheirFormatWhereLanesAreActive) {
    for (const Int3 size : {Int3{37, 19, 1}, {11, 5, 4}}) {
        expectPainting(size, unorm<uint8_t>);
        expectPainting(size, unorm<uint16_t>);
        expectPainting<_Float16>(size, [](float value) { return _Float16(value); });
        expectPainting<float>(size, [](float value) { return value; });
    }
}

TEST_P(Surfaces, AndTexturesTakePackets) {
    const Int3 size{7, 6, 3};
    const auto desc = ArrayDesc::plain3D(size, fourFloats).withLoadStore();
    const Texture from = Texture::fromHost(
        device(), desc,
        tabulate(size, [](Int3 at) { return Float4{float(at.x), float(at.y), float(at.z), 5}; }));
    const Surface addend{Array{device(), ArrayDesc::plain3D(size, oneFloat).withLoadStore()}};
    addend.array().upload(tabulate(size, [](Int3 at) { return 100.f * at.y; }));
    const Surface to{Array{device(), desc}};
    launch(kernel("copyPackets"), size, PacketCopy{from.view(), addend.view(), to.view()});
    using Texel = std::array<float, 4>;
    EXPECT_EQ(to.array().download<Texel>(), tabulate(size, [](Int3 at) {
                  return Texel{float(at.y), float(at.x), float(at.z + at.x),
                               5 + at.x + 100.f * at.y};
              }));
}

TEST_P(Surfaces, ConvertHalvesAsTheCompilerDoes) {
    // Every half, the tie that follows it, and the floats on either side of that tie.
    std::vector<float> numbers{1e30f, -65520.f, 65519.996f, INFINITY};
    for (int bits = 0; bits < 0x7bff; ++bits) {
        const float low = std::bit_cast<_Float16>(uint16_t(bits));
        const float tie = (low + float(std::bit_cast<_Float16>(uint16_t(bits + 1)))) / 2;
        numbers.insert(numbers.end(),
                       {-low, tie, std::nextafter(tie, 0.f), std::nextafter(tie, INFINITY)});
    }
    numbers.push_back(NAN);
    const Buffer given{device(), numbers}, halves{device(), given.bytes()},
        back{device(), given.bytes()};
    launch(kernel("convertHalves"), {int(numbers.size()), 1, 1},
           HalfConversions{given.pointer<float>(), halves.pointer<int>(), back.pointer<float>()});
    const auto bits = halves.download<int>();
    const auto widened = back.download<float>();
    for (size_t i = 0; i + 1 < numbers.size(); ++i) {
        ASSERT_EQ(bits[i], std::bit_cast<uint16_t>(_Float16(numbers[i]))) << numbers[i];
        ASSERT_EQ(widened[i], float(_Float16(numbers[i])));
    }
    EXPECT_TRUE(std::isnan(widened.back()));
}

}  // namespace
}  // namespace lucivox::test
