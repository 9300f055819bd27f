#include "phantoms.hpp"
#include "support/errors.hpp"
#include "support/resident_memory.hpp"

namespace lucivox::test {
namespace {

using Values = RendererTest;
INSTANTIATE_TEST_SUITE_P(, Values, everyDevice(), deviceName);

Scene litBall(VoxelType type, double low, double high) {
    const auto volume = Grid{.type = type}.sample([=](dvec3 p) {
        return low + (high - low) * std::round(100 * ball({1, 2, 0}, 9, 8)(p)) / 100;
    });
    return withPlugin(sceneOf(volume, ramp(.4).remapped({0, 1}, {low, high}), 36), "dvr",
                      {{"step", .5}});
}

TEST_P(Values, EveryVoxelTypeGivesTheSamePicture) {
    const Scene expected = litBall(VoxelType::F32, 0, 100);
    for (int type = 0; type <= static_cast<int>(VoxelType::F64); ++type)
        EXPECT_LE(difference(expected, litBall(static_cast<VoxelType>(type), 0, 100)), 1) << type;
    EXPECT_LE(difference(expected, litBall(VoxelType::I8, -120, -20)), 1);
    EXPECT_LE(difference(expected, litBall(VoxelType::I16, -30000, 30000)), 1);
    EXPECT_LE(difference(expected, litBall(VoxelType::U16, 60000, 60100)), 2);
}

TEST_P(Values, TinyHugeAndOffsetFieldsLookTheSame) {
    const Scene expected = litBall(VoxelType::F32, 0, 1);
    EXPECT_LE(difference(expected, litBall(VoxelType::F32, 0, 1e-15)), 1);
    EXPECT_LE(difference(expected, litBall(VoxelType::F32, 0, 1e12)), 1);
    EXPECT_LE(difference(expected, litBall(VoxelType::F64, 0, 1e-80)), 1);
    EXPECT_LE(difference(expected, litBall(VoxelType::F64, 1e9, 1e9 + 1)), 1);
    EXPECT_LE(difference(expected, litBall(VoxelType::U32, 4e9, 4e9 + 100)), 1);
}

TEST_P(Values, TheDefaultLookFollowsTheDataScale) {
    const auto scaled = [](double factor) {
        return Scene{.layers = {{.volume = litBall(VoxelType::F32, 0, factor).layers[0].volume}},
                     .size = {64, 64}};
    };
    EXPECT_LE(difference(scaled(1), scaled(1e-15)), 1);
    EXPECT_LE(difference(scaled(1), scaled(1e12)), 1);
}

TEST_P(Values, TransferFunctionsAreInRealUnitsWhicheverWayTheSlopeRuns) {
    const Scene expected = litBall(VoxelType::U8, 0, 100);
    Scene rescaled = litBall(VoxelType::U8, 200, 100);
    VolumeInfo info = rescaled.layers[0].volume->info();
    info.slope = -2;
    info.intercept = 400;
    rescaled.layers[0] = {
        .transfer = ramp(.4).remapped({0, 1}, {0, 200}),
        .volume = std::make_shared<Volume>(rescaled.layers[0].volume->voxels(), info)};
    EXPECT_LE(difference(expected, rescaled), 1);
}

TEST_P(Values, AOneCountFeatureSurvivesAnOutlier) {
    const auto volume = Grid{.type = VoxelType::U16}.sample([](dvec3 p) {
        return p.x + p.y + p.z > 46 ? 65535 : 1000 + (std::abs(p.y) < 5 && std::abs(p.x) < 8);
    });
    // The colours span the whole range, so an even table could not resolve the opacity's ramp.
    Scene scene =
        sceneOf(volume, {{{0, {1, 0, 0}}, {65535, {0, 0, 1}}}, {{1000, 0}, {1001, .1}}}, 32);
    // A GPU rounds to whole counts, so each edge is a jump that may fall anywhere in a stride.
    const double tolerance = device().backend() == Backend::Cuda ? 4 * oneStep : oneStep;
    for (const bool shading : {false, true}) {
        scene.params["shading"] = shading;
        const FloatImage image = floats(scene);
        EXPECT_NEAR(middleOf(image).w, 1 - std::pow(.9, 10), tolerance);
        EXPECT_EQ(image.at(56, 32).w, 0);
    }
}

TEST_P(Values, ALowRangeOf16BitValuesIsInterpolatedSmoothly) {
    const auto volume =
        Grid{{2, 2, 2}, glm::dmat3{1}, VoxelType::U16}.sample([](dvec3 p) { return p.x < 0; });
    const FloatImage image = floats(withPlugin(sceneOf(volume, grey(), 1), "slice"));
    for (int x = 0; x < 64; ++x) EXPECT_NEAR(image.at(x, 9).x, (x + .5) / 64, oneStep);
}

TEST_P(Values, AFlatBackgroundAtAClearPointOfTheTransferFunctionStaysClear) {
    const auto volume = Grid{{8, 200, 8}}.sample([](dvec3) { return 37.3; });
    const std::vector<ColorPoint> wide{{-1234, dvec3{1}}, {5678, dvec3{1}}};
    for (const auto& opacity : {std::vector<OpacityPoint>{{37.3, 0}, {300, .9}},
                                {{-100, .9}, {37.3, 0}},
                                {{-100, .9}, {37.3, 0}, {300, .9}},
                                {{37.3, 0}, {37.3, 1}}}) {
        const Scene scene = sceneOf(volume, {wide, opacity}, 4);
        EXPECT_EQ(middleOf(floats(scene)).w, 0);
        EXPECT_EQ(renderer().countSamples(scene), 0);
    }
}

TEST_P(Values, NanAndInfinityAreClearAndHarmOnlyTheirNeighbours) {
    const Field field = ball(dvec3{0}, 12, 6);
    for (const double bad : {double{NAN}, HUGE_VAL})
        for (const char* plugin : {"dvr", "mip", "slice"}) {
            const Field spoilt = [&](dvec3 p) {
                return std::abs(p.x - 4) < 1 && std::abs(p.z) < 1 ? bad : field(p);
            };
            const auto draw = [&](const Field& from) {
                return floats(
                    withPlugin(sceneOf(Grid{}.sample(from), ramp(.1), 32), plugin, {{"step", .5}}));
            };
            const FloatImage clean = draw(field), image = draw(spoilt);
            EXPECT_EQ(image.at(24, 32).w, 0) << plugin;
            for (int y = 0; y < 64; ++y)
                for (int x = 0; x < 64; ++x) {
                    // A gradient reaches one voxel further than a value.
                    const bool near = std::abs(x - 23.5) < 5 && std::abs(y - 31.5) < 5;
                    ASSERT_NEAR(image.at(x, y).x, clean.at(x, y).x, near ? 1 : oneStep)
                        << plugin << " " << x << "," << y;
                }
        }
}

TEST_P(Values, AllNanIsBlankAndAConstantIsSeenInEveryPlugin) {
    for (const std::string& plugin : renderer().plugins().names()) {
        const auto brightest = [&](double value) {
            const Scene scene{
                .layers = {{.volume = Grid{Index3{9}}.sample([=](dvec3) { return value; })}},
                .plugin = plugin,
                .size = {24, 24},
                .samples = 2};
            return compareImages(render(scene), Image{scene.size}).largest;
        };
        EXPECT_EQ(brightest(NAN), 0) << plugin;
        EXPECT_GT(brightest(7.5), 20) << plugin;
    }
}

TEST_P(Values, MemoryDoesNotGrowOverAThousandVolumes) {
    Scene scene = litBall(VoxelType::F32, 0, 100);
    scene.size = {4, 4};
    const auto first = scene.layers[0].volume;
    uint64_t onDevice = 0;
    MemoryMark onHost;
    for (int i = 0; i < 1000; ++i) {
        const Voxels& voxels = first->voxels();
        scene.layers[0].volume = std::make_shared<Volume>(
            copyVoxels(voxels.data.get(), voxels.type, voxels.size), first->info());
        scene.layers[0].transfer.opacity[1].opacity = .2 + i % 2 * .1;
        render(scene);
        if (i == 101)
            std::tie(onDevice, onHost) =
                std::pair{renderer().resources().usedBytes(), MemoryMark{}};
    }
    EXPECT_EQ(renderer().resources().usedBytes(), onDevice);
    onHost.expectGrowthBelow(16 << 20);  // the volumes alone would take 110 MiB
}

}  // namespace
}  // namespace lucivox::test
