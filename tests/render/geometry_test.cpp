#include <algorithm>
#include <cstring>
#include <numeric>

#include <lucivox/core/files.hpp>
#include <lucivox/scene/loading.hpp>

#include "phantoms.hpp"
#include "support/errors.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

using Geometry = RendererTest;
INSTANTIATE_TEST_SUITE_P(, Geometry, everyDevice(), deviceName);

/// Three balls of different sizes, which no turn or mirror maps onto themselves.
double chiral(dvec3 p) {
    return ball({7, 0, 0}, 5)(p) + ball({-2, 8, 1}, 3.5)(p) + ball({-4, -3, 8}, 2.5)(p);
}

TEST_P(Geometry, All48StoredOrdersOfAChiralPhantomGiveOneImage) {
    const auto stored = [](const glm::dmat3& axes) {
        Scene scene = sceneOf(Grid{Index3{28}, axes}.sample(chiral), ramp(.5));
        scene.params = {{"step", .5}};
        scene.camera = {.view = StandardView::Anterior};
        return scene;
    };
    const Image expected = render(stored(glm::dmat3{1}));
    std::array order{0, 1, 2};
    do {
        for (int flips = 0; flips < 8; ++flips) {
            glm::dmat3 axes{0};
            for (int axis = 0; axis < 3; ++axis)
                axes[axis][order.at(axis)] = (flips >> axis & 1) != 0 ? -1 : 1;
            // A GPU's 8-bit weights round differently from the other side of a voxel.
            EXPECT_GT(compareImages(expected, render(stored(axes))).decibels, 50)
                << "flips " << flips;
        }
    } while (std::ranges::next_permutation(order).found);
}

TEST_P(Geometry, StandardViewsPutThePatientsSidesWhereARadiologistExpects) {
    Scene scene = sceneOf(Grid{}.sample(ball({10, 6, 3}, 3)), ramp(.5));
    const auto seenFrom = [&](StandardView view) {
        scene.camera = {.view = view, .projection = Projection::Orthographic};
        const glm::dvec2 offset =
            (centroid(floats(scene)) - 32.0) * renderer().camera(scene).height() / 64.0;
        return glm::ivec2{std::lround(offset.x), std::lround(-offset.y)};
    };
    EXPECT_EQ(seenFrom(StandardView::Anterior), glm::ivec2(-10, 3));
    EXPECT_EQ(seenFrom(StandardView::Posterior), glm::ivec2(10, 3));
    EXPECT_EQ(seenFrom(StandardView::Left), glm::ivec2(-6, 3));
    EXPECT_EQ(seenFrom(StandardView::Right), glm::ivec2(6, 3));
    EXPECT_EQ(seenFrom(StandardView::Superior), glm::ivec2(10, 6));
    EXPECT_EQ(seenFrom(StandardView::Inferior), glm::ivec2(-10, 6));
}

/// A NIfTI-1 file of 32^3 bytes with one bright cube, whose sform mirrors x and whose qform does
/// not.
std::string niftiWithTwoForms() {
    std::string file(352 + 32 * 32 * 32, 0);
    const auto put = [&](size_t at, const auto& values) {
        std::memcpy(&file[at], values.data(), sizeof values);
    };
    put(0, std::array{348});
    put(40, std::array<int16_t, 8>{3, 32, 32, 32, 1, 1, 1, 1});
    put(70, std::array<int16_t, 2>{2, 8});
    put(76, std::array<float, 9>{1, 1, 1, 1, 1, 1, 1, 1, 352});
    put(252, std::array<int16_t, 2>{1, 1});
    put(268,
        std::array<float, 15>{-15.5, -15.5, -15.5, -1, 0, 0, 15.5, 0, 1, 0, -15.5, 0, 0, 1, -15.5});
    file.replace(344, 3, "n+1");
    for (int i = 0; i < 8; ++i)
        file[352 + ((15 + i / 4) * 32 + 15 + i / 2 % 2) * 32 + 25 + i % 2] = 1;
    return file;
}

TEST_P(Geometry, ANiftiFileIsDrawnWhereItsSformSaysUnlessTheQformIsAskedFor) {
    const TemporaryFolder folder;
    writeFile(folder / "two.nii", niftiWithTwoForms());
    Scene scene = sceneOf(nullptr, ramp(.5));
    scene.layers[0].file = folder / "two.nii";
    EXPECT_NEAR(centroid(floats(loadVolumes(scene))).x, 32 + 10, .1);
    scene.layers[0].open.affine = "qform";
    EXPECT_NEAR(centroid(floats(loadVolumes(scene))).x, 32 - 10, .1);
}

