#include <random>
#include <set>

#include <lucivox/scene/defaults.hpp>

#include "phantoms.hpp"

namespace lucivox::test {
namespace {

using Layers = RendererTest;
INSTANTIATE_TEST_SUITE_P(, Layers, everyDevice(), deviceName);

const Field solid = [](dvec3) { return 1; };

TEST_P(Layers, WhereLayersOverlapExtinctionsAddAndColoursAreWeighted) {
    Scene scene = sceneOf(Grid{{8, 20, 8}}.sample(solid), ramp(.05, {1, 0, 0}), 4);
    scene.layers.push_back({.transfer = ramp(.2, {0, 0, 1}),
                            .volume = Grid{{6, 3, 6}, glm::dmat3{1.7}}.sample(solid)});
    const double red = -std::log(.95), blue = -std::log(.8), both = 3 * 1.7,
                 alone = (20 - both) / 2;
    const double outer = std::exp(-red * alone), inner = std::exp(-(red + blue) * both);
    for (const double step : {0.0, .7}) {
        scene.params["step"] = step;
        const glm::vec4 pixel = middleOf(floats(scene));
        EXPECT_NEAR(pixel.w, 1 - outer * inner * outer, oneStep / 2);
        EXPECT_NEAR(pixel.z, outer * (1 - inner) * blue / (red + blue), oneStep / 2);
    }
}

TEST_P(Layers, EightLayersOnTheirOwnGridsGiveOneImageInAnyOrder) {
    Scene scene = sceneOf(nullptr, {}, 40);
    scene.layers.clear();
    for (int i = 0; i < 8; ++i) {
        const glm::dmat3 axes = rotate(glm::dmat4{1 + i * .1}, i * .4, dvec3{1, 2, 3});
        const dvec3 centre{8 * std::cos(i), 3.0 * (i % 3), 8 * std::sin(i)};
        scene.layers.push_back({.transfer = ramp(.2, {i & 1, i >> 1 & 1, 1 - (i >> 2) * .7}),
                                .volume = Grid{Index3{36}, axes}.sample(ball(centre, 5))});
    }
    for (const char* plugin : {"dvr", "mip", "slice"}) {
        const Scene forwards = withPlugin(scene, plugin);
        Scene backwards = forwards;
        std::ranges::reverse(backwards.layers);
        EXPECT_LE(difference(forwards, backwards), 1) << plugin;
    }
}

TEST_P(Layers, AClearOrHiddenLayerChangesNothing) {
    const Scene alone = withPlugin(sceneOf(Grid{}.sample(ball({1, 0, 2}, 9, 5)), ramp(.3), 32),
                                   "dvr", {{"step", .5}});
    Scene joined = alone;
    joined.layers.push_back({.transfer = ramp(0), .volume = Grid{}.sample(solid)});
    joined.layers.push_back(
        {.visible = false, .transfer = ramp(1), .volume = Grid{}.sample(solid)});
    EXPECT_LE(difference(alone, joined), 1);
    for (Layer& layer : joined.layers) layer.visible = false;
    EXPECT_EQ(middleOf(floats(joined)).w, 0);
}

Scene labelScene(const Field& ids, std::vector<Label> labels) {
    Scene scene = sceneOf(Grid{.type = VoxelType::U32}.sample(ids), {}, 32);
    scene.layers[0].labels = std::move(labels);
    return scene;
}

std::set<std::array<int, 3>> colorsIn(const Image& image) {
    std::set<std::array<int, 3>> colors;
    for (const glm::u8vec4 pixel : image.pixels) colors.insert({pixel.x, pixel.y, pixel.z});
    return colors;
}

TEST_P(Layers, SparseLabelIdsEachGetTheirExactColourAndNoOther) {
    constexpr std::array<double, 6> ids{0, 2, 1035, 65535, (1 << 24) + 1, 1 << 24};
    Scene scene = labelScene([&](dvec3 p) { return ids.at(static_cast<size_t>((p.x + 16) / 5.4)); },
                             {{2, "", {{1, 0, 0}}},
                              {1035, "", {{0, 1, 0}}},
                              {65535, "", {{0, 0, 1}}},
                              {(1 << 24) + 1, "", {{1, 1, 0}}},
                              {1 << 24, "", {{0, 1, 1}}}});
    const std::set<std::array<int, 3>> expected{{0, 0, 0},   {255, 0, 0},   {0, 255, 0},
                                                {0, 0, 255}, {255, 255, 0}, {0, 255, 255}};
    scene.camera = squareOn({.3, 1, .2}, 50);
    EXPECT_EQ(colorsIn(render(scene)), expected);
    for (const char* plugin : {"mip", "slice"})
        EXPECT_EQ(colorsIn(render(withPlugin(scene, plugin))), expected) << plugin;
}

TEST_P(Layers, TheNearerLabelWinsUnlessItIsHidden) {
    Scene scene = labelScene([](dvec3 p) { return p.y > 0 ? 1 : 1000; },
                             {{1, "", {{1, 0, 0}}}, {1000, "", {{0, 0, 1}}}});
    for (const Scene& shown : {scene, withPlugin(scene, "mip")}) {
        EXPECT_EQ(middleOf(render(shown)), glm::u8vec4(255, 0, 0, 255));
        Scene hidden = shown;
        hidden.layers[0].labels[0].visible = false;
        EXPECT_EQ(middleOf(render(hidden)), glm::u8vec4(0, 0, 255, 255));
    }
}

TEST_P(Layers, OverThreeHundredLabelsAreToldApart) {
    const Scene scene = labelScene(
        [](dvec3 p) { return 1 + std::floor(p.x + 16) + 32 * std::floor(p.z + 16); }, {{1}});
    EXPECT_GT(colorsIn(render(withPlugin(scene, "slice"))).size(), 900);
}

TEST_P(Layers, AnOutlinedLabelIsHollowInSlices) {
    Scene scene = withPlugin(
        labelScene([](dvec3 p) { return std::abs(p.x) < 8 && std::abs(p.z) < 8; }, {{1}}), "slice");
    scene.layers[0].outline = true;
    const FloatImage image = floats(scene);
    EXPECT_EQ(image.at(15, 32).w, 0);
    EXPECT_EQ(image.at(16, 32).w, 1);
    EXPECT_EQ(image.at(20, 32).w, 0);
}

TEST_P(Layers, AMaskKeepsALayerWithinItsVisibleLabels) {
    Scene scene = sceneOf(Grid{}.sample(solid), ramp(.1), 32);
    scene.layers[0].mask = 1;
    scene.layers.push_back(labelScene([](dvec3 p) { return std::abs(p.y) < 4 ? 1 + (p.x > 0) : 0; },
                                      {{.id = 2, .visible = false}})
                               .layers[0]);
    scene.layers[1].visible = false;
    const FloatImage image = floats(scene);
    EXPECT_NEAR(image.at(48, 32).w, 1 - std::pow(.9, 8), oneStep);
    EXPECT_EQ(image.at(16, 32).w, 0);
}

TEST_P(Layers, SkippingChangesNothingAmongLayersAndMasks) {
    const glm::dmat3 turned = rotate(glm::dmat4{.8}, .5, dvec3{1, 2, 3});
    const Field islands = [](dvec3 p) {
        return length(p - dvec3{9, 0, 3}) < 8 ? 1 : length(p + 11.0) < 5 ? 2 : 0;
    };
    const Layer fog{.transfer = ramp(.1, {1, .5, 0}),
                    .volume = Grid{Index3{80}}.sample(ball(dvec3{0}, 25, 20))};
    const Layer bead{.transfer = ramp(.6, {0, .5, 1}),
                     .volume = Grid{Index3{70}, turned}.sample(ball({-8, 5, 2}, 5))};
    // The mask's grid covers only a part of the fog's.
    Layer mask{.kind = LayerKind::Labels,
               .volume = Grid{Index3{50}, turned, VoxelType::U8}.sample(islands)};
    mask.visible = false;
    Layer masked = fog;
    masked.mask = 1;
    for (const std::vector<Layer>& layers :
         {std::vector{fog, bead}, {masked, mask}, {masked, mask, bead}})
        for (const char* plugin : {"dvr", "iso", "mip", "minip", "average"}) {
            const Scene scene{.layers = layers,
                              .plugin = plugin,
                              .params = {{"step", .7}},
                              .camera = squareOn({1, .8, .5}, 60),
                              .size = {96, 96},
                              .background = {.5, .5, .5, 1}};
            Scene plodding = scene;
            plodding.params["skipping"] = false;
            EXPECT_LE(difference(scene, plodding), 1)
                << plugin << ", " << layers.size() << " layers";
        }
    const auto samples = [&](std::vector<Layer> layers) {
        return renderer().countSamples({.layers = std::move(layers),
                                        .params = {{"step", .7}},
                                        .camera = squareOn({1, .8, .5}, 60),
                                        .size = {32, 32}});
    };
    EXPECT_LT(samples({masked, mask}), samples({fog}) * 3 / 4);
}

TEST_P(Layers, LabelsWithNoBackgroundShowInEveryPlugin) {
    const Scene scene = labelScene([](dvec3 p) { return p.x > 0 ? 3 : 4; }, {{3}});
    for (const std::string& plugin : renderer().plugins().names())
        EXPECT_GT(floats(withPlugin(scene, plugin)).at(4, 40).w, .5) << plugin;
}

TEST_P(Layers, AColourVolumeKeepsItsOwnColours) {
    std::vector<Voxels> channels;
    for (const double value : {200, 100, 50})
        channels.push_back(
            Grid{.type = VoxelType::U8}.sample([=](dvec3) { return value; })->voxels());
    Scene scene = sceneOf(
        std::make_shared<Volume>(Volume::fromColors(channels, Grid{}.sample(solid)->info())),
        ramp(1));
    for (const Scene& shown : {scene, withPlugin(scene, "mip"), withPlugin(scene, "slice")})
        EXPECT_EQ(middleOf(render(shown)), glm::u8vec4(200, 100, 50, 255)) << shown.plugin;
}

TEST_P(Layers, ClippingLeavesExactlyTheKeptLength) {
    Scene scene = sceneOf(Grid{}.sample(solid), ramp(.1), 32);
    scene.layers[0].clip = {Box{{-5, -7.3, -20}, {20, 20, 20}}, {{{0, 2.2, 0}, {0, 3, 0}}}};
    const FloatImage image = floats(scene);
    EXPECT_NEAR(middleOf(image).w, 1 - std::pow(.9, 9.5), oneStep / 2);
    EXPECT_EQ(image.at(43, 32).w, 0);
}

TEST_P(Layers, ACutThroughANoisySolidIsEvenlyLit) {
    std::mt19937 random{3};
    Scene scene =
        sceneOf(Grid{}.sample([&](dvec3) { return 1 + random() % 100 / 100.0; }), ramp(.95), 12);
    scene.layers[0].clip.planes = {{dvec3{0}, {.6, .8, 0}}};
    for (const char* plugin : {"dvr", "iso"})
        for (const glm::vec4 pixel : floats(withPlugin(scene, plugin)).pixels)
            ASSERT_NEAR(pixel.x, .3 + .7 * .8 + .2 * std::pow(.8, 20), 1.5 * oneStep) << plugin;
}

TEST_P(Layers, GradientOpacityScalesExtinctionByTheSlope) {
    Scene scene =
        sceneOf(Grid{Index3{32}, glm::dmat3{2}}.sample([](dvec3 p) { return 100 + 3 * p.x; }),
                ramp(.02), 8);
    scene.layers[0].gradientOpacity = {2, 6};
    EXPECT_NEAR(middleOf(floats(scene)).w, 1 - std::pow(.98, 64 * .25), oneStep);
}

TEST_P(Layers, GradientOpacityPutsNoHolesInAProjection) {
    const Scene plain = withPlugin(sceneOf(Grid{}.sample(ball(dvec3{0}, 10)), grey(), 24), "mip");
    Scene faded = plain;
    faded.layers[0].gradientOpacity = {.1, .2};
    EXPECT_EQ(difference(plain, faded), 0);
}

/// A wall that faces the camera, and a ball before it, lit from 45 degrees to one side.
Scene ballBeforeAWall(const char* plugin) {
    const Field field = [](dvec3 p) {
        return std::clamp(-10.5 - p.y / 1.0, 0.0, 1.0) + ball({10, 9, 0}, 7)(p);
    };
    Scene scene =
        withPlugin(sceneOf(Grid{Index3{64}}.sample(field), ramp(.95)), plugin, {{"specular", 0.0}});
    scene.lighting.lights = {{{1, 1, 0}}};
    return scene;
}

TEST_P(Layers, AShadowFallsWhereTheLightSaysAndClippedMatterCastsNone) {
    for (const char* plugin : {"dvr", "iso"}) {
        Scene scene = ballBeforeAWall(plugin);
        const double lit = .3 + .7 * std::sqrt(.5);
        EXPECT_NEAR(floats(scene).at(42, 32).x, lit, .02) << plugin;
        scene.lighting.shadows = true;
        EXPECT_NEAR(floats(scene).at(42, 32).x, .3, .02) << plugin;
        EXPECT_NEAR(floats(scene).at(42, 10).x, lit, .03) << plugin;
        scene.layers[0].clip.planes = {{dvec3{0}, {0, 1, 0}}};
        EXPECT_NEAR(floats(scene).at(42, 32).x, lit, .03) << plugin;
    }
}

TEST_P(Layers, OcclusionDimsAHollowButNotAFlatWall) {
    const Field pitted = [](dvec3 p) {
        return std::clamp(-p.y, 0.0, 1.0) * (1 - ball({0, -3, 0}, 5)(p));
    };
    Scene scene = withPlugin(sceneOf(Grid{Index3{64}}.sample(pitted), ramp(.95)), "dvr");
    const FloatImage open = floats(scene);
    scene.lighting.occlusion = 1;
    const FloatImage dimmed = floats(scene);
    EXPECT_LT(middleOf(dimmed).x, .5 * middleOf(open).x);
    EXPECT_GT(dimmed.at(14, 32).x, .85 * open.at(14, 32).x);
}

TEST_P(Layers, EveryCombinationOfFeaturesDrawsSomething) {
    const Layer first{.volume = Grid{}.sample(ball({2, 0, 0}, 11, 6))};
    const Layer second{.volume = Grid{Index3{20}, glm::dmat3{1.3}}.sample(ball({-5, 1, 0}, 6, 4))};
    const Layer labels =
        labelScene([](dvec3 p) { return length(p - dvec3{0, 6, 0}) < 7; }, {{1}}).layers[0];
    for (const std::string& plugin : renderer().plugins().names())
        for (int features = 0; features < 32; ++features) {
            Scene scene{.layers = {first}, .plugin = plugin, .size = {40, 30}, .samples = 2};
            // The minimum through a ball is its background's, so give that a colour.
            if (plugin == "minip") scene.layers[0].window.range = {-1, 1};
            if ((features & 1) != 0) scene.layers.push_back(second);
            if ((features & 2) != 0) scene.layers.push_back(labels);
            if ((features & 4) != 0)
                for (Layer& layer : scene.layers)
                    layer.clip = {Box{dvec3{-12}, dvec3{12}}, {{{3, 0, 0}, {1, .2, 0}}}};
            scene.camera.projection =
                (features & 8) != 0 ? Projection::Orthographic : Projection::Perspective;
            if ((features & 16) != 0) scene.lighting = {.shadows = true, .occlusion = .5};
            EXPECT_GT(compareImages(render(scene), Image{scene.size}).largest, 20)
                << plugin << " " << features;
        }
}

}  // namespace
}  // namespace lucivox::test
