// The CPU's model of the texture unit against a real one. The tests print how near it came.

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "probing.hpp"

namespace lucivox::test {
namespace {

using Form = TextureQuery::Form;

struct Agreement {
    int64_t samples = 0, identical = 0;
    double worst = 0;
};

/// Every sampler that a format allows, on an array of this shape.
std::vector<SamplerDesc> everySampler(const ArrayDesc& desc, ResourceKind kind) {
    std::vector<SamplerDesc> samplers{{}};
    const auto vary = [&]<class Value>(Value SamplerDesc::* setting, Value other, auto allows) {
        for (SamplerDesc sampler : std::vector{samplers}) {
            sampler.*setting = other;
            if (allows(sampler)) samplers.push_back(sampler);
        }
    };
    const TexelFormat format = desc.format;
    const auto floats = [&](const SamplerDesc& s) { return s.givesFloats(format); };
    const auto normalized = [](const SamplerDesc& s) {
        return s.coordinates == Coordinates::Normalized;
    };
    const auto always = [](const SamplerDesc&) { return true; };

    if (format.isNormalizable()) vary(&SamplerDesc::read, ReadMode::NormalizedFloat, always);
    if (format.type == TexelType::U8) vary(&SamplerDesc::srgb, true, floats);
    if (kind == ResourceKind::Linear) return samplers;
    vary(&SamplerDesc::filter, Filter::Linear, floats);
    vary(&SamplerDesc::coordinates, Coordinates::Normalized, always);
    if (kind == ResourceKind::MipmappedArray) vary(&SamplerDesc::mipFilter, Filter::Linear, floats);
    if (kind == ResourceKind::MipmappedArray || desc.isCubemap())
        std::erase_if(samplers, std::not_fn(normalized));

    using enum AddressMode;
    for (SamplerDesc sampler : std::vector{samplers}) {
        sampler.border =
            floats(sampler) ? std::array{.3, .8, .123, 1.} : std::array{3., 80., 0., 127.};
        samplers.push_back(sampler.withAddress(Border));
        if (!normalized(sampler)) continue;
        samplers.push_back(sampler.withAddress(Wrap));
        samplers.push_back(sampler.withAddress(Mirror));
        sampler.address = {Mirror, Border, Wrap};
        samplers.push_back(sampler);
    }
    if (desc.isCubemap())
        vary(&SamplerDesc::seamlessCubemap, true,
             [](const SamplerDesc& s) { return s.address == SamplerDesc{}.address; });
    return samplers;
}

class ModelAndHardware : public testing::Test {
protected:
    void SetUp() override {
        if (const auto gpu = gpuOrSkip()) probers_ = {Prober{Device::cpu()}, Prober{*gpu}};
    }

    void TearDown() override {
        for (const auto& [name, found] : agreements)
            fmt::print("{:58} {:8} samples, {:8.4f}% identical, largest difference {:.3g}\n", name,
                       found.samples, 100. * found.identical / found.samples, found.worst);
    }

    /// The same texels on the CPU and on the GPU. `texelsOf` gives those of one level.
    template <class Texels>
    std::vector<ResourceDesc> resources(const ArrayDesc& desc, ResourceKind kind, Texels texelsOf) {
        std::vector<ResourceDesc> made;
        const std::mt19937 start = random;
        for (const Prober& prober : probers_) {
            random = start;
            const Device& device = prober.kernels().device();
            if (kind == ResourceKind::MipmappedArray) {
                const MipmappedArray chain{device, desc};
                for (int level = 0; level < chain.levelCount(); ++level)
                    chain.level(level).upload(texelsOf(desc.level(level), level));
                made.push_back(ResourceDesc::mipmapped(chain));
                continue;
            }
            const Array array{device, desc};
            array.upload(texelsOf(desc, 0));
            const uint64_t pitch = alignedPitch(device, desc.format, desc.size.x);
            const Buffer rows{device, pitch * desc.size.y * desc.size.z};
            array.copyTo(rows, {.rowPitch = pitch});
            made.push_back(
                kind == ResourceKind::Array ? ResourceDesc::array(array)
                : kind == ResourceKind::Linear
                    ? ResourceDesc::linear(rows, desc.format, desc.bytes())
                    : ResourceDesc::pitched(rows, desc.format, {desc.size.x, desc.size.y}, pitch));
        }
        return made;
    }

    std::vector<ResourceDesc> noise(const ArrayDesc& desc, ResourceKind kind) {
        return resources(desc, kind,
                         [&](const ArrayDesc& level, int) { return randomTexels(level, random); });
    }

