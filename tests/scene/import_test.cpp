#include <cmath>
#include <glm/geometric.hpp>

#include <lucivox/core/files.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/import_labels.hpp>
#include <lucivox/scene/import_presets.hpp>
#include <lucivox/scene/loading.hpp>

#include "support/errors.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

using testing::ElementsAre;

class Import : public testing::Test {
protected:
    std::string saved(std::string_view text, const char* name = "file.txt") {
        writeFile(folder / name, text);
        return folder / name;
    }

    TransferFunction paraView(const std::string& keys) {
        return findPreset(saved("[{\"Name\": \"A\", " + keys + "}]")).transfer;
    }

    TemporaryFolder folder;
};

/// A row of 10^0 to 10^4, evenly spread in the logarithm.
Layer decadesLayer() {
    std::vector<float> values(1001);
    for (size_t i = 0; i < values.size(); ++i) values[i] = std::pow(10.f, i / 250.f);
    return {.volume =
                std::make_shared<Volume>(copyVoxels(values.data(), VoxelType::F32, {1001, 1, 1}))};
}

TEST_F(Import, DivergingColoursFollowMorelandsTable) {
    const auto transfer = paraView(R"("ColorSpace": "Diverging", "RGBPoints":
        [0, 0.2298, 0.2987, 0.7537, 1, 0.7057, 0.0156, 0.1502])");
    // His published cool-to-warm map, in bytes.
    EXPECT_LT(distance(transfer.colorAt(.25) * 255.0, {141, 176, 254}), 2);
    EXPECT_LT(distance(transfer.colorAt(.5) * 255.0, {221, 221, 221}), 2);
    EXPECT_LT(distance(transfer.colorAt(.75) * 255.0, {244, 154, 123}), 2);
}

TEST_F(Import, EachColourSpaceHasItsOwnMiddle) {
    const auto middle = [&](const std::string& space, const std::string& points) {
        return paraView("\"ColorSpace\": " + space + ", \"RGBPoints\": " + points).colorAt(.5);
    };
    const std::string blueToRed = "[0, 0, 0, 1, 1, 1, 0, 0]";
    EXPECT_EQ(middle("\"RGB\"", blueToRed), glm::dvec3(.5, 0, .5));
    EXPECT_EQ(middle("\"Step\"", blueToRed), glm::dvec3(1, 0, 0));
    EXPECT_LT(distance(middle("\"HSV\"", blueToRed), {0, 1, 0}), 1e-5);
    EXPECT_LT(distance(middle("\"HSV\", \"HSVWrap\": true", blueToRed), {1, 0, 1}), 1e-5);
    // L* = 50 is the sRGB grey 0.4663.
    EXPECT_LT(distance(middle("\"Lab\"", "[0, 0, 0, 0, 1, 1, 1, 1]"), glm::dvec3{.4663}), 1e-3);
}

TEST_F(Import, MidpointAndSharpnessShapeTheRampThatFollows) {
    const auto ramp = [&](const std::string& shape) {
        return paraView("\"Points\": [100, 0, " + shape + ", 200, 1, 0.5, 0]");
    };
    EXPECT_DOUBLE_EQ(ramp("0.2, 0").opacityAt(120), .5);
    EXPECT_DOUBLE_EQ(ramp("0.2, 0").opacityAt(160), .75);
    EXPECT_EQ(ramp("0.3, 1").opacityAt(129.99), 0);
    EXPECT_EQ(ramp("0.3, 1").opacityAt(130.01), 1);
    // The Hermite curve with half the slope at its ends, at s = 0.8^6 / 2.
    EXPECT_NEAR(ramp("0.5, 0.5").opacityAt(140), .08906, 1e-3);
}

TEST_F(Import, ParaViewKeepsDataValuesAndStretchesUnitMaps) {
    Layer layer = decadesLayer();
    findPreset(saved(R"([{"RGBPoints": [10, 0, 0, 0, 1000, 1, 1, 1], "UseLogScale": true}])"))
        .applyTo(layer);
    EXPECT_NEAR(transferOf({.layers = {layer}}, 0, Look::Section).colorAt(100).x, .5, 1e-3);

    layer = decadesLayer();
    findPreset(saved(R"([{"RGBPoints": [-1, 0, 0, 0, 1, 1, 1, 1]}])")).applyTo(layer);
    EXPECT_EQ(layer.transfer.range(), typicalRange(*layer.volume));
}

