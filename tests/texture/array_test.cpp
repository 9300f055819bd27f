#include <numeric>
#include <random>

#include "probing.hpp"

namespace lucivox::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(TexelFormats, ComeFromTypesAndFromBitWidths) {
    EXPECT_EQ(TexelFormat::of<int16_t>(), (TexelFormat{TexelType::I16, 1}));
    EXPECT_EQ(TexelFormat::of<Vec2<_Float16>>(), (TexelFormat{TexelType::F16, 2}));
    EXPECT_EQ(TexelFormat::of<Vec4<uint8_t>>(), fourBytes);
    const auto format = TexelFormat::fromBits(32, 32, 0, 0, ChannelKind::Unsigned);
    EXPECT_EQ(format.name(), "uint32x2");
    EXPECT_EQ(format.channelBytes(), 4);
    EXPECT_EQ(format.bytes(), 8);
}

using Arrays = Probing;
INSTANTIATE_TEST_SUITE_P(, Arrays, everyBackend(), deviceName);

TEST_P(Arrays, OfEveryKindAndFormatGiveBackWhatWasPutIn) {
    std::mt19937 random{1};
    for (const TexelFormat format : everyFormat())
        for (const ArrayDesc& desc : everyKind(format)) {
            SCOPED_TRACE(desc.name());
            const auto texels = randomTexels(desc, random);
            const Array array{device(), desc};
            array.upload(texels);
            EXPECT_EQ(array.download<Byte>(), texels);
            EXPECT_EQ(Array::borrow(device(), array.handle()).desc().name(), desc.name());
        }
}

TEST_P(Arrays, CopyRegionsThroughPitchedHostAndDeviceMemory) {
    for (const ArrayDesc& desc : everyKind({TexelType::I32, 1})) {
        SCOPED_TRACE(desc.name());
        const Int3 first{2, int{desc.size.y > 1}, int{desc.size.z > 1}};
        const Int3 size{3, 1 + 2 * first.y, 1 + first.z};
        const Array array{device(), desc};
        array.upload(std::vector<int>(desc.bytes() / 4, -1));

        // A slice of 17 is no whole number of rows of 5.
        std::vector<int> source(34);
        std::iota(source.begin(), source.end(), 0);
        const Stream stream{device()};
        const CopyOptions pitched{TexelRegion{first, size}, 5 * 4, 17 * 4, &stream};
        const auto expected = tabulate(desc.size, [&](Int3 at) {
            const auto [x, y, z] = at - first;
            const bool inside =
                x >= 0 && y >= 0 && z >= 0 && x < size.x && y < size.y && z < size.z;
            return inside ? x + 5 * y + 17 * z : -1;
        });
        array.upload(source, pitched);
        stream.synchronize();
        EXPECT_EQ(array.download<int>(), expected);

        const Buffer between{device(), 34 * 4};
        between.zero();
        array.copyTo(between, {.region = pitched.region, .rowPitch = 16});
        array.upload(std::vector<int>(desc.bytes() / 4, -1));
        array.copyFrom(between, {.region = pitched.region, .rowPitch = 16});
        EXPECT_EQ(array.download<int>(), expected);

        std::vector<int> back = source;
        back[0] = back[3] = 99;
        array.download(back.data(), pitched);
        stream.synchronize();
        source[3] = 99;  // padding is left alone
        EXPECT_EQ(back, source);
    }
}

TEST_P(Arrays, LargeEnoughToBeStagedKeepTheirTexels) {
    for (const ArrayDesc& desc : {ArrayDesc::plain3D({512, 256, 260}, oneFloat),
                                  ArrayDesc::plain3D({2050, 2100, 2}, oneFloat)}) {
        std::vector<int> texels(desc.bytes() / 4);
        std::iota(texels.begin(), texels.end(), 0);
        const Array array{device(), desc};
        array.upload(texels);
        EXPECT_TRUE(array.download<int>() == texels);
        int last = 0;
        array.download(&last, {.region = TexelRegion{desc.size - 1}});
        EXPECT_EQ(last, texels.back());
    }
}

