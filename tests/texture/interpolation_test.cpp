#include <cmath>
#include <random>

#include "probing.hpp"

namespace lucivox::test {
namespace {

double tent(double distance) { return std::max(0., 1 - std::abs(distance)); }

double bSpline(double distance) {
    const auto cubed = [](double x) { return x > 0 ? x * x * x : 0; };
    return (cubed(2 - std::abs(distance)) - 4 * cubed(1 - std::abs(distance))) / 6;
}

/// The first channel of a clamped texture under a separable kernel, summed directly.
double convolve(const ArrayDesc& desc, const std::vector<Float4>& texels, Float3 at,
                double (*kernel)(double)) {
    const auto weights = [&](int axis, float place, int size) {
        std::vector<double> along(size, axis < desc.dimensions() ? 0 : 1);
        for (int i = -4; axis < desc.dimensions() && i < size + 4; ++i)
            along[std::clamp(i, 0, size - 1)] += kernel(i + .5 - place);
        return along;
    };
    const auto xs = weights(0, at.x, desc.size.x), ys = weights(1, at.y, desc.size.y),
               zs = weights(2, at.z, desc.size.z);
    double sum = 0;
    auto texel = texels.begin();
    for (const double weight :
         tabulate(desc.size, [&](Int3 i) { return xs[i.x] * ys[i.y] * zs[i.z]; }))
        sum += weight * texel++->x;
    return sum;
}

using Interpolation = Probing;
INSTANTIATE_TEST_SUITE_P(, Interpolation, everyDevice(), deviceName);

TEST_P(Interpolation, ExactAndCubicSamplesMatchDirectSums) {
    std::mt19937 random{3};
    std::uniform_real_distribution<float> unit;
    for (int dimensions = 1; dimensions <= 3; ++dimensions)
        for (const Coordinates coordinates : {Coordinates::Texel, Coordinates::Normalized}) {
            const ArrayDesc desc = everyKind(fourFloats)[dimensions - 1];
            const auto texels =
                tabulate(desc.size, [&](Int3) { return Float4{unit(random), 0, 0, 1}; });
            const Texture texture = Texture::fromHost(
                device(), desc, texels, {.filter = Filter::Linear, .coordinates = coordinates});
            const Float3 size = convert<float>(desc.size);
            const Float3 scale = coordinates == Coordinates::Texel ? Float3{1, 1, 1} : size;
            const auto places = tabulate({200, 1, 1}, [&](Int3) {
                return (Float3{unit(random), unit(random), unit(random)} * (size + 2.f) - 1.f) /
                       scale;
            });

            const Buffer asked{device(), places}, exact{device(), places.size() * sizeof(Float4)},
                cubic{device(), exact.bytes()};
            launch(kernel("interpolate"), {int(places.size()), 1, 1},
                   InterpolationProbe{texture.view(), dimensions, asked.pointer<Float3>(),
                                      exact.pointer<Float4>(), cubic.pointer<Float4>()});
            const auto exacts = exact.download<Float4>(), cubics = cubic.download<Float4>();
            for (size_t i = 0; i < places.size(); ++i) {
                const Float3 at = places[i] * scale;
                ASSERT_NEAR(exacts[i].x, convolve(desc, texels, at, tent), 1e-5);
                // Each axis adds the rounding of a fraction and of a weight: two half 256ths.
                ASSERT_NEAR(cubics[i].x, convolve(desc, texels, at, bSpline), dimensions / 256.);
                ASSERT_EQ(cubics[i].w, 1);
            }
        }
}

}  // namespace
}  // namespace lucivox::test
