#include <lucivox/scene/scene_file.hpp>

#include "cli_fixture.hpp"

namespace lucivox::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RenderFlags : public CliFixture {
protected:
    [[nodiscard]] Scene sceneOf(const std::string& line) const {
        render(line + " --save-scene saved.json");
        return readScene(folder / "saved.json");
    }

    [[nodiscard]] bool same(const char* one, const char* other) const {
        return readFile(folder / one) == readFile(folder / other);
    }
};

TEST_F(RenderFlags, ReachTheScene) {
    const Scene scene = sceneOf(
        "a.nrrd --azimuth -30 --view left --elevation 10 --zoom 2 --fov 20 --light 1,0,0:0.5 "
        "--light 0,1,0 "
        "--shadows --occlusion 0.5 --gradient-opacity 1,2 --clip-box 0%,0%,0%,50%,100%,3 "
        "--clip-plane left "
        "--scale-bar --colorbar --caption Hi --orbit 9 --fps 24");
    EXPECT_EQ(
        scene.camera,
        (Framing{
            .view = StandardView::Left, .fov = 20, .azimuth = -30, .elevation = 10, .zoom = 2}));
    EXPECT_EQ(scene.lighting, (Lighting{{{{1, 0, 0}, glm::dvec3{.5}}, {{0, 1, 0}}}, true, .5}));
    EXPECT_EQ(scene.layers[0].gradientOpacity, glm::dvec2(1, 2));
    EXPECT_EQ(scene.layers[0].clip,
              (Clip{Box{glm::dvec3{-.5}, {3.5, 7.5, 3}}, {{glm::dvec3{3.5}, {-1, 0, 0}}}}));
    EXPECT_EQ(scene.annotations,
              (Annotations{.scaleBar = true, .colorBar = true, .caption = "Hi"}));
    EXPECT_EQ(scene.film, (Film{9, 24, true}));
}

TEST_F(RenderFlags, GoToTheLayersThatTheySuitOrThatLayerNames) {
    writeFile(folder / "names.txt", "1 Low 255 0 0 0\n2 High 0 255 0 0\n");
    const Scene scene = sceneOf(
        "a.nrrd b.nrrd mask.nrrd --colormap hot --labels names.txt --hide-labels high --outline "
        "--layer b.nrrd --colormap ice --mask 2 --layer 0 --opacity 0.5");
    EXPECT_EQ(scene.layers[0].window.colormap, "hot");
    EXPECT_EQ(scene.layers[1].window.colormap, "ice");
    EXPECT_EQ(scene.layers[2].window.colormap, "");
    EXPECT_EQ(scene.layers[0].opacity, .5);
    EXPECT_FALSE(scene.layers[1].opacity || scene.layers[0].mask || scene.layers[0].outline);
    EXPECT_EQ(scene.layers[1].mask, 2);
    EXPECT_TRUE(scene.layers[2].outline && !scene.layers[2].visible);
    EXPECT_THAT(scene.layers[2].labels,
                ElementsAre(Label{1, "Low", {{1, 0, 0}}}, Label{2, "High", {{0, 1, 0}}, 1, false}));
}

TEST_F(RenderFlags, APresetsShadingYieldsToSetAndToOtherPlugins) {
    writeFile(folder / "a.vp", "1\n1\n0.9\n0.1\n0.2\n10\n4 0 0 10 1\n\n4 0 1 1 1\n");
    const Scene scene = sceneOf("a.nrrd --range 100,200 --set ambient=0.5 --preset a.vp");
    EXPECT_EQ(std::get<double>(scene.params.at("diffuse")), .9);
    EXPECT_EQ(std::get<double>(scene.params.at("ambient")), .5);
    EXPECT_EQ(scene.layers[0].transfer.range(), glm::dvec2(100, 200));
    EXPECT_TRUE(sceneOf("a.nrrd --preset a.vp --plugin mip").params.empty());
}

TEST_F(RenderFlags, ASavedSceneAndThePngItselfBothGiveThePictureAgain) {
    render(
        "a.nrrd mask.nrrd --log --azimuth 40 --clip-plane superior --orientation -o 1.png "
        "--save-scene s.json");
    render("s.json -o 2.png");
    render("1.png a.nrrd mask.nrrd -o 3.png");
    writeFile(folder / "carried.json", run("scene 1.png").output);
    render("carried.json a.nrrd mask.nrrd -o 4.png");
    render("s.json --no-annotations -o 5.png");
    EXPECT_TRUE(same("1.png", "2.png") && same("1.png", "3.png") && same("1.png", "4.png"));
    EXPECT_FALSE(same("1.png", "5.png"));
}