TEST_F(Import, OneOfSeveralPresetsIsChosenByName) {
    const std::string file = saved(R"([{"Name": "Ice: cold", "RGBPoints": [0, 0, 0, 1]},
        {"Name": "Ice: cold", "RGBPoints": [0, 0, 1, 1]}, {"Name": "Set", "IndexedColors": [1, 0, 0]}])");
    EXPECT_EQ(findPreset(file + ":ice: cold 2").transfer.colorAt(0), glm::dvec3(0, 1, 1));
    EXPECT_THAT([&] { (void)findPreset(file); }, failsWith("holds 2 presets", "Ice: cold 2"));
    EXPECT_THAT([&] { (void)findPreset(file + ":Ice cold"); }, failsWith("did you mean"));
}

TEST_F(Import, BothOfSlicersFormatsGiveOnePreset) {
    const Preset vp =
        findPreset(saved("1\r\n1\r\n0.9\r\n0.1\r\n\r\n15\r\n4 100 0 300 0.5\r\n6 0 0 10 0 60 "
                         "1\r\n8 0 1 0 0 500 1 1 1\r\n"));
    const Preset json = findPreset(saved(R"({"@schema": "", "volumeProperties": [{"components": [{
        "shade": true, "lighting": {"diffuse": 0.9, "specularPower": 15},
        "scalarOpacity": {"points": [{"x": 100, "y": 0}, {"x": 300, "y": 0.5}]},
        "gradientOpacity": {"points": [{"x": 0, "y": 0}, {"x": 10, "y": 0}, {"x": 60, "y": 1}]},
        "rgbTransferFunction": {"points": [{"x": 0, "color": [1, 0, 0]}, {"x": 500, "color": [1, 1, 1]}]}}]}]})"));
    EXPECT_EQ(formatPreset(vp), formatPreset(json));
    EXPECT_EQ(std::get<double>(vp.params.at("diffuse")), .9);
    EXPECT_EQ(std::get<double>(vp.params.at("ambient")), .1);
    EXPECT_EQ(vp.gradientOpacity, glm::dvec2(10, 60));
    EXPECT_EQ(vp.transfer.opacityAt(200), .25);
    EXPECT_TRUE(vp.notes.empty());
}

TEST_F(Import, AGradientCurveThatIsNoRampIsReported) {
    const Preset hill = findPreset(saved("1\n0\n1\n0\n0\n1\n2 0 1\n6 0 0 5 0.5 9 0\n4 0 1 1 1"));
    EXPECT_EQ(hill.transfer.opacityAt(0), .5);
    EXPECT_EQ(hill.notes.size(), 1);
}

TEST_F(Import, OurOwnPresetsAreReadAsTheyArePrinted) {
    ASSERT_FALSE(presetNames().empty());
    for (const std::string& name : presetNames())
        EXPECT_EQ(findPreset(saved(formatPreset(preset(name)))).transfer, preset(name).transfer);
}

TEST_F(Import, BrokenPresetsAreRefusedWithTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"([{"RGBPoints": [0, 1, 1]}])", "each point takes 4"},
        {R"([{"RGBPoints": [0, 255, 0, 0]}])", "from 0 to 1"},
        {R"([{"RGBPoints": [0, 1, 0, 0], "ColorSpace": "Labb"}])", "did you mean \"Lab\""},
        {R"([{"IndexedColors": [1, 0, 0]}])", "label table"},
        {R"({"colour": []})", "did you mean \"color\""},
        {R"({"opacity": [[0, 2]]})", "file.txt: opacity: is 2"},
        {"{}", "neither colours nor opacities"},
        {"1\n1\n0,9\n0\n0\n1\n2 0 1\n\n4 0 1 1 1", "line 3"},
        {"1\n1\n1\n0\n0\n1\n2 0 0 9 1\n\n4 0 1 1 1", "line 7: announces 2"},
        {"hello", "is not a preset"}};
    for (const auto& broken : cases)
        EXPECT_THAT([&] { (void)findPreset(saved(broken.first)); }, failsWith(broken.second));
}

