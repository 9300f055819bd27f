#include <random>

#include "phantoms.hpp"

namespace lucivox::test {
namespace {

using Integration = RendererTest;
INSTANTIATE_TEST_SUITE_P(, Integration, everyDevice(), deviceName);

TEST_P(Integration, AUniformSlabMatchesItsClosedFormAtEveryStep) {
    // 13 is a multiple of none of the odd steps, so each ends on a part of one.
    Scene scene =
        sceneOf(Grid{{8, 13, 8}}.sample([](dvec3) { return .37; }), ramp(.3, {1, .5, .25}), 6);
    scene.layers[0].transfer.unit = 1.5;
    const double alpha = 1 - std::pow(1 - .3 * .37, 13 / 1.5);
    for (const double step : {0.0, .125, .3, .5, .7, 1.0, 1.7, 2.0}) {
        scene.params["step"] = step;
        for (const glm::vec4 pixel : floats(scene).pixels) {
            ASSERT_NEAR(pixel.w, alpha, oneStep / 4) << "step " << step;
            ASSERT_NEAR(pixel.y, alpha * .5, oneStep / 4) << "step " << step;
        }
    }
}

TEST_P(Integration, NearerMatterHidesFartherMatter) {
    const auto volume = Grid{{4, 40, 4}}.sample([](dvec3 p) {
        return p.y > 10 ? 1 : p.y < -10 ? -1 : 0;
    });
    Scene scene = sceneOf(
        volume, {{{-.1, {0, 0, 1}}, {.1, {1, 0, 0}}}, {{-.5, .1}, {-.5, 0}, {.5, 0}, {.5, .1}}}, 2);
    const double through = std::pow(.9, 10);
    const glm::vec4 pixel = middleOf(floats(scene));
    EXPECT_NEAR(pixel.x, 1 - through, oneStep);
    EXPECT_NEAR(pixel.z, through * (1 - through), oneStep);
}

TEST_P(Integration, ABallOnAThickSlicedGridIsEquallyDenseFromEachAxis) {
    Scene scene = sceneOf(Grid{{80, 80, 16}, spacings({1, 1, 5})}.sample(ball(dvec3{0}, 25, 10)),
                          ramp(.02), 1);
    // The ramp's edge is even about the radius, and extinction is nearly linear at this opacity.
    for (const dvec3 from : {dvec3{1, 0, 0}, dvec3{0, 1, 0}, dvec3{0, 0, 1}}) {
        scene.camera = squareOn(from, 1, {1, 1, 1});
        EXPECT_NEAR(middleOf(floats(scene)).w, 1 - std::pow(.98, 50), 1.5 * oneStep);
    }
}

TEST_P(Integration, RescalingTheWorldLeavesTheDefaultPictureAlone) {
    const auto scaled = [](double factor) {
        const Field field = [=](dvec3 p) { return 90 * ball({2, 0, 1}, 10, 8)(p / factor); };
        return Scene{.layers = {{.volume = Grid{Index3{32}, glm::dmat3{factor}}.sample(field)}},
                     .size = {64, 64}};
    };
    EXPECT_LE(difference(scaled(1), scaled(1e-9)), 1);
    EXPECT_LE(difference(scaled(1), scaled(1e9)), 1);
}

TEST_P(Integration, NormalsOnAShearedAnisotropicGridAreWithinTwoDegrees) {
    const glm::dmat3 axes{{.7, 0, 0}, {.2, 1, 0}, {.4, -.5, 1.6}};
    for (const VoxelType type : {VoxelType::F32, VoxelType::U16}) {
        const auto volume =
            Grid{{110, 80, 40}, axes, type}.sample([](dvec3 p) { return 4000 - 60 * length(p); });
        Scene scene = sceneOf(volume, {{{0, dvec3{1}}}, {{2800, 0}, {2806, 1}}}, 44);
        scene.params = {{"ambient", 0.0}, {"diffuse", 1.0}, {"specular", 0.0}, {"step", .125}};
        const FloatImage image = floats(scene);
        for (int y = 0; y < 64; ++y)
            for (int x = 0; x < 64; ++x) {
                const double sine = length(glm::dvec2{x - 31.5, y - 31.5}) * 44 / 64 / 19.85;
                if (sine < .2 || sine > .95) continue;
                ASSERT_NEAR(glm::degrees(std::acos(image.at(x, y).x)),
                            glm::degrees(std::asin(sine)), 2)
                    << x << "," << y;
            }
    }
}

TEST_P(Integration, TheHeadlightFollowsItsFormula) {
    const auto volume =
        Grid{Index3{48}}.sample([](dvec3 p) { return 100 + .28 * p.x - .96 * p.y; });
    Scene scene = sceneOf(volume, {{{0, {.6, .4, 0}}}, {{99, 0}, {101, 1}}}, 8);
    scene.params = {};
    const glm::vec4 pixel = middleOf(floats(scene));
    const double highlight = .2 * std::pow(.96, 20);
    EXPECT_NEAR(pixel.x, .6 * (.3 + .7 * .96) + highlight, oneStep);
    EXPECT_NEAR(pixel.z, highlight, oneStep);
}

TEST_P(Integration, AZeroGradientGivesAmbientLight) {
    for (const VoxelType type : {VoxelType::U8, VoxelType::F32}) {
        Scene scene = sceneOf(Grid{.type = type}.sample([](dvec3) { return 1; }), ramp(.9), 8);
        scene.params = {};
        EXPECT_NEAR(middleOf(floats(scene)).x, .3, oneStep);
    }
}

/// Smooth blobs with noise on top, and empty space between them.
std::shared_ptr<const Volume> randomBlobs(std::mt19937& random, double noise) {
    std::uniform_real_distribution<double> place{-18, 18};
    std::vector<Field> blobs;
    blobs.reserve(6);
    for (int i = 0; i < 6; ++i)
        blobs.push_back(ball({place(random), place(random), place(random)}, 2 + i * 2, 1 + i * 3));
    std::normal_distribution<double> normal;
    return Grid{{72, 64, 56}, spacings({.9, 1, 1.2}), VoxelType::I16}.sample([&](dvec3 p) {
        double sum = noise * normal(random);
        for (const Field& blob : blobs) sum += 1000 * blob(p);
        return sum;
    });
}

/// A threshold, a fog, a thin shell, and a comb of spikes.
std::vector<TransferFunction> awkwardTransfers() {
    const std::vector<ColorPoint> fire{{0, {.2, .1, .6}}, {400, {1, .3, .1}}, {1200, {1, 1, .8}}};
    TransferFunction comb{fire};
    for (int at = 150; at < 1500; at += 220)
        comb.opacity.insert(comb.opacity.end(), {{at - 12., 0}, {at + 0., .3}, {at + 12., 0}});
    return {{fire, {{200, 0}, {600, .7}}},
            {fire, {{0, .004}, {1500, .04}}},
            {fire, {{480, 0}, {500, .9}, {520, 0}}},
            comb};
}

void forRandomScenes(const std::function<void(const Scene&)>& test) {
    std::mt19937 random{11};
    std::normal_distribution<double> normal;
    for (const double noise : {0.0, 25.0})
        for (const auto volume = randomBlobs(random, noise);
             const TransferFunction& transfer : awkwardTransfers())
            for (const char* plugin : {"dvr", "mip", "average"}) {
                Scene scene = withPlugin(sceneOf(volume, transfer), plugin);
                const dvec3 from{normal(random), normal(random), normal(random)};
                scene.camera = Framing::exactly({normalize(from) * 140.0, dvec3{0}, {0, 0, 1}, 30});
                if (scene.plugin == "dvr") scene.params["shading"] = noise > 0;
                SCOPED_TRACE(testing::Message()
                             << plugin << ", noise " << noise << ", " << transfer.opacity.size()
                             << " points from " << transfer.opacity[0].value);
                test(scene);
            }
}

TEST_P(Integration, AtAFixedStepSkippingChangesNothing) {
    forRandomScenes([&](Scene scene) {
        scene.params["step"] = .7;
        const Image skipped = render(scene);
        scene.params["skipping"] = false;
        EXPECT_LE(compareImages(skipped, render(scene)).largest, 1);
    });
}

TEST_P(Integration, AdaptiveStepsAreAsGoodAsHalfAVoxelOr50Decibels) {
    forRandomScenes([&](Scene scene) {
        scene.size = {128, 128};
        const Image adaptive = render(scene);
        scene.params["step"] = .5;
        const Image half = render(scene);
        scene.params["step"] = 1.0 / 16;
        const Image truth = render(scene);
        EXPECT_GE(compareImages(adaptive, truth).decibels,
                  std::min(compareImages(half, truth).decibels - 1, 50.0));
    });
}

TEST_P(Integration, AThinShellShowsNoWoodGrain) {
    // It is one voxel thick at half its peak, in data so smooth that strides would else be long.
    Scene scene = sceneOf(Grid{Index3{64}}.sample([](dvec3 p) { return length(p); }),
                          {{{0, dvec3{1}}}, {{23, 0}, {24, .4}, {25, 0}}}, 56);
    scene.size = {160, 160};
    const Image usual = render(scene);
    scene.params["step"] = 1.0 / 32;
    EXPECT_GT(middleOf(usual).x, 30);
    EXPECT_GE(compareImages(usual, render(scene)).decibels, 45);
}

TEST_P(Integration, EmptyAndSmoothSpaceCostFewSamples) {
    Scene scene = sceneOf(Grid{Index3{96}}.sample(ball(dvec3{0}, 10)), ramp(.3), 96);
    const uint64_t plain = uint64_t{64} * 64 * 96 * 2;
    EXPECT_LT(renderer().countSamples(scene), plain / 40);
    scene.layers[0].transfer.opacity = {{0, .001}};
    EXPECT_LT(renderer().countSamples(scene), plain / 6);
    scene.params["step"] = .5;
    EXPECT_EQ(renderer().countSamples(scene), plain);
    EXPECT_EQ(
        renderer().countSamples(withPlugin(scene, "average", {{"step", .5}, {"skipping", false}})),
        plain);
}

}  // namespace
}  // namespace lucivox::test
