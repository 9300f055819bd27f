#include <random>

#include <lucivox/core/files.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "support/errors.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

/// What version-1.json says, written out without the reader's help.
Scene everyKey() {
    const Layer intensity{
        .file = "/data/scans/ct.nrrd",
        .open = {"series", "4x4x4,uint8", "qform", {{.5, .5, 2}}},
        .channel = 1,
        .name = "CT",
        .visible = false,
        .kind = LayerKind::Intensity,
        .transfer = {{{1, {.6, .3, .2}}, {1500, {1, 1, 1}}}, {{150, 0}, {400, .7}}, 2},
        .window = {{{10, 400}}, "viridis", .5},
        .opacity = .25,
        .gradientOpacity = {{5, 50}},
        .log = true,
        .valueUnit = "HU",
        .clip = {Box{{-1, -2, -3}, {4, 5, 6}}, {{{1, 2, 3}, {0, 1, 0}}}},
        .mask = 1};
    const Layer labels{.file = "input:1",
                       .kind = LayerKind::Labels,
                       .labels = {{16777217, "Liver", {{1, .5, 0}}, .75, false}},
                       .outline = true};
    const KeyFrame key{.at = 30,
                       .ease = true,
                       .camera = {{{7, 8, 9}}, {{0, 1, 2}}, {{1, 0, 0}}, 20, 90, 45, 3},
                       .params = {{"offset", 4.0}},
                       .frame = 2,
                       .layers = {{1, {{2, 3}}, Clip{Box{{0, 0, 0}, {1, 1, 1}}}}}};
    return {.layers = {intensity, labels},
            .frame = 3,
            .plugin = "slice",
            .params = {{"skipping", false},
                       {"offset", 2.5},
                       {"filter", std::string{"cubic"}},
                       {"normal", std::vector<double>{0, 0, 1}}},
            .camera = {StandardView::Left,
                       {{1, 2, 3}},
                       {{4, 5, 6}},
                       {{0, 1, 0}},
                       40,
                       Projection::Orthographic,
                       10,
                       20,
                       2},
            .lighting = {.lights = {{{1, 0, 0}, {1, .5, .25}}}, .shadows = true, .occlusion = .5},
            .size = {640, 480},
            .background = {.25, .5, .75, .5},
            .samples = 4,
            .annotations = {true, 20, true, true, true, true, .5, "5 µm", {{1, 1, 0}}, 2},
            .film = {90, 24, true, true, {key}}};
}

/// Valid scenes in which each member is, by chance, left at its default or set to anything.
class RandomScenes {
public:
    explicit RandomScenes(unsigned seed) : random_{seed} {}

    Scene next() {
        Scene scene;
        do scene.layers.push_back(layer());
        while (chance() && scene.layers.size() < maxLayers);
        maybe(scene.layers[0].mask, 0);
        maybe(scene.frame, whole(1000));
        maybe(scene.plugin, text());
        for (const auto& value : std::vector<ParameterValue>{chance(), number(), text(),
                                                             std::vector{number(), number()}})
            if (chance()) scene.params[text()] = value;
        maybe(scene.camera.view, static_cast<StandardView>(whole(5)));
        maybe(scene.camera.position, point());
        maybe(scene.camera.projection, static_cast<Projection>(whole(1)));
        maybe(scene.camera.azimuth, number());
        maybe(scene.camera.zoom, 1 + share());
        while (chance() && scene.lighting.lights.size() < maxLights)
            scene.lighting.lights.push_back({point(), color()});
        maybe(scene.size, glm::ivec2{1 + whole(9999), 1 + whole(9999)});
        maybe(scene.background, glm::dvec4{color(), share()});
        maybe(scene.annotations.caption, text());
        maybe(scene.annotations.color, color());
        maybe(scene.film.frames, 1 + whole(999));
        for (int at = 0; chance(); at += 1 + whole(50)) {
            KeyFrame& key = scene.film.keys.emplace_back(KeyFrame{at, chance()});
            maybe(key.camera.elevation, chance() ? 0 : number());
            maybe(key.frame, whole(1));
            while (chance() && key.layers.size() < maxLayers)
                maybe(key.layers.emplace_back().clip, clip());
        }
        return scene;
    }

private:
    Layer layer() {
        Layer made{.file = chance() ? "sample:head" : "/data/a b/é" + std::to_string(whole(9))};
        maybe(made.name, text());
        maybe(made.channel, whole(3));
        maybe(made.visible, false);
        maybe(made.kind, static_cast<LayerKind>(whole(1)));
        for (double value = number(); chance(); value += share()) {
            made.transfer.color.push_back({value, color()});
            if (chance()) made.transfer.opacity.push_back({value, share()});
        }
        maybe(made.window.range, glm::dvec2{number(), number()});
        made.log = !made.window.range && chance();
        maybe(made.opacity, chance() ? 1 : share());
        while (chance())
            made.labels.push_back(
                {int64_t{whole(1 << 30)} * whole(1 << 30) - 5, text(), color(), share(), chance()});
        made.clip = clip();
        return made;
    }