TEST_F(Import, EveryLabelTableGivesTheSameLabel) {
    const Label lung{1035, "Left lung", {{1, 0, .2}}, .8};
    for (const char* text : {"# Color table file\n1035 Left_lung 255 0 51 204\n",
                             "# FreeSurfer\r\n\r\n1035\tLeft lung  255 0 51 51 2 # a remark\r\n",
                             "# IDX R G B A VIS MSH LABEL\n 1035 255 0 51 0.8 1 0 \"Left lung\"",
                             "LabelValue,Name,Color_R,Color_G,Color_B,Color_A,Type_"
                             "CodeMeaning\n1035,Left lung,255,0,51,204,\"a,b\"",
                             "\xef\xbb\xbfOrgans\r\nName;Color_A;Color_R;Color_G;Color_B;"
                             "LabelValue\r\n;;;;;\r\n\"Left lung\";204;255;0;51;1035.0"})
        EXPECT_THAT(readLabelTable(saved(text)), ElementsAre(lung)) << text;
    const Label opaque{1035, "Left lung", {{1, 0, .2}}};
    for (const char* text :
         {"index\tname\tcolor\n1035\tLeft lung\t#ff0033",
          "color,index,name\n#ff0033,1035,Left lung",
          R"([{"IndexedColors": [1, 0, 0.2], "Annotations": ["1035", "Left lung"]}])"})
        EXPECT_THAT(readLabelTable(saved(text)), ElementsAre(opaque)) << text;
}

TEST_F(Import, TheSixthColumnIsGuessedOnlyWhereItIsPlain) {
    EXPECT_EQ(readLabelTable(saved("0 a 0 0 0 0\n1 b 9 9 9 0")).at(1).opacity, 1);
    EXPECT_EQ(readLabelTable(saved("0 a 0 0 0 0\n1 b 9 9 9 255")).at(1).opacity, 1);
    const std::string unclear = saved("1 b 9 9 9 51");
    EXPECT_THAT([&] { (void)readLabelTable(unclear); }, failsWith("--label-format"));
    EXPECT_EQ(readLabelTable(unclear, LabelDialect::Slicer).at(0).opacity, .2);
    EXPECT_EQ(readLabelTable(unclear, LabelDialect::FreeSurfer).at(0).opacity, .8);
}

TEST_F(Import, ABadLabelRowIsRefusedByItsLine) {
    for (const char* text : {"1 a 1 2 3 0\n2 b 1 2 300 0", "1 a 1 2 3 0\n2 b 0.1 0.2 0.3 0",
                             "1 1 2 3 1 1 1 \"a\"\n2 1 2 3 \"b\"", "LabelValue,Name\n#N/A,y"})
        EXPECT_THAT([&] { (void)readLabelTable(saved(text)); }, failsWith("file.txt: line 2"));
}

TEST_F(Import, OverlappingSegmentsKeepTheirNamesAndColours) {
    const std::string file = saved(
        "NRRD0004\ntype: uchar\ndimension: 4\nsizes: 2 2 1 1\nkinds: list domain domain domain\n"
        "space: left-posterior-superior\nspace directions: none (1,0,0) (0,1,0) (0,0,1)\nencoding: "
        "ascii\n"
        "Segment0_ID:=a\nSegment0_Name:=Tumour\nSegment0_Color:=1 0.5 "
        "0\nSegment0_Layer:=1\nSegment0_LabelValue:=7\n"
        "Segment1_ID:=b\nSegment1_Name:=Liver\nSegment1_Color:=0 0 "
        "1\nSegment1_Layer:=0\nSegment1_LabelValue:=7\n"
        "\n7 7 7 0\n",
        "a.seg.nrrd");
    Scene scene = loadVolumes({.layers = {{.file = file}}});
    ASSERT_EQ(scene.layers.size(), 2);
    EXPECT_EQ(labelsOf(scene.layers[0]).back(), (Label{7, "Liver", {{0, 0, 1}}}));
    scene.layers[1].labels = {{.id = 7, .opacity = .5}};
    EXPECT_EQ(labelsOf(scene.layers[1]).back(), (Label{7, "Tumour", {{1, .5, 0}}, .5}));
}

TEST(LogScale, EachDecadeTakesAnEqualShareOfTheRamp) {
    Layer layer = decadesLayer();
    layer.log = true;
    layer.window.range = {1, 1e4};
    const TransferFunction transfer = transferOf({.layers = {layer}}, 0, Look::Section);
    for (int tenths = 0; tenths <= 40; ++tenths)
        EXPECT_NEAR(transfer.colorAt(std::pow(10, tenths / 10.)).x, tenths / 40., 1.1e-3);
}

TEST(LogScale, RefusesDataWithNothingAboveZero) {
    const float value = -1;
    const Layer layer{
        .log = true,
        .volume = std::make_shared<Volume>(copyVoxels(&value, VoxelType::F32, Index3{1}))};
    const Scene scene{.layers = {layer}};
    EXPECT_THAT([&] { (void)transferOf(scene, 0, Look::Matter); }, failsWith("above 0"));
}

}  // namespace
}  // namespace lucivox::test