TEST_F(RenderFlags, AnOrbitIsNumberedResumedAndPreviewed) {
    render("a.nrrd --orbit 3 -o x.png");
    EXPECT_THAT(outputs(), ElementsAre("x-0000.png", "x-0001.png", "x-0002.png"));
    remove(folder / "x-0002.png");
    EXPECT_THAT(render("a.nrrd --orbit 3 -o x-%04d.png --resume").errors,
                HasSubstr("wrote 1 frames and kept 2"));
    render("a.nrrd --orbit 3 --still 2 -o still.png");
    EXPECT_TRUE(same("still.png", "x-0002.png"));
}

TEST_F(RenderFlags, OneSceneGoesToEachFileAndABadOneStopsNoOther) {
    render("a.nrrd --colormap hot --save-scene look.json");
    writeFile(folder / "bad.nrrd", "NRRD0004\n");
    const ProcessResult result =
        tryRender("look.json --each bad.nrrd b.nrrd a.nrrd -o {name}-3d.png");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors,
                testing::AllOf(HasSubstr("bad.nrrd: "), HasSubstr("1 of 3 files failed")));
    EXPECT_THAT(outputs(), ElementsAre("a-3d.png", "b-3d.png", "look.json"));
    render("b.nrrd --colormap hot -o alone.png");
    EXPECT_TRUE(same("alone.png", "b-3d.png"));
    EXPECT_THAT(render("look.json --each b.nrrd mask.nrrd --resume -o {name}-3d.png").errors,
                HasSubstr("kept 1"));
}

TEST_F(RenderFlags, FilesOfOneNameNeverShareAnOutput) {
    for (const char* name : {"p%d", "q"}) {
        create_directory(folder / name);
        copy(folder / "a.nrrd", folder / name);
    }
    EXPECT_THAT(tryRender("--each p%d/a.nrrd q/a.nrrd -o {name}.png").errors,
                HasSubstr("would both be written"));
    render("--each p%d/a.nrrd q/a.nrrd --orbit 1 -o {folder}-%d.png");
    EXPECT_THAT(outputs(), ElementsAre("p%d", "p%d-0.png", "q", "q-0.png"));
}

TEST_F(RenderFlags, FilesWithNumberedOutputsAreATimeSeries) {
    render("--each a.nrrd b.nrrd -o t%d.png");
    EXPECT_THAT(outputs(), ElementsAre("t0.png", "t1.png"));
    EXPECT_FALSE(same("t0.png", "t1.png"));
}

TEST_F(RenderFlags, ManyOutputsGetTheirFolder) {
    render("a.nrrd --orbit 2 -o turn/%d.png");
    render("--each a.nrrd b.nrrd -o new/{name}/3d.png");
    EXPECT_TRUE(exists(folder / "turn/1.png") && exists(folder / "new/b/3d.png"));
    EXPECT_THAT(tryRender("a.nrrd --orbit 2 -o b.nrrd/%d.png").errors,
                HasSubstr("cannot make its folder"));
}

TEST_F(RenderFlags, TooManyFilesForLayersArePointedToEach) {
    std::string line = "-o t%d.png";
    for (size_t i = 0; i <= maxLayers; ++i) line += " a.nrrd";
    EXPECT_THAT(tryRender(line).errors, HasSubstr("--each"));
}

TEST_F(RenderFlags, NumberedFilesPlayInTheOrderOfTheirNumbers) {
    // As a shell lists them, or counting down, with the last step marked.
    for (const auto& [names, last] : {std::pair{"s.1.nrrd s.10.nrrd s.2.nrrd", "s.10.nrrd"},
                                      {"t0.25.nrrd t0.5.nrrd t0.125.nrrd", "t0.5.nrrd"},
                                      {"u-10.nrrd u-2.nrrd u-1.nrrd", "u-1.nrrd"},
                                      {"v1.10.nrrd v1.2.nrrd v1.9.nrrd", "v1.10.nrrd"},
                                      {"w10.nrrd w8.nrrd w9.nrrd", "w10.nrrd"},
                                      {"x3.nrrd x2.nrrd x1.nrrd", "x1.nrrd"}}) {
        for (const std::string_view name : split(names))
            copy(folder / (name == last ? "b.nrrd" : "a.nrrd"), folder / std::string{name});
        render(fmt::format("--each {} -o t%d.png", names));
        EXPECT_TRUE(same("t0.png", "t1.png")) << names;
        EXPECT_FALSE(same("t1.png", "t2.png")) << names;
    }
}

TEST_F(RenderFlags, ALabelMayBeNamedAsItsTableSpellsIt) {
    writeFile(folder / "table.ctbl", "1 Left_kidney 255 0 0 255\n2 Liver 0 255 0 255\n");
    render("mask.nrrd --labels table.ctbl --only-labels left_kidney -o name.png");
    render("mask.nrrd --labels table.ctbl --only-labels 1 -o id.png");
    EXPECT_TRUE(same("name.png", "id.png"));
}

}  // namespace
}  // namespace lucivox::test
