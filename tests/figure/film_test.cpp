#include <atomic>
#include <glm/geometric.hpp>

#include <lucivox/core/process.hpp>
#include <lucivox/figure/film.hpp>
#include <lucivox/figure/read_ahead.hpp>
#include <lucivox/figure/timeline.hpp>
#include <lucivox/scene/loading.hpp>

#include "figure_fixture.hpp"
#include "support/resident_memory.hpp"

namespace lucivox::test {
namespace {

class Films : public FigureFixture {
protected:
    /// One voxel pair for each time step.
    std::string series(const std::string& name, int steps, const std::string& values) {
        writeFile(folder / name,
                  fmt::format("NRRD0004\ntype: float\ndimension: 4\nsizes: 2 1 1 {}\n"
                              "kinds: domain domain domain time\nencoding: ascii\n\n{}\n",
                              steps, values));
        return folder / name;
    }

    void showSlicesOf(const std::string& file) {
        scene = loadVolumes({.layers = {{.file = file}},
                             .plugin = "slice",
                             .size = {32, 16},
                             .film = {.timeSeries = true}});
    }

    /// The grey of the second voxel.
    int greyIn(int frame) { return readPng(names(frame)).at(28, 8).x; }

    const NumberedName names = NumberedName::from(folder / "f.png");
};

TEST_F(Films, EachFrameOfAnOrbitIsTheStillFromThatSide) {
    scene.film = {.frames = 12, .orbit = true};
    scene.annotations.orientation = true;
    EXPECT_EQ(writeFrames(renderer, scene, names), 12);
    const Camera start = renderer.camera(scene, Motion::Orbit);
    for (int frame = 0; frame < 12; ++frame) {
        scene.camera = Framing::exactly(start.orbited(frame / 12.0));
        EXPECT_TRUE(readPng(names(frame)) == renderFigure(renderer, scene)) << frame;
    }
}

TEST_F(Films, AThousandFramesTakeNoMoreMemoryThanTwenty) {
    // Each frame has a transfer function of its own.
    const auto film = [&](int frames) {
        scene.film = {.orbit = true,
                      .keys = {{.at = frames - 1, .layers = {{.range = {{20, 30}}}}}}};
        EXPECT_EQ(writeFrames(renderer, scene, names), frames);
        return renderer.resources().report().entries.size();
    };
    scene.size = {160, 120};
    const size_t resources = film(20);
    const MemoryMark memory;
    EXPECT_LE(film(1000), resources);
    memory.expectGrowthBelow(16 << 20);  // the images alone would take 73 MiB
}

TEST_F(Films, ATimeSeriesKeepsTheWindowOfItsFirstStep) {
    showSlicesOf(series("a.nrrd", 3, "0 100.5  0 50.25  0 20.1"));
    ASSERT_EQ(writeFrames(renderer, scene, names), 3);
    EXPECT_EQ(greyIn(0), 255);
    EXPECT_NEAR(greyIn(1), 127.5, 1);
    EXPECT_NEAR(greyIn(2), 51, 1);
}

TEST_F(Films, ASeriesThatStartsEmptyIsJudgedByItsMiddleStep) {
    showSlicesOf(series("a.nrrd", 3, "0 0  0 100.5  0 20.1"));
    ASSERT_EQ(writeFrames(renderer, scene, names), 3);
    EXPECT_EQ(greyIn(0), 0);
    EXPECT_NEAR(greyIn(2), 51, 1);
}

TEST_F(Films, FilesAreTimeStepsToo) {
    const FilmOptions options{
        .files = {series("a.nrrd", 1, "0 100.5"), series("b.nrrd", 1, "0 20.1")}};
    showSlicesOf(options.files[0]);
    scene.film.frames = 4;
    ASSERT_EQ(writeFrames(renderer, scene, names, options), 4);
    EXPECT_EQ(greyIn(1), 255);
    EXPECT_NEAR(greyIn(2), 51, 1);
}

TEST_F(Films, ResumingDrawsOnlyWhatIsMissingOrOfAnotherScene) {
    showSlicesOf(series("a.nrrd", 3, "0 100.5  0 50.25  0 20.1"));
    writeFrames(renderer, scene, names);
    const std::string lost = readFile(names(1));
    remove(names(1));
    EXPECT_EQ(writeFrames(renderer, scene, names, {.resume = true}), 1);
    EXPECT_EQ(readFile(names(1)), lost);
    scene.background = {1, 1, 1, 1};
    EXPECT_EQ(writeFrames(renderer, scene, names, {.resume = true}), 3);
}

TEST_F(Films, AFrameThatCannotBeWrittenEndsTheFilm) {
    scene.film = {.frames = 5, .orbit = true};
    create_directory(names(3));
    EXPECT_THAT([&] { writeFrames(renderer, scene, names); },
                failsWith("f-0003.png: cannot write"));
}

TEST_F(Films, EachValueMovesBetweenTheKeysThatGiveIt) {
    scene.plugin = "slice";
    scene.film.keys = {{.at = 4, .params = {{"offset", 8.0}, {"slab", std::string{"min"}}}},
                       {.at = 6, .layers = {{.opacity = .4}}},
                       {.at = 8, .ease = true, .params = {{"offset", 0.0}}}};
    const Timeline timeline{renderer, scene, 1};
    const auto offset = [&](int frame) {
        return std::get<double>(timeline.sceneAt(frame).params.at("offset"));
    };
    const auto slab = [&](int frame) {
        return std::get<std::string>(timeline.sceneAt(frame).params.at("slab"));
    };
    EXPECT_EQ(timeline.frames(), 9);
    EXPECT_EQ(offset(1), 2);
    EXPECT_EQ(offset(5), 8 * (1 - .15625));
    EXPECT_EQ(slab(3), "max");
    EXPECT_EQ(slab(4), "min");
    EXPECT_DOUBLE_EQ(*timeline.sceneAt(3).layers[0].opacity, .7);
    EXPECT_DOUBLE_EQ(*timeline.sceneAt(8).layers[0].opacity, .4);
}

TEST_F(Films, TheEyeGoesRoundTheTargetAndZoomsByRatio) {
    scene.camera = Framing::exactly({{10, 0, 0}, {0, 0, 0}, {0, 0, 1}});
    scene.film.keys = {{.at = 2, .camera = {.position = {{0, 10, 0}}, .zoom = 4}}};
    const glm::dvec3 halfWay = *Timeline{renderer, scene, 1}.sceneAt(1).camera.position;
    EXPECT_LT(distance(halfWay, 5.0 * normalize(glm::dvec3{1, 1, 0})), 1e-9);

    scene.film.keys = {{.at = 4, .camera = {.azimuth = 360}},
                       {.at = 5, .camera = {.elevation = 90}}};
    const Timeline turning{renderer, scene, 1};
    EXPECT_LT(turning.sceneAt(2).camera.position->x, -8);
    EXPECT_NEAR(renderer.camera(turning.sceneAt(5)).axes().forward.z, -1, 1e-9);
}

TEST_F(Films, AListOfAnotherLengthArrivesWithItsKey) {
    using Levels = std::vector<double>;
    scene.plugin = "iso";
    scene.params = {{"levels", Levels{1, 2}}};
    scene.film.keys = {{.at = 2, .params = {{"levels", Levels{5}}}}};
    const Timeline timeline{renderer, scene, 1};
    EXPECT_EQ(std::get<Levels>(timeline.sceneAt(1).params.at("levels")), (Levels{1, 2}));
    EXPECT_EQ(std::get<Levels>(timeline.sceneAt(2).params.at("levels")), Levels{5});
}

TEST_F(Films, AClippingPlaneComesInFromOutsideTheVolume) {
    scene.film.keys = {
        {.at = 2, .layers = {{.clip = Clip{.planes = {{{9.75, 0, 0}, {1, 0, 0}}}}}}}};
    EXPECT_DOUBLE_EQ(Timeline(renderer, scene, 1).sceneAt(1).layers[0].clip.planes.at(0).point.x,
                     14.75);
}

TEST_F(Films, AMistakenKeyIsRefusedBeforeAnyFrame) {
    scene.film.keys = {{.at = 900, .params = {{"ambeint", .5}}}};
    EXPECT_THAT([&] { writeFrames(renderer, scene, names); }, failsWith("film.keys[0]", "ambient"));
    EXPECT_TRUE(is_empty(folder.path()));
}

TEST_F(Films, AVideoHasEveryFrameInOrderWhateverItsName) {
    if (runProcess({"sh", "-c", "command -v ffmpeg"}).status != 0) GTEST_SKIP() << "needs ffmpeg";
    showSlicesOf(series("a.nrrd", 3, "0 100.5  0 50.25  0 20.1"));
    scene.size = {31, 15};
    const auto path = folder / "-y $(a) 'b'.mp4";
    writeVideo(renderer, scene, path);
    const std::string greys =
        runProcess({"ffmpeg", "-nostdin", "-i", path, "-f", "rawvideo", "-pix_fmt", "gray", "-"})
            .output;
    ASSERT_EQ(greys.size(), 3 * 32 * 16);
    const auto grey = [&](int frame) {
        return static_cast<uint8_t>(greys[(frame * 16 + 8) * 32 + 25]);
    };
    // H.264 loses a few levels.
    EXPECT_NEAR(grey(0), 255, 8);
    EXPECT_NEAR(grey(1), 128, 8);
    EXPECT_NEAR(grey(2), 51, 8);
}

TEST(NumberedNames, OnlyThePlaceForTheNumberIsSpecial) {
    EXPECT_EQ(NumberedName::from("a/f-%03d.png")(7), "a/f-007.png");
    EXPECT_EQ(NumberedName::from("%s%n{}%d.png")(12), "%s%n{}12.png");
    EXPECT_EQ(NumberedName::from("%d/my%20data.png")(12345), "%d/my%20data-12345.png");
    EXPECT_THAT([] { (void)NumberedName::from("%d-%d.png"); }, failsWith("two places"));
}

TEST(ReadAhead, KeepsOrderAndNeverRunsFurtherThanItsDepth) {
    std::atomic<int> made = 0;
    readAhead(
        200, [] { return 3; },
        [&](int index) {
            ++made;
            return index;
        },
        [&](int index, auto& ready) {
            EXPECT_EQ(ready.get(), index);
            EXPECT_LE(made, index + 1 + 3);
        });
    EXPECT_EQ(made, 200);
}

}  // namespace
}  // namespace lucivox::test
