#include <lucivox/render/conformance.hpp>

#include "phantoms.hpp"
#include "support/errors.hpp"

namespace lucivox::test {
namespace {

using BuiltIn = RendererTest;
INSTANTIATE_TEST_SUITE_P(, BuiltIn, everyDevice(), deviceName);

/// From 0.2 at the back to 0.8 at the front, over the 60 units between the outer voxels' centres.
Scene slope() {
    return sceneOf(Grid{{8, 61, 8}}.sample([](dvec3 p) { return .5 + p.y / 100; }), grey(), 4);
}

TEST_P(BuiltIn, ProjectionsGiveTheLargestSmallestAndMeanValue) {
    EXPECT_NEAR(middleOf(floats(withPlugin(slope(), "mip", {{"step", .5}}))).x, .8, oneStep / 2);
    EXPECT_NEAR(middleOf(floats(withPlugin(slope(), "minip", {{"step", .5}}))).x, .2, oneStep / 2);
    // Adaptive steps may miss a peak by two steps of grey, at the very edge of the data.
    EXPECT_NEAR(middleOf(floats(withPlugin(slope(), "mip"))).x, .8, 2 * oneStep);
    EXPECT_NEAR(middleOf(floats(withPlugin(slope(), "minip"))).x, .2, 2 * oneStep);
    EXPECT_NEAR(middleOf(floats(withPlugin(slope(), "average"))).x, .5, oneStep / 2);
    const double radius = length(dvec3{4, 30.5, 4});
    EXPECT_NEAR(
        middleOf(floats(withPlugin(slope(), "average", {{"xray", true}, {"exposure", .1}}))).x,
        1 - std::exp(-.6 * .5 * 61 / radius), oneStep / 2);
}

TEST_P(BuiltIn, MipShowsThePeaksColourWithItsOpacityAsAlpha) {
    Scene scene = withPlugin(slope(), "mip", {{"step", .5}});
    scene.layers[0].transfer = {{{0, {1, 0, 0}}, {1, {0, 0, 1}}}, {{0, 1}, {1, .5}}};
    const glm::vec4 pixel = middleOf(floats(scene));
    EXPECT_NEAR(pixel.w, .6, oneStep / 2);
    EXPECT_NEAR(pixel.z, .6 * .8, oneStep / 2);
}

TEST_P(BuiltIn, ASliceShowsTheValuesOnAnyPlane) {
    const Field field = [](dvec3 p) { return .5 + dot(p, dvec3{.01, .02, -.005}); };
    const Scene scene = sceneOf(Grid{}.sample(field), grey(), 16);
    const dvec3 normal = normalize(dvec3{.3, 1, -.4});
    for (const char* filter : {"linear", "cubic"}) {
        const FloatImage image = floats(withPlugin(
            scene, "slice", {{"normal", "0.3,1,-0.4"}, {"offset", 2.0}, {"filter", filter}}));
        for (const int at : {3, 30, 58}) {
            dvec3 point{(31.5 - at) / 4, 0, (31.5 - 20) / 4};
            point.y = (2 - dot(point, normal)) / normal.y;
            EXPECT_NEAR(image.at(at, 20).x, field(point), oneStep / 2) << filter;
        }
    }
}

TEST_P(BuiltIn, SliceFiltersWeighOneVoxelAsTheirKernelsDo) {
    const Scene scene =
        sceneOf(Grid{Index3{9}}.sample([](dvec3 p) { return length(p) < .1; }), grey(), 1e-3);
    const auto seen = [&](const char* filter, double offset) {
        return middleOf(
                   floats(withPlugin(scene, "slice", {{"filter", filter}, {"offset", offset}})))
            .x;
    };
    EXPECT_NEAR(seen("nearest", .4), 1, oneStep);
    EXPECT_NEAR(seen("linear", .4), .6, oneStep);
    EXPECT_NEAR(seen("cubic", 0), 8.0 / 27, 1.5 * oneStep);
}

TEST_P(BuiltIn, ASlabReducesTheValuesWithinItsThickness) {
    for (const auto& [slab, expected] : {std::pair{"max", .7}, {"min", .5}, {"mean", .6}}) {
        const Scene scene =
            withPlugin(slope(), "slice", {{"offset", 10.0}, {"thickness", 20.0}, {"slab", slab}});
        EXPECT_NEAR(middleOf(floats(scene)).x, expected, oneStep) << slab;
    }
}

TEST_P(BuiltIn, AMontageHasEvenlySpacedSlicesInReadingOrder) {
    const FloatImage image =
        floats(withPlugin(slope(), "montage", {{"columns", 4.0}, {"rows", 2.0}}));
    for (int tile = 0; tile < 8; ++tile)
        EXPECT_NEAR(image.at(tile % 4 * 16 + 8, tile / 4 * 32 + 16).x,
                    .5 + (30.5 - 61 * (tile + .5) / 8) / 100, oneStep / 2);
}

TEST_P(BuiltIn, EachPanelOfAMontageIsTheWholeViewShrunk) {
    const Field field = [](dvec3 p) { return .5 + dot(p, dvec3{.01, .004, -.005}); };
    // Neither side is a multiple of the panels along it.
    Scene scene = withPlugin(sceneOf(Grid{}.sample(field), grey(), 12), "montage",
                             {{"columns", 3.0}, {"rows", 2.0}});
    scene.size = {100, 47};
    const FloatImage image = floats(scene);
    for (int y = 0; y < 47; ++y)
        for (int x = 0; x < 100; ++x) {
            const glm::dvec2 place = glm::dvec2{x + .5, y + .5} / glm::dvec2{100 / 3.0, 47 / 2.0};
            const glm::dvec2 offset = (fract(place) - .5) * glm::dvec2{100, 47 * 1.5} * (12.0 / 47);
            const double depth = 16 - 32 * (std::floor(place.y) * 3 + std::floor(place.x) + .5) / 6;
            ASSERT_NEAR(image.at(x, y).x, field({-offset.x, depth, -offset.y}), oneStep / 2)
                << x << "," << y;
        }
}

TEST_P(BuiltIn, AMontageAveragesTheVoxelsThatOnePixelCovers) {
    // Each pixel covers six voxels, so single samples would all fall on one side of a wall.
    const Scene scene = withPlugin(sceneOf(Grid{{192, 4, 192}}.sample(walls(3)), grey(), 192),
                                   "montage", {{"columns", 2.0}, {"rows", 2.0}});
    for (const glm::vec4 pixel : floats(scene).pixels) ASSERT_NEAR(pixel.x, 1.0 / 3, oneStep);
}

Scene cone() {
    return sceneOf(Grid{Index3{48}}.sample([](dvec3 p) { return 100 - length(p); }), ramp(1), 48);
}

TEST_P(BuiltIn, AnIsosurfaceLiesAtItsLevelWithNoHoles) {
    Scene scene = withPlugin(cone(), "iso", {{"levels", 85.0}});
    scene.size = {256, 256};
    const FloatImage image = floats(scene);
    for (int i = 0; i < 256 * 256; ++i) {
        const double radius = length(glm::dvec2{i % 256, i / 256} - 127.5) * 48 / 256;
        if (std::abs(radius - 15) > .1) {
            ASSERT_EQ(image.pixels[i].w, radius < 15 ? 1 : 0) << i;
        }
    }
    EXPECT_NEAR(renderer().pick(scene, {128, 128})->y, 15, .8);
}

TEST_P(BuiltIn, TranslucentSurfacesEachTakeTheirShareAndTheHighestIsSolid) {
    const FloatImage image =
        floats(withPlugin(cone(), "iso", {{"levels", "80,86,92"}, {"opacity", .25}}));
    EXPECT_NEAR(image.at(32 + 22, 32).w, 1 - std::pow(.75, 2), 1e-5);
    EXPECT_NEAR(image.at(32 + 14, 32).w, 1 - std::pow(.75, 4), 1e-5);
    EXPECT_EQ(middleOf(image).w, 1);
}

TEST_P(BuiltIn, IsoLevelsMayBeInStandardDeviations) {
    // The values are even over 61 steps of 0.01, so one deviation is 0.01 * sqrt((61^2 - 1) / 12).
    Scene scene = withPlugin(slope(), "iso", {{"levels", 1.0}, {"units", "sigma"}});
    scene.camera = squareOn({0, -1, 0}, 4);
    EXPECT_NEAR(renderer().pick(scene, {32, 32})->y, std::sqrt((61 * 61 - 1) / 12.0), .8);
}

glm::dvec4 meanOf(const FloatImage& image) {
    glm::dvec4 sum{0};
    for (const glm::vec4 pixel : image.pixels) sum += pixel;
    return sum / static_cast<double>(image.pixels.size());
}

TEST_P(BuiltIn, PathsThroughASlabFollowBeerLambert) {
    Scene scene = withPlugin(
        sceneOf(Grid{{8, 20, 8}}.sample([](dvec3) { return 1; }), ramp(.05), 4), "pathtrace");
    scene.samples = 16;
    // Four standard errors of 65,536 draws.
    EXPECT_NEAR(meanOf(floats(scene)).w, 1 - std::pow(.95, 20), 4 * .48 / 256);
}

TEST_P(BuiltIn, RandomPathsRepeatExactly) {
    Scene scene =
        withPlugin(sceneOf(Grid{}.sample(ball(dvec3{0}, 10, 6)), ramp(.25), 24), "pathtrace");
    scene.samples = 3;
    const Image first = render(scene);
    EXPECT_TRUE(Renderer{device()}.render(scene) == first);
    scene.samples = 4;
    EXPECT_FALSE(render(scene) == first);
}

TEST_P(BuiltIn, WhiteMatterInAWhiteFurnaceNeitherGainsNorLosesLight) {
    for (const double surfaces : {0.0, 1.0}) {
        Scene scene =
            withPlugin(sceneOf(Grid{}.sample(ball(dvec3{0}, 10, 6)), ramp(.25), 24), "pathtrace",
                       {{"sky", "1,1,1"},
                        {"ground", "1,1,1"},
                        {"softbox", 0.0},
                        {"bounces", 1000.0},
                        {"surfaces", surfaces}});
        scene.samples = 2;
        const glm::dvec4 mean = meanOf(floats(scene));
        EXPECT_GT(mean.w, .3);
        EXPECT_NEAR(mean.y / mean.w, 1, .005);
    }
}

TEST_P(BuiltIn, AllPassTheConformanceChecks) {
    const bool gpu = device().backend() == Backend::Cuda;
    Renderer cpu{gpu ? Device::cpu() : device()};
    for (const std::string& plugin : cpu.plugins().names())
        for (const CheckResult& result : checkPlugin(plugin, cpu, gpu ? &renderer() : nullptr))
            EXPECT_NE(result.verdict, CheckResult::Verdict::Failed)
                << plugin << ": " << result.claim << ": " << result.detail;
}

TEST_P(BuiltIn, WrongParametersAreNamedWithTheRemedy) {
    const auto given = [&](const char* plugin, const ParameterValues& params) {
        return [=, this] { render(withPlugin(slope(), plugin, params)); };
    };
    EXPECT_THAT(given("dvr", {{"shadin", true}}),
                failsWith("params.shadin", "did you mean \"shading\"?"));
    EXPECT_THAT(given("dvr", {{"ambient", 3.0}}), failsWith("a number from 0 to 2"));
    EXPECT_THAT(given("dvr", {{"step", "nan"}}), failsWith("params.step"));
    EXPECT_THAT(given("montage", {{"rows", 2.5}}), failsWith("a whole number"));
    EXPECT_THAT(given("slice", {{"slab", "maxx"}}), failsWith("did you mean \"max\"?"));
    EXPECT_THAT(given("./dvr.cu", {}), failsWith("is unknown"));
}

}  // namespace
}  // namespace lucivox::test