TEST(CpuArrays, StaggerTheRowsAndSlicesOfVolumesAcrossCacheSets) {
    for (const Int3 size : {Int3{256, 256, 8}, {512, 64, 16}, {128, 16, 128}, {100, 1024, 4}}) {
        const Texture texture{Array{Device::cpu(), ArrayDesc::plain3D(size, {TexelType::U16, 1})}};
        const TexelMemory& texels = texelMemory(texture.view());
        EXPECT_NE(texels.rowPitch % 512, 0);
        EXPECT_NE(texels.slicePitch % 4096, 0);
        EXPECT_EQ(texels.slicePitch % texels.rowPitch, 0);
    }
}

using Mipmaps = Probing;
INSTANTIATE_TEST_SUITE_P(, Mipmaps, everyDevice(), deviceName);

TEST_P(Mipmaps, HalveOnlyTheFilteredAxesAndOutliveTheirHandle) {
    const MipmappedArray layers{device(), ArrayDesc::layered2D({13, 3}, 5, oneByte)};
    EXPECT_EQ(layers.levelCount(), 4);
    EXPECT_THAT(layers.level(2).size(), FieldsAre(3, 1, 5));
    EXPECT_EQ(layers.bytes(), 5 * (39 + 6 + 3 + 1U));

    const MipmappedArray brief{device(), ArrayDesc::plain2D({16, 16}, oneByte), 3};
    EXPECT_EQ(MipmappedArray::borrow(device(), brief.handle()).levelCount(), 3);

    const Array orphan = MipmappedArray{device(), ArrayDesc::plain3D({2, 3, 9}, oneByte)}.level(2);
    orphan.upload(std::array<Byte, 2>{7, 8});
    EXPECT_THAT(orphan.download<Byte>(), ElementsAre(7, 8));
}

TEST_P(Mipmaps, WeighTexelsByTheAreaThatTheyCover) {
    const MipmappedArray line{device(), ArrayDesc::plain1D(5, oneFloat)};
    line.level(0).upload(std::array{5.f, 10.f, 20.f, 40.f, 80.f});
    line.generateLevels();
    EXPECT_THAT(line.level(1).download<float>(), ElementsAre(25 / 2.5f, 130 / 2.5f));
    EXPECT_THAT(line.level(2).download<float>(), ElementsAre(31));
}

TEST_P(Mipmaps, EndInTheMeanOfEachLayerForEveryKind) {
    for (const ArrayDesc& desc : everyKind(oneFloat)) {
        const MipmappedArray chain{device(), desc};
        chain.level(0).upload(tabulate(
            desc.size, [](Int3 at) { return float(at.x * at.x + 10 * at.y + 100 * at.z); }));
        chain.generateLevels();
        const auto means = chain.level(chain.levelCount() - 1).download<float>();
        const auto [width, height, depth] = desc.size;
        for (size_t z = 0; z < means.size(); ++z)
            EXPECT_FLOAT_EQ(means[z], (width - 1) * (2 * width - 1) / 6.f + 5 * (height - 1) +
                                          (desc.dimensions() == 3 ? 50 * (depth - 1) : 100 * z))
                << desc.name();
    }
}

TEST_P(Mipmaps, AverageEveryStoredType) {
    const auto meanOf = [&]<class T>(T a, T b, TexelEncoding encoding = TexelEncoding::Linear) {
        const MipmappedArray chain{device(), ArrayDesc::plain1D(2, TexelFormat::of<T>())};
        chain.level(0).upload(std::array{a, b});
        chain.generateLevels(encoding);
        return chain.level(1).download<T>().front();
    };
    EXPECT_EQ(meanOf(uint8_t{255}, uint8_t{251}), 253);
    EXPECT_EQ(meanOf(int8_t{-128}, int8_t{3}), -62);  // the tie goes to the even number
    EXPECT_EQ(meanOf(uint16_t{65535}, uint16_t{1}), 32768);
    EXPECT_EQ(meanOf(int16_t{-30000}, int16_t{-20000}), -25000);
    EXPECT_EQ(meanOf(4'000'000'001U, 4'000'000'005U), 4'000'000'003U);
    EXPECT_EQ(meanOf(-2'000'000'001, -2'000'000'005), -2'000'000'003);
    EXPECT_EQ(float(meanOf(_Float16(1.5f), _Float16(-4.f))), -1.25f);
    // Half of full light has the code 187.5.
    EXPECT_THAT(meanOf(Vec4<Byte>{255, 0, 9, 0}, Vec4<Byte>{0, 255, 9, 200}, TexelEncoding::Srgb),
                FieldsAre(188, 188, 9, 100));
}

}  // namespace
}  // namespace lucivox::test
