// The viewer as a user meets it: in a real window, with real input events.

#include <gmock/gmock.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <thread>

#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/render/renderer.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "desktop.hpp"
#include "support/command.hpp"
#include "support/png_reader.hpp"

namespace lucivox::test {
namespace {

using testing::HasSubstr;

/// Nothing else in the window has the background's colour, so it tells where the view is.
constexpr glm::u8vec4 viewColor{0, 51, 51, 255}, pointColor{0x5B, 0x9D, 0xFF, 255},
    failureColor{0xFF, 0x7A, 0x72, 255};

constexpr const char* startScene = R"({
  "layers": [{"file": "sample:marschner-lobb", "transfer": {
    "color": [[0, 0.9, 0.2, 0.1], [1, 1, 1, 0.6]], "opacity": [[0.2, 0], [0.5, 0.8], [0.9, 0.2]], "unit": 0.1}}],
  "camera": {"position": [4, -7, 4], "target": [0, 0, 0], "up": [0, 0, 1]},
  "background": [0, 0.2, 0.2, 1]})";

struct Area {
    glm::ivec2 first{1 << 20}, last{-1};

    [[nodiscard]] glm::ivec2 size() const { return last - first + 1; }
    [[nodiscard]] glm::ivec2 middle() const { return (first + last) / 2; }
};

Area areaOf(const Image& image, glm::u8vec4 color) {
    Area area;
    for (int y = 0; y < image.size.y; ++y)
        for (int x = 0; x < image.size.x; ++x)
            if (image.at(x, y) == color) area = {min(area.first, {x, y}), max(area.last, {x, y})};
    return area;
}

/// Whether `part`, from its column `left` on, lies in `whole` at `corner`.
bool holdsImage(const Image& whole, glm::ivec2 corner, const Image& part, int left = 0) {
    for (int y = 0; y < part.size.y; ++y)
        for (int x = left; x < part.size.x; ++x)
            if (whole.at(corner.x + x, corner.y + y) != part.at(x, y)) return false;
    return true;
}

class ViewerWindow : public testing::Test {
protected:
    ViewerWindow() { writeFile(scenePath, startScene); }

    void openScene() {
        desktop.start({"scene.json", "--size", "560x360"});
        desktop.waitForTitle("scene.json - Lucivox");
        findView();
    }

    void findView(glm::ivec2 size = {560, 360}) {
        waitUntil("a view of the size asked for",
                  [&] { return (view = areaOf(desktop.screen(), viewColor)).size() == size; });
    }

    void browseTo(const std::string& name) {
        desktop.press("ctrl+o");
        desktop.type(name);
        desktop.press("Return");
    }

    /// Events are taken in order, so this is the scene after all input so far.
    Scene save() {
        remove(scenePath);
        desktop.press("ctrl+s");
        waitUntil("the scene to be saved", [&] { return exists(scenePath); });
        return readScene(scenePath);
    }

    Image renderSaved() {
        const auto result =
            runLucivox({"render", scenePath, "--backend", "cpu", "-o", desktop.file("saved.png")});
        EXPECT_EQ(result.status, 0) << result.errors;
        return readPng(desktop.file("saved.png"));
    }

    void expectViewToShowSavedScene() {
        const Image rendered = renderSaved();
        waitUntil("the view to show what render draws",
                  [&] { return holdsImage(desktop.screen(), view.first, rendered); });
    }

    [[nodiscard]] bool showsFailure() const {
        return areaOf(desktop.screen(), failureColor).last.x > view.first.x;
    }

    /// The highest point of the transfer function.
    glm::ivec2 findOpacityPoint() {
        std::optional<glm::ivec2> found;
        waitUntil("the transfer function", [&] {
            Image dot{{5, 5}};
            std::ranges::fill(dot.pixels, pointColor);
            const Image screen = desktop.screen();
            for (int y = view.last.y; !found && y < screen.size.y - 5; ++y)
                for (int x = view.first.x; !found && x < view.last.x - 5; ++x)
                    if (holdsImage(screen, {x, y}, dot)) found = {x + 2, y + 2};
            return found.has_value();
        });
        return *found;
    }

    Desktop desktop;
    std::filesystem::path scenePath = desktop.file("scene.json");
    Area view;
};

TEST_F(ViewerWindow, OrbitsEditsUndoesAndResizesAndSavesWhatItShows) {
    const Scene start = readScene(scenePath);
    openScene();
    desktop.press("h");

    desktop.drag(view.middle(), view.middle() + glm::ivec2{180, 0});
    const Scene orbited = save();
    // Half the view's height is a quarter of a turn, and the scene follows the pointer.
    const Camera::Axes before = Camera{*start.camera.position, {0, 0, 0}, {0, 0, 1}}.axes();
    EXPECT_NEAR(dot(normalize(*orbited.camera.position), before.right), -1, 1e-9);
    EXPECT_EQ(orbited.layers, start.layers);

    const glm::ivec2 point = findOpacityPoint();
    desktop.drag(point, point + glm::ivec2{30, 30});
    desktop.waitForTitle("scene.json * - Lucivox");
    const Scene edited = save();
    EXPECT_GT(edited.layers[0].transfer.opacity[1].value, .55);
    EXPECT_LT(edited.layers[0].transfer.opacity[1].opacity, .7);
    expectViewToShowSavedScene();

    desktop.press("ctrl+z");
    EXPECT_EQ(save(), orbited);
    desktop.press("ctrl+shift+z");
    EXPECT_EQ(save(), edited);

    desktop.resize(view.first + view.size() + glm::ivec2{101, 300});
    waitUntil("the view to grow",
              [&] { return areaOf(desktop.screen(), viewColor).size().x == 661; });
    EXPECT_EQ(save().size.x, 661);
    expectViewToShowSavedScene();
}