TEST_P(Geometry, OneBrightVoxelProjectsToItsCentreInEveryPlugin) {
    const dvec3 spot{2, 0, -3};
    const auto volume = Grid{Index3{15}}.sample([&](dvec3 p) { return distance(p, spot) < .1; });
    Scene scene = sceneOf(volume, {{{0, dvec3{0}}, {1, dvec3{1}}}, {{0, 0}, {1, .9}}}, 16);
    for (const char* plugin : {"dvr", "mip", "slice", "average", "iso"}) {
        const glm::dvec2 seen = centroid(floats(withPlugin(scene, plugin, {{"step", .125}})));
        EXPECT_NEAR(seen.x, 32 - 4 * spot.x, .1) << plugin;
        EXPECT_NEAR(seen.y, 32 - 4 * spot.z, .1) << plugin;
    }
    scene.camera = Framing::exactly({{0, 40, 0}, dvec3{0}, {0, 0, 1}, 30});
    const double pixelsPerUnit = 32 / (40 * std::tan(glm::radians(15.0)));
    EXPECT_NEAR(centroid(floats(scene)).x, 32 - spot.x * pixelsPerUnit, .1);
    EXPECT_NEAR(centroid(floats(scene)).y, 32 - spot.z * pixelsPerUnit, .1);
}

TEST_P(Geometry, AVolumeReachesHalfAVoxelPastItsOuterCentres) {
    const Scene scene = sceneOf(Grid{{4, 1, 2}}.sample([](dvec3) { return 1; }), ramp(.5), 8);
    const FloatImage image = floats(scene);
    EXPECT_EQ(std::ranges::count_if(image.pixels, [](glm::vec4 p) { return p.w > 0; }), 32 * 16);
    EXPECT_NEAR(middleOf(image).w, .5, oneStep);
}

TEST_P(Geometry, OneSliceAndOneVoxelAreVisibleWithNoOptions) {
    for (const Index3 size : {Index3{24, 24, 1}, Index3{1}})
        for (const char* plugin : {"dvr", "mip", "slice"}) {
            const Scene scene{
                .layers = {{.volume = Grid{size}.sample([](dvec3 p) { return 40 - length(p); })}},
                .plugin = plugin,
                .size = {48, 48}};
            EXPECT_GT(compareImages(render(scene), Image{scene.size}).largest, 20)
                << plugin << " " << size.x;
        }
}

TEST_P(Geometry, AShearedGridShowsARoundBall) {
    const glm::dmat3 tilted{{1, 0, 0}, {0, 1, 0}, {.5, .36, 1.5}};
    const Field round = [](dvec3 p) { return std::exp(-dot(p, p) / 100); };
    const auto stored = [&](const glm::dmat3& axes) {
        return sceneOf(Grid{Index3{64}, axes}.sample(round), ramp(.1), 40);
    };
    EXPECT_LE(difference(stored(glm::dmat3{1}), stored(tilted)), 2);
}

TEST_P(Geometry, ACameraInsideSeesOnlyWhatIsAhead) {
    Scene scene = sceneOf(Grid{}.sample([](dvec3) { return 1; }), ramp(.1));
    scene.camera = Framing::exactly({{0, -6, 0}, {0, -7, 0}, {0, 0, 1}, 1});
    EXPECT_NEAR(middleOf(floats(scene)).w, 1 - std::pow(.9, 10), oneStep);
}

TEST_P(Geometry, DataFarFromTheOriginLosesNothing) {
    const Scene near = sceneOf(Grid{}.sample(chiral), ramp(.5));
    const dvec3 away{3e9, -1e9, 7e8};
    VolumeInfo info = near.layers[0].volume->info();
    info.indexToWorld[3] += glm::dvec4{away, 0};
    Scene far = sceneOf(std::make_shared<Volume>(near.layers[0].volume->voxels(), info), ramp(.5));
    *far.camera.position += away;
    far.camera.target = away;
    EXPECT_LE(difference(near, far), 1);
}

TEST_P(Geometry, PickingFindsTheSurfaceUnderAPoint) {
    const Scene scene = sceneOf(Grid{}.sample(ball({3, -2, 1}, 8, 1)), ramp(1));
    for (const char* plugin : {"dvr", "iso", "mip", "slice"}) {
        const auto found = renderer().pick(withPlugin(scene, plugin), {29, 31});
        ASSERT_TRUE(found) << plugin;
        // A projection's peak is the first voxel that lies wholly inside, up to 1.5 further in.
        EXPECT_LT(distance(*found, dvec3{3, plugin == std::string{"slice"} ? 0 : 6, 1}), 1.5)
            << plugin;
    }
    EXPECT_FALSE(renderer().pick(scene, {2, 2}));
}

TEST_P(Geometry, ADegenerateCameraIsAnError) {
    Scene scene = sceneOf(Grid{}.sample(chiral), ramp(.5));
    scene.camera.up = {0, 2, 0};
    EXPECT_THAT([&] { render(scene); }, failsWith("camera", "up"));
    scene.camera.position = scene.camera.target;
    EXPECT_THAT([&] { render(scene); }, failsWith("same point"));
}

}  // namespace
}  // namespace lucivox::test
