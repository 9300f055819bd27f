#include <lucivox/texture/driver.hpp>
#include <lucivox/texture/slot.hpp>

#include "probing.hpp"

namespace lucivox::test {
namespace {

static_assert(!std::is_copy_constructible_v<Texture> && std::is_move_assignable_v<Texture>);
static_assert(!std::is_copy_constructible_v<Surface> && std::is_move_assignable_v<Surface>);
static_assert(std::is_trivially_copyable_v<TextureView> &&
              std::is_trivially_copyable_v<SurfaceView>);

using Objects = Probing;
INSTANTIATE_TEST_SUITE_P(, Objects, everyBackend(), deviceName);

TEST_P(Objects, ResourcesReportOnlyWhatAppliesToTheirKind) {
    const auto facts = [](const ResourceDesc& resource) {
        return std::tuple{resource.kind(),  resource.channels(), resource.sizeBytes(),
                          resource.width(), resource.height(),   resource.pitch()};
    };
    constexpr auto none = std::nullopt;
    using testing::FieldsAre;
    const Buffer buffer{device(), 258};
    const auto desc = ArrayDesc::plain2D({4, 4}, oneFloat);
    EXPECT_THAT(facts(ResourceDesc::array(Array{device(), desc})),
                FieldsAre(ResourceKind::Array, 1, none, none, none, none));
    EXPECT_THAT(facts(ResourceDesc::mipmapped(MipmappedArray{device(), desc})),
                FieldsAre(ResourceKind::MipmappedArray, 1, none, none, none, none));
    EXPECT_THAT(facts(ResourceDesc::linear(buffer, fourBytes)),
                FieldsAre(ResourceKind::Linear, 4, 256U, none, none, none));
    const auto rows =
        ResourceDesc::pitched(buffer, fourBytes, {9, 3}, alignedPitch(device(), fourBytes, 9));
    EXPECT_THAT(facts(rows), FieldsAre(ResourceKind::Pitched, 4, none, 9, 3, 64U));
    EXPECT_EQ(std::get<Buffer>(rows.source()).pointer(), buffer.pointer());
}

TEST_P(Objects, KeepTheirResourceAliveThroughMoves) {
    const auto holding = [&](float value) {
        return Texture::fromHost(device(), ArrayDesc::plain1D(1, oneFloat), &value);
    };
    Texture texture = holding(1);
    texture = holding(2);
    const Texture moved = std::move(texture);
    EXPECT_EQ(sample(moved, {}), 2);
    EXPECT_EQ(moved.device(), device());
}

TEST_P(Objects, WrappedHandlesReportTheDescriptorsThatMadeThem) {
    SamplerDesc sampler = SamplerDesc::mipmapping(fourFloats);
    sampler.address = {AddressMode::Mirror, AddressMode::Border, AddressMode::Wrap};

    sampler.levelBias = .5f;
    sampler.maxAnisotropy = 4;
    const Texture chain{MipmappedArray{device(), ArrayDesc::plain3D({8, 4, 2}, fourFloats), 3},
                        sampler};
    const Texture borrowed = Texture::borrow(device(), chain.handle());
    EXPECT_EQ(borrowed.sampler(), sampler);
    EXPECT_EQ(std::get<MipmappedArray>(borrowed.resource().source()).bytes(), (64 + 8 + 2) * 16U);

    const Buffer buffer{device(), 256};
    const Texture rows{ResourceDesc::pitched(buffer, oneByte, {9, 3}, 64)};
    EXPECT_EQ(Texture::borrow(device(), rows.handle()).resource().pitch(), 64U);
    const Texture linear{ResourceDesc::linear(buffer, oneByte, 100)};
    EXPECT_EQ(Texture::borrow(device(), linear.handle()).resource().sizeBytes(), 100U);
}

TEST_P(Objects, ABorrowerLeavesAHandleAliveAndAnAdopterTakesItOver) {
    const Array array{device(), ArrayDesc::plain1D(1, oneFloat).withLoadStore()};
    array.upload(std::array{7.f});
    const uint64_t texture = Texture{array}.release();
    EXPECT_EQ(sample(Texture::borrow(device(), texture), {}), 7);
    EXPECT_EQ(sample(Texture::adopt(device(), texture), {}), 7);

    const uint64_t surface = Surface{Array::borrow(device(), array.handle())}.release();
    EXPECT_EQ(Surface::borrow(device(), surface).array().handle(), array.handle());
    EXPECT_EQ(Surface::adopt(device(), surface).array().download<float>().front(), 7);
}

TEST_P(Objects, ArraysMadeByTheBackEndAloneCanBeAdopted) {
    const auto desc = ArrayDesc::layered2D({4, 2}, 3, oneByte).withLoadStore();
    const Array array = Array::adopt(device(), device().driver().createArray(desc));
    EXPECT_EQ(array.desc().name(), desc.name());
    EXPECT_TRUE(array.desc().loadStore);
    const auto chain = MipmappedArray::adopt(device(), device().driver().createMipmaps(desc, 2));
    EXPECT_EQ(chain.bytes(), 3 * (8 + 2U));
}

class Slots : public Probing {
protected:
    float readSlot(const KernelModule& kernels, Float2 place, bool fetches = false) {
        const Buffer asked{device(), std::array{place}}, result{device(), sizeof(float)};
        launch(kernels.kernel("readSlot"), {1, 1, 1},
               SlotProbe{fetches, asked.pointer<Float2>(), result.pointer<float>()});
        return result.download<float>().front();
    }