TEST_F(ViewerWindow, ScrollsAndWindowsASliceAndSavesIt) {
    openScene();
    desktop.press("h 2");
    const Scene middle = save();
    EXPECT_EQ(middle.plugin, "slice");

    desktop.turnWheel(view.middle(), 3);
    desktop.drag(view.middle(), view.middle() + glm::ivec2{-60, 0}, 3);
    const Scene moved = save();
    constexpr double spacing = 2.0 / 40;
    EXPECT_NEAR(moved.camera.target->z - middle.camera.target->z, -3 * spacing, 1e-9);
    const auto width = [](const Scene& scene) {
        return scene.layers[0].window.range->y - scene.layers[0].window.range->x;
    };
    EXPECT_LT(width(moved), .7 * width(middle));
    expectViewToShowSavedScene();
}

TEST_F(ViewerWindow, OpensFromItsBrowserAndKeepsTheSceneWhenAFileFails) {
    desktop.start({"--size", "560x360"});
    desktop.waitForTitle("Lucivox");
    browseTo("scene.json");
    desktop.waitForTitle("scene.json - Lucivox");
    const Scene opened = save();
    EXPECT_EQ(readFile(desktop.file("config/lucivox/recent.txt")),
              canonical(scenePath).string() + "\n");

    writeFile(desktop.file("broken.json"), R"({"layers": [{"file": "absent.nrrd"}]})");
    findView();
    browseTo("broken.json");
    waitUntil("the error", [&] { return showsFailure(); });
    EXPECT_EQ(save(), opened);
}

TEST_F(ViewerWindow, AsksBeforeDiscardingChanges) {
    const Scene start = readScene(scenePath);
    openScene();
    const glm::ivec2 point = findOpacityPoint();
    desktop.drag(point, point + glm::ivec2{0, 40});
    desktop.press("ctrl+q Escape ctrl+q Return");
    EXPECT_EQ(desktop.exitStatus(), 0) << desktop.output();
    EXPECT_LT(readScene(scenePath).layers[0].transfer.opacity[1].opacity,
              start.layers[0].transfer.opacity[1].opacity - .1);
}

