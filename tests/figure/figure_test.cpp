#include <algorithm>
#include <cstring>

#include <lucivox/figure/annotations.hpp>
#include <lucivox/figure/round_numbers.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "figure_fixture.hpp"

namespace lucivox::test {
namespace {

using Figure = FigureFixture;
using testing::ElementsAre;

const Annotations everyAnnotation{.scaleBar = true,
                                  .colorBar = true,
                                  .orientation = true,
                                  .letters = true,
                                  .time = true,
                                  .caption = "5 µm"};

int longestRun(const Image& image, glm::u8vec4 color) {
    int longest = 0, run = 0;
    for (const glm::u8vec4& pixel : image.pixels)
        longest = std::max(longest, run = pixel == color ? run + 1 : 0);
    return longest;
}

TEST_F(Figure, HasNoAnnotationUnlessAskedAndEachOneShows) {
    scene.size = {300, 200};
    const Image plain = renderer.render(scene);
    EXPECT_TRUE(renderFigure(renderer, scene) == plain);
    for (const auto member :
         {&Annotations::scaleBar, &Annotations::colorBar, &Annotations::orientation,
          &Annotations::letters, &Annotations::time}) {
        scene.annotations = {};
        scene.annotations.*member = true;
        EXPECT_FALSE(renderFigure(renderer, scene) == plain);
    }
}

TEST_F(Figure, AScaleBarIsAsLongAsAnObjectOfItsLength) {
    scene.plugin = "slice";
    scene.layers[0].transfer = {{{0, {0, 1, 0}}}, {{0, 1}}};
    scene.annotations = {.scaleLength = 20, .color = {{1, 0, 0}}};
    scene.size = {1001, 777};
    for (const auto projection : {Projection::Orthographic, Projection::Perspective}) {
        for (const double zoom : {.31, .77}) {
            scene.camera = {.projection = projection, .zoom = zoom};
            const Image image = renderFigure(renderer, scene);
            const int object = longestRun(image, {0, 255, 0, 255});
            EXPECT_GT(object, 200);
            EXPECT_NEAR(longestRun(image, {255, 0, 0, 255}), object, 1);
        }
    }
    scene.annotations.scaleLength = 500;
    EXPECT_THAT([&] { (void)renderFigure(renderer, scene); }, failsWith("500 mm", "1001 wide"));
}

TEST_F(Figure, AScaleBarMeasuresThePanelsOfAMontage) {
    scene.plugin = "montage";
    scene.params = {{"columns", 3.0}, {"rows", 2.0}};
    scene.layers[0].transfer = {{{0, {0, 1, 0}}}, {{0, 1}}};
    scene.annotations = {.scaleLength = 20, .color = {{1, 0, 0}}};
    scene.size = {900, 600};
    scene.camera.zoom = .7;
    const Image image = renderFigure(renderer, scene);
    EXPECT_NEAR(longestRun(image, {255, 0, 0, 255}), longestRun(image, {0, 255, 0, 255}), 2);
}

TEST_F(Figure, AColourBarRunsThroughTheLayersColoursOnItsScale) {
    scene.size = {400, 400};
    scene.layers[0].transfer = {{{1, {0, 0, 1}}, {1000, {1, 0, 0}}}, {{1, 0}}};
    scene.annotations.colorBar = true;
    for (const bool log : {false, true}) {
        scene.layers[0].log = log;
        const Image image = renderFigure(renderer, scene);
        std::vector<int> reds;
        for (int x = 0; x < 400; ++x)
            if (const auto pixel = image.at(x, 18); pixel.y == 0 && pixel.x + pixel.z > 250)
                reds.push_back(pixel.x);
        ASSERT_GT(reds.size(), 100);
        for (size_t i = 0; i < reds.size(); ++i)
            ASSERT_NEAR(reds[i], 255 * (i + .5) / reds.size(), 1);
    }
}

TEST_F(Figure, FromTheFrontThePatientsRightIsMarkedOnTheLeft) {
    scene.size = {200, 200};
    scene.layers[0].opacity = 0;
    scene.camera.view = StandardView::Anterior;
    scene.annotations.letters = true;
    const Image image = renderFigure(renderer, scene);
    scene.annotations = {};
    Image expected = renderFigure(renderer, scene);
    Overlay letters{{.em = 12}};
    letters.text("R", {8.4, 100}, {Overlay::Align::Left});
    letters.text("L", {191.6, 100}, {Overlay::Align::Right});
    letters.text("S", {100, 13.2}, {Overlay::Align::Centre});
    letters.text("I", {100, 186.8}, {Overlay::Align::Centre});
    letters.paint(expected);
    EXPECT_TRUE(image == expected);
}

TEST_F(Figure, AnnotationsAreTheSameHoweverTheImageIsCutIntoBands) {
    scene.size = {300, 210};
    scene.annotations = everyAnnotation;
    const Overlay overlay = annotationsOf(scene, renderer.camera(scene), Look::Matter, 0);
    Image whole{scene.size};
    overlay.paint(whole);
    ASSERT_GT(std::ranges::count(whole.pixels, glm::u8vec4{255}), 200);
    for (int top = 0; top < 210; top += 7) {
        Image band{{300, 7}};
        overlay.paint(band, top);
        ASSERT_TRUE(std::equal(band.pixels.begin(), band.pixels.end(), &whole.at(0, top))) << top;
    }
}

TEST_F(Figure, AnImageOfSeveralBandsIsWrittenWhole) {
    scene.plugin = "slice";
    scene.size = {8192, 1100};
    scene.camera.zoom = .2;
    scene.annotations = everyAnnotation;
    writeFigure(renderer, scene, folder / "a.png");
    EXPECT_TRUE(readPng(folder / "a.png") == renderFigure(renderer, scene));
}

TEST_F(Figure, SixteenBitsKeepWhatEightCannot) {
    scene.plugin = "slice";
    scene.layers[0].transfer = {{{0, glm::dvec3{.5012}}}, {{0, 1}}};
    writeFigure(renderer, scene, folder / "a.png", {.bits = 16});
    // The nearest 8-bit grey is 50 away.
    EXPECT_NEAR(readPng<DeepImage>(folder / "a.png").at(48, 32).x, .5012 * 65535, 10);
}

TEST_F(Figure, ANpyHoldsThePluginsOwnNumbers) {
    writeFigure(renderer, scene, folder / "a.npy");
    const std::string file = readFile(folder / "a.npy");
    EXPECT_THAT(file.substr(0, 128),
                testing::HasSubstr("f4', 'fortran_order': False, 'shape': (64, 96, 4)}"));
    ASSERT_EQ(file.size(), 10 + file[8] + 64 * 96 * 16);
    FloatImage read{scene.size};
    std::memcpy(static_cast<void*>(read.pixels.data()), &file[128], file.size() - 128);
    EXPECT_TRUE(read == renderer.renderFloat(scene));
}

TEST_F(Figure, APngCarriesItsSceneButNothingThatNamesThePatient) {
    Layer& layer = scene.layers[0];
    layer.file = "/home/doctor/Jane Roe/ct.nrrd";
    layer.name = layer.open.dataset = "Roe";
    layer.opacity = .7;
    scene.camera.azimuth = 33;
    scene.annotations = everyAnnotation;
    writeFigure(renderer, scene, folder / "a.png");
    EXPECT_EQ(readFile(folder / "a.png").find("Roe"), std::string::npos);

    Scene again = sceneFromInputs({folder / "a.png", layer.file});
    again.layers.at(0).volume = layer.volume;
    layer.name = layer.open.dataset = "";
    EXPECT_TRUE(again == scene);
}

TEST_F(Figure, AFailedOneLeavesTheOldFileAndNoOther) {
    writeFile(folder / "a.png", "old");
    Progress progress;
    progress.cancel();
    EXPECT_THROW(writeFigure(renderer, scene, folder / "a.png", {}, progress), Cancelled);
    EXPECT_EQ(readFile(folder / "a.png"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST(FigureText, LengthsTakeTheUnitThatSuitsThem) {
    EXPECT_EQ(lengthText(.5, {.spacingKnown = true, .lengthUnit = "mm"}), "500 µm");
    EXPECT_EQ(lengthText(2000, {.spacingKnown = true, .lengthUnit = "nm"}), "2 µm");
    EXPECT_EQ(lengthText(50, {.spacingKnown = true, .lengthUnit = "Å"}), "50 Å");
    EXPECT_EQ(lengthText(20, {.lengthUnit = "mm"}), "20 voxels");
}

TEST(FigureText, TicksAreRound) {
    EXPECT_THAT(ticksWithin({-200, 400}, false), ElementsAre(-200, 0, 200, 400));
    EXPECT_THAT(ticksWithin({3, 20000}, true), ElementsAre(10, 100, 1000, 10000));
    EXPECT_EQ(figureNumber(3 * .1), "0.3");
    EXPECT_EQ(figureNumber(-2e-6), "−2e−6");
}

}  // namespace
}  // namespace lucivox::test