    /// A bound of zero asks for the same bits.
    void compare(const std::string& name, const std::vector<ResourceDesc>& both,
                 const SamplerDesc& sampler, const std::vector<TextureQuery>& queries,
                 double bound) {
        using Bits = std::array<unsigned, 4>;
        const auto model = probers_[0].read(Texture{both[0], sampler}, queries);
        const auto hardware = probers_[1].read(Texture{both[1], sampler}, queries);
        Agreement& found = agreements[name];
        for (size_t i = 0; i < queries.size(); ++i) {
            ++found.samples;
            if (std::bit_cast<Bits>(model[i]) == std::bit_cast<Bits>(hardware[i])) {
                ++found.identical;
                continue;
            }
            const auto a = std::bit_cast<Float4>(model[i]), b = std::bit_cast<Float4>(hardware[i]);
            const double difference = std::max({std::abs(a.x - b.x), std::abs(a.y - b.y),
                                                std::abs(a.z - b.z), std::abs(a.w - b.w)});
            found.worst = std::max(found.worst, difference);
            const TextureQuery& query = queries[i];
            if ((bound == 0 || !std::islessequal(difference, bound)) && ++complaints_[name] <= 5)
                ADD_FAILURE() << fmt::format(
                    "{}: {}, address mode {}, form {} at ({}, {}, {}), level {}: the model's {} "
                    "and "
                    "the GPU's {} differ by {}",
                    name, both[0].shape().name(), int(sampler.address[0]), int(query.form),
                    query.at.x, query.at.y, query.at.z, query.level, a.x, b.x, difference);
        }
    }

    float uniform(float low, float high) {
        return std::uniform_real_distribution{low, high}(random);
    }
    int whole(int low, int high) { return std::uniform_int_distribution{low, high}(random); }

    /// In texels: inside, near the edges, on the borders and centres of texels, and far away.
    float coordinate(int size) {
        switch (whole(0, 15)) {
            case 0: return uniform(-300, 300) * size;
            case 1: return std::array{NAN, INFINITY, -INFINITY, 1e30f, -1e-30f, -0.f}[whole(0, 5)];
            case 2: return whole(-512, 512 * size + 512) / 512.f;
            case 3: return whole(-4, 2 * size + 4) / 2.f;
            case 4: return std::nextafter(float(whole(-1, size + 1)), uniform(-1e9f, 1e9f));
            default: return uniform(-1.5f, size + 1.5f);
        }
    }

    /// Its largest component is a power of two, as the GPU divides only approximately by others.
    Float3 direction() {
        const auto minor = [&] { return std::clamp(uniform(-1.1f, 1.1f), -1.f, 1.f); };
        std::array parts{whole(0, 1) == 0 ? -1.f : 1.f, minor(), minor()};
        std::ranges::shuffle(parts, random);
        return std::bit_cast<Float3>(parts) * std::ldexp(1.f, whole(-3, 3));
    }

    std::vector<TextureQuery> queriesFor(const ArrayDesc& desc, const SamplerDesc& sampler,
                                         Form form, int count) {
        const bool inTexels = sampler.coordinates == Coordinates::Texel;
        const auto along = [&](int size) { return coordinate(size) / (inTexels ? 1 : size); };
        return tabulate({count, 1, 1}, [&](Int3) {
            return TextureQuery{
                .form = form,
                .at = desc.isCubemap() ? direction() : perAxis(along, desc.size),
                .layer = whole(-1, desc.layers()),
                .index =
                    perAxis([&](int size) { return size > 1 ? whole(-1, size) : 0; }, desc.size),
                .level = uniform(-.5f, 4),
                .channel = whole(0, 3)};
        });
    }

    void compareEverySampler(const ArrayDesc& desc, ResourceKind kind);