    Clip clip() {
        Clip made;
        maybe(made.box, chance() ? Box{} : Box{-color(), color()});
        while (chance() && made.planes.size() < maxClipPlanes)
            made.planes.push_back({point(), point()});
        return made;
    }

    std::string text() {
        const std::vector<std::string> pieces{"a", " ",    "\"", "\\", "\n",
                                              "µ", "日本", "{}", "%s", "//"};
        std::string made;
        while (chance()) made += pieces[whole(9)];
        return made;
    }

    void maybe(auto& member, const auto& value) {
        if (chance()) member = value;
    }
    int whole(int most) { return std::uniform_int_distribution{0, most}(random_); }
    bool chance() { return whole(1) == 1; }
    double share() { return std::uniform_real_distribution{}(random_); }
    double number() { return std::ldexp(share() - .5, whole(200) - 100); }
    glm::dvec3 point() { return {number(), number(), number()}; }
    glm::dvec3 color() { return {share(), share(), share()}; }

    std::mt19937 random_;
};

TEST(SceneFile, TheFirstVersionStillOpensWithEveryKey) {
    const Scene read = parseScene(readFile(FROZEN_SCENE), "/data");
    EXPECT_TRUE(read == everyKey()) << formatScene(read, "/data");
    EXPECT_TRUE(parseScene(formatScene(read, "/data"), "/data") == read);
}

TEST(SceneFile, AnySceneSurvivesARoundTripExactly) {
    RandomScenes scenes{25};
    for (int i = 0; i < 500; ++i) {
        const Scene scene = scenes.next();
        const std::string text = formatScene(scene, "/data");
        ASSERT_TRUE(parseScene(text, "/data") == scene) << text;
    }
}

TEST(SceneFile, MovesWithItsVolumes) {
    const TemporaryFolder folder;
    create_directories(folder / "old/scenes");
    writeScene({.layers = {{.file = folder / "old/ct.nrrd"}}}, folder / "old/scenes/a.json");
    rename(folder / "old", folder / "new");
    const std::filesystem::path file = readScene(folder / "new/scenes/a.json").layers.at(0).file;
    EXPECT_EQ(file.lexically_normal(), folder / "new/ct.nrrd");
}

TEST(SceneFile, MistakesAreNamed) {
    const std::string layer = R"({"layers": [{"file": "a"}], )";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not valid JSON"},
        {"{\n\"layers\": [,]}", "line 2"},
        {"[]", "expected an object"},
        {"{}", "layers: the scene has none"},
        {R"({"layers": [{}]})", "layers[0].file: is missing"},
        {R"({"layers": [{"file": "a", "opactiy": 1}]})",
         "layers[0].opactiy: unknown key; did you mean \"opacity\""},
        {R"({"layers": [{"file": "a", "transfer": {"opacity": [[2, 0], [1, 1]]}}]})",
         "values must ascend"},
        {R"({"layers": [{"file": "a", "log": true, "window": {"range": [0, 1]}}]})",
         "needs values above 0"},
        {layer + R"("version": 2})", "reads version 1"},
        {layer + R"("size": [1, 2, 3]})", "size: expected a list of 2 numbers"},
        {layer + R"("frame": 1, "frame": 2})", "given twice"},
        {layer + R"("camera": {"view": "lefft"}})", "did you mean \"left\""},
        {layer + R"("camera": {"zoom": 0}})", "camera.zoom: is 0"},
        {layer + R"("film": {"keys": [{"at": 5}, {"at": 5}]}})", "film.keys[1].at: is 5"},
        {std::string(100, '['), "nested"}};
    for (const auto& mistake : cases)
        EXPECT_THAT([&] { (void)parseScene(mistake.first, "."); }, failsWith(mistake.second));
}

TEST(SceneFile, OpensAsWindowsSavesItAndNamesUtf16) {
    const TemporaryFolder folder;
    writeFile(folder / "a.JSON",
              "\xef\xbb\xbf{\r\n\"layers\": [{\"file\": \"sample:head\"}], \"frame\": 2.0\r\n}");
    EXPECT_EQ(sceneFromInputs({folder / "a.JSON"}).frame, 2);
    writeFile(folder / "b.json", std::string{"\xff\xfe{\0}\0", 6});
    EXPECT_THAT([&] { (void)readScene(folder / "b.json"); }, failsWith("b.json", "UTF-16"));
}

TEST(SceneFile, VolumesFillItsPlacesAndTheRestFollow) {
    const TemporaryFolder folder;
    const std::string look = folder / "look.json";
    writeFile(look,
              R"({"layers": [{"file": "input:2"}, {"file": "input:1"}, {"file": "input:2"}]})");
    std::string files;
    for (const Layer& layer : sceneFromInputs({"a", look, "b", "c"}).layers) files += layer.file;
    EXPECT_EQ(files, "babc");
    const std::vector<std::string> tooFew{look, "a"};
    EXPECT_THAT([&] { (void)sceneFromInputs(tooFew); }, failsWith("input:2"));
}

}  // namespace
}  // namespace lucivox::test