TEST_F(ViewerWindow, ReloadsASavedPluginAndOutlivesABrokenEdit) {
    const auto writePlugin = [&](const std::string& red) {
        writeFile(desktop.file("flat.cu"), R"(#include <lucivox/plugin.hpp>
            using namespace lucivox;
            struct Flat {
                float green = 0;
                static constexpr auto describe() {
                    return Schema{"flat", "One colour", param("green", &Flat::green, "Its green")};
                }
                LUCIVOX_KERNEL Color trace(const auto&) const { return {{)" +
                                               red + R"(, green, 0.f}, 1.f}; }
            };
            LUCIVOX_PLUGIN(Flat);)");
    };
    const auto shows = [&](glm::u8vec4 color) {
        return areaOf(desktop.screen(), color).size().x == 560;
    };
    constexpr glm::u8vec4 green{0, 255, 0, 255}, yellow{255, 255, 0, 255};

    writePlugin("0.f");
    desktop.start({"scene.json", "--size", "560x360", "--plugin", "flat.cu", "--set", "green=1"});
    waitUntil("the first picture", [&] { return shows(green); });
    view = areaOf(desktop.screen(), green);

    writePlugin("undeclared");
    waitUntil("the error over the last good picture",
              [&] { return showsFailure() && shows(green); });
    writePlugin("1.f");
    waitUntil("the new code, with the old value", [&] { return shows(yellow) && !showsFailure(); });
}

TEST_F(ViewerWindow, PlaysATimeSeriesWithoutChangingTheScene) {
    writeFile(scenePath,
              R"({"layers": [{"file": "sample:vortex"}], "background": [0, 0.2, 0.2, 1]})");
    desktop.start({"scene.json", "--size", "560x360"});
    desktop.waitForTitle("scene.json - Lucivox");
    desktop.press("Left");
    waitUntil("the last step", [&] { return save().frame == 47; });
    desktop.press("space");
    waitUntil("playback", [&] { return save().frame < 47; });
    desktop.press("ctrl+q");
    EXPECT_EQ(desktop.exitStatus(), 0) << desktop.output();
}

TEST_F(ViewerWindow, ExportsWhatRenderDraws) {
    openScene();
    save();
    desktop.press("ctrl+e Return");
    desktop.type("figure");
    desktop.press("Return");
    waitUntil("the image", [&] { return exists(desktop.file("figure.png")); });
    EXPECT_TRUE(readPng(desktop.file("figure.png")) == renderSaved());
}

TEST_F(ViewerWindow, UsesNoProcessorTimeOnceThePictureIsFinished) {
    openScene();
    waitUntil("a second without work", [&] {
        const int64_t before = desktop.viewer().ticks();
        std::this_thread::sleep_for(std::chrono::seconds{1});
        return desktop.viewer().ticks() == before;
    });
    EXPECT_FALSE(desktop.viewer().status()) << desktop.output();
}

TEST_F(ViewerWindow, TakesAScreenshotWithTheExactImageAtAFractionalScale) {
    desktop.start(
        {"scene.json", "--size", "501x377", "--scale", "1.5", "--screenshot", "window.png"});
    ASSERT_EQ(desktop.exitStatus(), 0) << desktop.output();
    const Image window = readPng(desktop.file("window.png"));
    view = areaOf(window, viewColor);
    ASSERT_EQ(view.size(), glm::ivec2(501, 377));

    Scene scene = readScene(scenePath);
    scene.size = view.size();
    writeScene(scene, scenePath);
    constexpr int gizmoWidth = 150;
    EXPECT_TRUE(holdsImage(window, view.first, renderSaved(), gizmoWidth));
}

TEST_F(ViewerWindow, PicksWhatIsUnderThePointerAtEveryScale) {
    Scene scene = loadVolumes(readScene(scenePath));
    scene.size = {561, 361};
    const glm::ivec2 pixel{310, 150};
    const glm::dvec3 expected = Renderer{Device::cpu()}.pick(scene, glm::dvec2{pixel} + .5).value();
    for (const char* scale : {"1", "1.5", "2"}) {
        writeFile(scenePath, startScene);
        desktop.start({"scene.json", "--size", "561x361", "--scale", scale, "--no-panels"});
        desktop.waitForTitle("scene.json - Lucivox");
        findView(scene.size);
        desktop.doubleClick(view.first + pixel);
        waitUntil("the camera to centre on it",
                  [&] { return save().camera.target != glm::dvec3{0}; });
        EXPECT_LT(distance(readScene(scenePath).camera.target.value(), expected), 1e-6) << scale;
        EXPECT_EQ(readScene(scenePath).size, scene.size);
        desktop.press("ctrl+q");
        ASSERT_EQ(desktop.exitStatus(), 0) << desktop.output();
    }
}

TEST_F(ViewerWindow, RefinesAVolumePastItsMemoryToWhatRenderDraws) {
    constexpr int side = 160;
    std::string voxels;
    for (int i = 0; i < side * side * side; ++i)
        voxels += static_cast<char>(i % side % 40 + i / side % side % 30 + i / side / side % 50);
    writeFile(desktop.file("stripes_160x160x160_uint8.raw"), voxels);
    Scene scene = readScene(scenePath);
    scene.layers = {{.file = desktop.file("stripes_160x160x160_uint8.raw")}};
    scene.camera = Framing::exactly({{400, -400, 300}, glm::dvec3{80}, {0, 0, 1}, 40});
    scene.size = {400, 300};
    writeScene(scene, scenePath);
    desktop.start(
        {"scene.json", "--size", "400x300", "--memory", "4M", "--screenshot", "window.png"});
    ASSERT_EQ(desktop.exitStatus(), 0) << desktop.output();
    const Image window = readPng(desktop.file("window.png")), whole = renderSaved();
    const glm::ivec2 corner = areaOf(window, viewColor).first;
    for (int x = 150; x < 300; ++x)
        EXPECT_NEAR(window.at(corner.x + x, corner.y + 120).x, whole.at(x, 120).x, 1) << x;
}

TEST_F(ViewerWindow, FailsAScreenshotOfAFileThatCannotBeRead) {
    desktop.start({"absent.nrrd", "--screenshot", "window.png"});
    EXPECT_EQ(desktop.exitStatus(), 1);
    EXPECT_THAT(desktop.output(), HasSubstr("absent.nrrd"));
    EXPECT_FALSE(exists(desktop.file("window.png")));
}

TEST(ViewCommand, PointsToRenderWhereThereIsNoDisplay) {
    const auto result =
        runProcess({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR",
                    installFolder() / "bin/lucivox", "view", "sample:head"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors,
                testing::AllOf(HasSubstr("no display"), HasSubstr("lucivox render")));
}

TEST(ViewCommand, IsTheOnlyOneThatLoadsOpenGl) {
    const TemporaryFolder folder;
    const auto result =
        runProcess({"env", "LD_DEBUG=files", installFolder() / "bin/lucivox", "render",
                    "sample:marschner-lobb", "--size", "8x8", "-o", folder / "x.png"});
    ASSERT_EQ(result.status, 0);
    EXPECT_THAT(result.errors, HasSubstr("liblucivox-engine"));
    EXPECT_THAT(result.errors,
                testing::Not(testing::ContainsRegex("libGL|libglfw|libX11|lucivox-display")));
}

}  // namespace
}  // namespace lucivox::test
