#include "probing.hpp"

namespace lucivox::test {
namespace {

class Refusals : public Probing {
protected:
    auto array(const ArrayDesc& desc) {
        return [this, desc] { return Array{device(), desc}; };
    }
    static auto texture(const ResourceDesc& resource, const SamplerDesc& sampler) {
        return [=] { return Texture{resource, sampler}; };
    }
    static auto surface(const ResourceDesc& resource) {
        return [=] { return Surface{resource}; };
    }

    ResourceDesc image(TexelFormat format = oneFloat) {
        return ResourceDesc::array(Array{device(), ArrayDesc::plain2D({4, 4}, format)});
    }
    ResourceDesc chain() {
        return ResourceDesc::mipmapped(
            MipmappedArray{device(), ArrayDesc::plain2D({4, 4}, oneFloat).withLoadStore()});
    }
    Buffer buffer() { return {device(), 1024}; }
};
INSTANTIATE_TEST_SUITE_P(, Refusals, everyBackend(), deviceName);

TEST_P(Refusals, OfFormats) {
    EXPECT_THAT(TexelFormat::of<Float3>, failsWith("1, 2 or 4 channels", "pad it to 4"));
    EXPECT_THAT(TexelFormat::of<double>, failsWith("float64"));
    EXPECT_THAT([] { return TexelFormat::fromBits(8, 16, 0, 0, ChannelKind::Signed); },
                failsWith("one width"));
    EXPECT_THAT(array(ArrayDesc::plain1D(4, {TexelType::U8, 3})), failsWith("1, 2 or 4 channels"));
}

TEST_P(Refusals, OfShapes) {
    EXPECT_THAT(array(ArrayDesc::plain3D({4, 0, 4}, oneByte)), failsWith("at least 1"));
    EXPECT_THAT(array({ArrayKind::Cubemap, {4, 5, 6}, oneByte}), failsWith("square faces"));
    EXPECT_THAT(array(ArrayDesc::plain3D({4, 4, 4}, oneByte).withGather()), failsWith("plain 2D"));
    EXPECT_THAT([&] { MipmappedArray(device(), ArrayDesc::plain1D(9, oneByte), 5); },
                failsWith("from 1 to 4 levels"));
    EXPECT_THAT([&] { return std::get<MipmappedArray>(chain().source()).level(3); },
                failsWith("no level 3"));
}

TEST_P(Refusals, BeginJustPastTheDevicesLimits) {
    const DeviceLimits& limits = device().limits();
    const auto expectLimit = [&](ArrayDesc desc, int Int3::* axis, int step = 1) {
        EXPECT_NO_THROW(array(desc)()) << desc.name();
        desc.size.*axis += step;
        EXPECT_THAT(array(desc), failsWith("past the device's limit")) << desc.name();
    };
    for (ArrayDesc desc : everyKind(oneByte)) {
        const Int3 most = limits.texture.at(size_t(desc.kind));
        if (desc.kind == ArrayKind::LayeredCubemap)
            expectLimit(ArrayDesc::layeredCubemap(1, most.z / 6, oneByte), &Int3::z, 6);
        if (desc.isCubemap()) continue;
        for (const auto axis : {&Int3::x, &Int3::y, &Int3::z}) {
            desc.size = {1, 1, 1};
            desc.size.*axis = most.*axis;
            expectLimit(desc, axis);
        }
    }
    expectLimit(ArrayDesc::plain1D(limits.surface1D, oneByte).withLoadStore(), &Int3::x);
    expectLimit(ArrayDesc::plain2D({limits.gather.x, 1}, oneByte).withGather(), &Int3::x);
}

TEST_P(Refusals, OfCopies) {
    const Array target{device(), ArrayDesc::plain2D({4, 4}, oneByte)};
    const auto upload = [&](const CopyOptions& options) {
        return [=] { target.upload(std::array<Byte, 16>{}, options); };
    };
    EXPECT_THAT(upload({.region = TexelRegion{{2, 0, 0}, {3, 1, 1}}}), failsWith("not inside"));
    EXPECT_THAT(upload({.rowPitch = 3}), failsWith("row pitch", "less than"));
    EXPECT_THAT(upload({.slicePitch = 15}), failsWith("slice pitch", "less than"));
    EXPECT_THAT(upload({.rowPitch = 5}), failsWith("needs 19 bytes", "has 16"));
    EXPECT_THAT([&] { target.copyTo(buffer().part(0, 15)); }, failsWith("needs 16 bytes"));
}

TEST_P(Refusals, OfBufferResources) {
    const auto pitched = [&](Int2 size, uint64_t pitch) {
        return [=, this] { return ResourceDesc::pitched(buffer(), oneFloat, size, pitch); };
    };
    EXPECT_THAT(pitched({9, 2}, 32), failsWith("less than a row's 36"));
    EXPECT_THAT(pitched({9, 2}, 36), failsWith("multiple of 32"));
    EXPECT_THAT(pitched({9, 17}, 64), failsWith("larger than its buffer"));
    EXPECT_THAT(pitched({1, 70000}, 32), failsWith("past the device's limit"));
    EXPECT_THAT([&] { return ResourceDesc::linear(buffer(), oneFloat, 1028); },
                failsWith("larger than its buffer"));
    EXPECT_THAT([&] { return ResourceDesc::linear(buffer(), oneFloat, 6); },
                failsWith("whole number"));
    EXPECT_THAT([&] { return ResourceDesc::linear(buffer().part(4, 64), oneFloat); },
                failsWith("aligned to 512"));
}

TEST_P(Refusals, OfSurfaces) {
    EXPECT_THAT(surface(image()), failsWith("load/store"));
    EXPECT_THAT(surface(chain()), failsWith("not a mipmapped one"));
    EXPECT_THAT(surface(ResourceDesc::linear(buffer(), oneFloat)), failsWith("not a linear"));
    EXPECT_THAT(surface(ResourceDesc::pitched(buffer(), oneFloat, {8, 2}, 32)),
                failsWith("not a pitched"));
}

TEST_P(Refusals, OfAddressing) {
    const auto linear = ResourceDesc::linear(buffer(), oneFloat);
    for (const SamplerDesc& sampler : {SamplerDesc{.filter = Filter::Linear},
                                       SamplerDesc{.coordinates = Coordinates::Normalized},
                                       SamplerDesc{}.withAddress(AddressMode::Border)})
        EXPECT_THAT(texture(linear, sampler), failsWith("no filtering or addressing"));
    for (const AddressMode mode : {AddressMode::Wrap, AddressMode::Mirror})
        EXPECT_THAT(texture(image(), SamplerDesc{}.withAddress(mode)),
                    failsWith("need normalised coordinates"));
    EXPECT_THAT(texture(chain(), {}), failsWith("mipmapped array needs normalised"));
    EXPECT_THAT(texture(image(oneByte), {.border = {256}}), failsWith("from 0 to 255"));

    const auto cube = ResourceDesc::array(Array{device(), ArrayDesc::cubemap(2, oneFloat)});
    const SamplerDesc seamless{.coordinates = Coordinates::Normalized, .seamlessCubemap = true};
    EXPECT_THAT(texture(cube, {}), failsWith("cubemap needs normalised"));
    EXPECT_THAT(texture(cube, seamless.withAddress(AddressMode::Wrap)), failsWith("no edges"));
    EXPECT_THAT(texture(image(), seamless), failsWith("needs a cubemap"));
}

TEST_P(Refusals, OfReadsAndLevels) {
    EXPECT_THAT(texture(image(oneByte), {.filter = Filter::Linear}),
                failsWith("raw integers", "NormalizedFloat"));
    EXPECT_THAT(texture(image({TexelType::I32, 1}), {.read = ReadMode::NormalizedFloat}),
                failsWith("only 8- and 16-bit"));
    EXPECT_THAT(texture(image(), {.srgb = true}), failsWith("sRGB", "uint8"));
    EXPECT_THAT(texture(image(), {.levelBias = 1}), failsWith("needs a mipmapped array"));
    EXPECT_THAT(texture(chain(), {.maxAnisotropy = 17}), failsWith("from 1 to 16"));
    EXPECT_THAT(texture(chain(), {.minLevel = 2, .maxLevel = 1}), failsWith("min <= max"));
}

}  // namespace
}  // namespace lucivox::test