    std::mt19937 random{2024};
    std::map<std::string, Agreement> agreements;

private:
    std::vector<Prober> probers_;
    std::map<std::string, int> complaints_;
};

void ModelAndHardware::compareEverySampler(const ArrayDesc& desc, ResourceKind kind) {
    const auto both = noise(desc, kind);
    for (const SamplerDesc& sampler : everySampler(desc, kind)) {
        const auto run = [&](const std::string& name, Form form, int count, double bound) {
            compare(name, both, sampler, queriesFor(desc, sampler, form, count), bound);
        };
        if (desc.kind <= ArrayKind::Plain3D) run("fetch", Form::Fetch, 500, 0);
        if (kind == ResourceKind::Linear) continue;
        if (desc.gather) run("gather", Form::Gather, 1000, 0);

        const Form form = kind == ResourceKind::MipmappedArray ? Form::Level : Form::Sample;
        if (sampler.filter == Filter::Point && sampler.mipFilter == Filter::Point) {
            run("point", form, 2000, 0);
            continue;
        }
        // One step of an 8-bit weight, across the range of the texels. sRGB texels are also cut to
        // 8 bits before they are blended.
        const double range = desc.format.kind() == ChannelKind::Unsigned ? 1 : 2;
        run("filtered " + (sampler.srgb ? "sRGB" : TexelFormat{desc.format.type}.name()), form,
            2000, (sampler.srgb ? 2 : 1) * range / 256);
    }
}

TEST_F(ModelAndHardware, AgreeOnEveryKindFormatAndSampler) {
    for (const TexelFormat format : everyFormat()) {
        for (const ArrayDesc& desc : everyKind(format)) {
            compareEverySampler(desc.kind == ArrayKind::Plain2D ? desc.withGather() : desc,
                                ResourceKind::Array);
            compareEverySampler(desc, ResourceKind::MipmappedArray);
        }
        compareEverySampler(ArrayDesc::plain1D(37, format), ResourceKind::Linear);
        compareEverySampler(ArrayDesc::plain2D({11, 6}, format), ResourceKind::Pitched);
    }
    int64_t samples = 0;
    for (const auto& [name, found] : agreements) samples += found.samples;
    EXPECT_GE(samples, 10'000'000);
}

TEST_F(ModelAndHardware, AgreeOnLongAxes) {
    for (const int length : {2047, 2049, 8191, 8193, 16383, 32767, 65535, 65537, 131071}) {
        compareEverySampler(ArrayDesc::plain1D(length, oneFloat), ResourceKind::Array);
        if (length <= 65536)
            compareEverySampler(ArrayDesc::plain2D({3, length}, oneFloat), ResourceKind::Array);
        if (length <= 16384)
            compareEverySampler(ArrayDesc::plain3D({3, 5, length}, oneFloat), ResourceKind::Array);
        if (length <= 32768)
            compareEverySampler(ArrayDesc::plain2D({length, 3}, oneFloat),
                                ResourceKind::MipmappedArray);
    }
}

TEST_F(ModelAndHardware, AgreeOnCubemapsInAnyDirection) {
    const auto desc = ArrayDesc::cubemap(6, fourFloats);
    SamplerDesc sampler{
        .filter = Filter::Linear, .coordinates = Coordinates::Normalized, .seamlessCubemap = true};
    auto queries = queriesFor(desc, sampler, Form::Sample, 200'000);
    for (TextureQuery& query : queries) query.at *= uniform(1, 2);
    // A fraction may round the other way, which moves up to two 256ths across a range of 2.
    compare("any direction", noise(desc, ResourceKind::Array), sampler, queries, 4. / 256);
}

TEST_F(ModelAndHardware, ChooseNearlyTheSameLevelsAndAnisotropicSamples) {
    for (const ArrayDesc& desc :
         {ArrayDesc::plain1D(200, oneFloat), ArrayDesc::plain2D({200, 77}, oneFloat),
          ArrayDesc::plain3D({64, 50, 40}, oneFloat), ArrayDesc::layered1D(200, 2, oneFloat),
          ArrayDesc::layered2D({64, 90}, 2, oneFloat), ArrayDesc::cubemap(128, oneFloat),
          ArrayDesc::layeredCubemap(128, 2, oneFloat)}) {
        const auto numbered =
            resources(desc, ResourceKind::MipmappedArray, [](const ArrayDesc& level, int index) {
                return std::vector<float>(level.bytes() / 4, float(index));
            });
        const auto speckled = noise(desc, ResourceKind::MipmappedArray);
        for (const int anisotropy : {1, 2, 4, 8, 16}) {
            SamplerDesc sampler = SamplerDesc::mipmapping(oneFloat);
            sampler.maxAnisotropy = anisotropy;
            auto queries = queriesFor(desc, sampler, Form::Gradient, 10'000);
            for (TextureQuery& query : queries) {
                const auto within = [&](float reach) {
                    return perAxis([&](float most) { return uniform(-most, most); }, spread(reach));
                };
                // On a cube, the whole pixel stays on one face.
                query.at = desc.isCubemap() ? Float3{1} + within(.25f) : within(.5f) + .5f;
                query.dx = within(std::exp2(uniform(-8, -3)));
                query.dy = within(std::exp2(uniform(-8, -3)));
            }
            const std::string name =
                fmt::format("{}, anisotropy {}", desc.name(), anisotropy > 1 ? "on" : "off");
            // No formula is documented, so these bounds are about twice what was measured.
            compare("level: " + name, numbered, sampler, queries, anisotropy > 1 ? .05 : 3. / 256);
            compare("noise: " + name, speckled, sampler, queries, anisotropy > 1 ? .25 : 8. / 256);
        }
    }
}

}  // namespace
}  // namespace lucivox::test