    Array pairOf(float a, float b) {
        Array array{device(), ArrayDesc::plain2D({2, 1}, oneFloat)};
        array.upload(std::array{a, b});
        return array;
    }
};
INSTANTIATE_TEST_SUITE_P(, Slots, everyDevice(), deviceName);

TEST_P(Slots, ApplyEachSettingToLaterLaunches) {
    const KernelModule& kernels = prober().kernels();
    TextureSlot{kernels, "lookUpTable"}.bind(pairOf(10, 20));
    EXPECT_EQ(readSlot(kernels, {1}), 20);

    TextureSlot slot{kernels, "lookUpTable"};
    slot.setFilter(Filter::Linear);
    EXPECT_EQ(readSlot(kernels, {1}), 15);
    EXPECT_THAT([&] { slot.setAddressMode(0, AddressMode::Wrap); },
                failsWith("lookUpTable", "normalised"));
    EXPECT_EQ(slot.addressMode(0), AddressMode::Clamp);
    slot.setCoordinates(Coordinates::Normalized);
    slot.setAddressMode(0, AddressMode::Wrap);
    EXPECT_EQ(readSlot(kernels, {1.25f}), 10);
    EXPECT_EQ(slot.addressMode(1), AddressMode::Clamp);
    EXPECT_THAT([&] { slot.setFormat(oneByte); }, failsWith("format of its array"));
}

TEST_P(Slots, ReadBuffersInTheirOwnFormat) {
    const KernelModule& kernels = prober().kernels();
    std::vector<Byte> bytes(64);
    bytes[2] = bytes[3] = 51;
    bytes[33] = 255;
    const Buffer buffer{device(), bytes};
    TextureSlot slot{kernels, "lookUpTable"};
    slot.setFormat({TexelType::U16, 1});
    slot.setReadMode(ReadMode::NormalizedFloat);
    slot.bindLinear(buffer);
    EXPECT_EQ(readSlot(kernels, {1}, true), .2f);
    slot.setFormat(oneByte);
    EXPECT_EQ(readSlot(kernels, {33}, true), 1);
    slot.bindPitched(buffer, {4, 2}, 32);
    EXPECT_EQ(readSlot(kernels, {1, 1}), 1);
    slot.unbind();
    EXPECT_EQ(slot.texture(), nullptr);
}

TEST_P(Slots, BelongToOneLoadOfAModule) {
    const KernelModule first = device().load(probeModulePath()),
                       second = device().load(probeModulePath());
    TextureSlot{first, "lookUpTable"}.bind(pairOf(1, 1));
    TextureSlot{second, "lookUpTable"}.bind(pairOf(2, 2));
    EXPECT_EQ(readSlot(first, {}), 1);
    EXPECT_EQ(readSlot(second, {}), 2);
    EXPECT_THAT([&] { TextureSlot(first, "table"); }, failsWith("LUCIVOX_TEXTURE(table)"));
}

}  // namespace
}  // namespace lucivox::test
