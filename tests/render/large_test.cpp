#include <thread>

#include "phantoms.hpp"
#include "support/errors.hpp"

namespace lucivox::test {
namespace {

/// Rings and lumps throughout, so that a misplaced brick or a seam shows.
double lumps(dvec3 p) {
    const double waves = std::sin(p.x / 5) * std::cos(p.y / 7) * std::sin(p.z / 6);
    // Grain in one half makes strides differ from block to block.
    const double grain = p.x > 0 ? 6 * std::sin(p.x * p.y * p.z) : 0;
    return std::clamp((62 - length(p)) / 12, 0.0, 1.0) * (120 + 100 * waves + grain);
}

Scene lumpyScene(VoxelType type = VoxelType::U16) {
    const TransferFunction transfer{{{100, {.2, .4, 1}}, {220, {1, .8, .3}}},
                                    {{130, 0}, {220, .3}}};
    return {.layers = {{.transfer = transfer,
                        .volume = Grid{{150, 141, 133}, glm::dmat3{1}, type}.sample(lumps)}},
            .size = {72, 56}};
}

uint64_t bytesOf(const Scene& scene) {
    uint64_t bytes = 0;
    for (const Layer& layer : scene.layers) bytes += layer.volume->voxels().bytes();
    return bytes;
}

class Large : public RendererTest {
protected:
    /// The largest difference between the whole volume's image and that within a budget.
    int loss(const Scene& scene, uint64_t budget) {
        Renderer tight{device(), budget};
        const Image whole = render(scene), bricked = tight.render(scene);
        EXPECT_GT(compareImages(whole, Image{scene.size}).largest, 30);
        EXPECT_THAT(tight.resources().report().text(), testing::HasSubstr("brick table"));
        return compareImages(whole, bricked).largest;
    }
};
INSTANTIATE_TEST_SUITE_P(, Large, everyDevice(), deviceName);

TEST_P(Large, AQuarterOfTheMemoryGivesTheSameLitImage) {
    for (const VoxelType type : {VoxelType::U16, VoxelType::I16, VoxelType::F32, VoxelType::F64}) {
        Scene scene = lumpyScene(type);
        EXPECT_LE(loss(scene, bytesOf(scene) / 4), 1) << typeName(type);
        scene.layers[0].transfer.unit = 30;  // thin enough for long strides
        EXPECT_LE(loss(scene, bytesOf(scene) / 4), 1) << typeName(type);
    }
}

TEST_P(Large, EveryPluginWorksInBricksUnchanged) {
    Scene scene = lumpyScene();
    scene.layers[0].transfer = {};
    const uint64_t budget = bytesOf(scene) / 3;
    for (const char* plugin : {"iso", "mip", "average", "slice", "montage"})
        EXPECT_LE(loss(withPlugin(scene, plugin), budget), 1) << plugin;
    EXPECT_LE(loss(withPlugin(scene, "slice", {{"filter", "cubic"}, {"thickness", 9.0}}), budget),
              1);

    // A path that rounding turns aside changes its whole pixel, so compare the mean light.
    Scene traced = withPlugin(scene, "pathtrace", {{"bounces", 1.0}});
    traced.size = {24, 20};
    traced.samples = 3;
    const auto light = [](const FloatImage& image) {
        double sum = 0;
        for (const glm::vec4 pixel : image.pixels) sum += pixel.y;
        return sum;
    };
    EXPECT_NEAR(light(Renderer{device(), budget}.renderFloat(traced)) / light(floats(traced)), 1,
                .03);
}

TEST_P(Large, LayersLabelsMasksAndClippingWorkInBricks) {
    Scene scene = lumpyScene();
    const auto ids = [](dvec3 p) { return length(p) > 55 ? 0 : p.x > p.z ? 3 : 1000; };
    scene.layers.push_back(
        {.kind = LayerKind::Labels,
         .opacity = .3,
         .labels = {{.id = 1000, .visible = false}},
         .volume = Grid{Index3{120}, glm::dmat3{1.1}, VoxelType::I32}.sample(ids)});
    scene.layers[0].clip.planes = {{{0, 10, 0}, {.3, 1, .2}}};
    scene.params["step"] = .5;
    EXPECT_LE(loss(scene, bytesOf(scene) / 4), 1);
    scene.layers[0].mask = 1;
    scene.layers[1].visible = false;
    EXPECT_LE(loss(scene, bytesOf(scene) / 4), 1);
}

TEST_P(Large, ShadowsComeFromBricksToo) {
    Scene scene = lumpyScene(VoxelType::F32);
    scene.lighting.shadows = true;
    EXPECT_LE(loss(scene, 24 << 20), 1);
    // Shade is stored in 8 bits, so it can add a step to those of a GPU's rounded weights.
    scene.lighting.occlusion = 1;
    EXPECT_LE(loss(scene, 24 << 20), device().backend() == Backend::Cuda ? 2 : 1);
}

TEST_P(Large, AnAxisPastTheDevicesLimitKeepsEveryVoxel) {
    for (const int length : {2049, device().limits().volume().x + 1}) {
        const double last = (length - 1) / 2.0;
        const auto ends = [=](dvec3 p) { return std::abs(p.x) == last ? 255 : 0; };
        Scene scene = sceneOf(Grid{{length, 5, 5}, glm::dmat3{1}, VoxelType::U8}.sample(ends),
                              {{{0, dvec3{0}}, {255, dvec3{1}}}, {{0, 1}}}, 4);
        for (const double x : {last, last - 1, -last}) {
            scene.camera = Framing::exactly({{x, 50, 0}, {x, 0, 0}, {0, 0, 1}, .001});
            EXPECT_NEAR(middleOf(floats(withPlugin(scene, "mip"))).x, std::abs(x) == last,
                        2 * oneStep);
        }
    }
}

TEST_P(Large, ARenderUnderWayCanBeCancelledAndTheNextIsWhole) {
    const Scene scene = lumpyScene();
    Scene endless = scene;
    endless.samples = 65536;
    Renderer tight{device(), bytesOf(scene) / 4};
    Progress progress;
    const std::jthread user{[&](const std::stop_token& over) {
        const auto underWay = [](const Progress::State& state) {
            return state.stage == "Rendering" && state.fraction > 0;
        };
        while (!over.stop_requested() && !underWay(progress.state())) std::this_thread::yield();
        progress.cancel();
    }};
    EXPECT_THROW((void)tight.render(endless, progress), Cancelled);
    EXPECT_LE(compareImages(tight.render(scene), render(scene)).largest, 1);
}

TEST_P(Large, ASketchIsCoarseUntilTheBricksHaveBeenLoaded) {
    Scene scene = lumpyScene();
    scene.layers[0].clip.box = Box{dvec3{-20}, dvec3{20}};
    Renderer tight{device(), bytesOf(scene) / 2};
    const Surface surface{
        Array{device(), ArrayDesc::plain2D({72, 56}, {TexelType::U8, 4}).withLoadStore()}};
    EXPECT_FALSE(tight.sketch(scene, surface));
    Image sketched{scene.size};
    surface.array().download(sketched.pixels.data());
    EXPECT_GT(compareImages(sketched, render(scene)).decibels, 18);
    tight.draw(scene, surface);
    EXPECT_TRUE(tight.sketch(scene, surface));
}

TEST_P(Large, EditsFitWhereOneSceneJustDoes) {
    Scene scene = lumpyScene();
    Renderer tight{device(), bytesOf(scene) / 4};
    for (int edit = 0; edit < 8; ++edit) {
        scene.layers[0].transfer.opacity[0].value += 5;
        EXPECT_LE(compareImages(tight.render(scene), render(scene)).largest, 1);
    }
}

TEST_P(Large, ABudgetTooSmallForAnythingIsAnError) {
    EXPECT_THAT([&] { return Renderer(device(), 2000).render(lumpyScene()); },
                failsWith("memory budget"));
}

}  // namespace
}  // namespace lucivox::test
