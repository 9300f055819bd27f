#include <bzlib.h>

#include "format_test.hpp"

namespace lucivox::test {
namespace {

using Nrrd = FormatTest;

std::string nrrdHeader(const std::string& fields, const std::string& sizes = "4 3 2") {
    return fmt::format(
        "NRRD0005\n# a comment\ntype: unsigned short\ndimension: {}\nsizes: {}\nendian: big\n{}\n",
        std::ranges::count(sizes, ' ') + 1, sizes, fields);
}

std::string nrrdData(int count = 24, int first = 0) {
    return storedRamp(VoxelType::U16, count, std::endian::big, first);
}

std::string nrrdFile(const std::string& fields, const std::string& sizes = "4 3 2") {
    return nrrdHeader("encoding: raw\n" + fields + "\n", sizes) + nrrdData(240);
}

std::string bzipped(std::string bytes) {
    std::string compressed(1000, '\0');
    unsigned size = compressed.size();
    BZ2_bzBuffToBuffCompress(compressed.data(), &size, bytes.data(), bytes.size(), 1, 0, 0);
    return compressed.substr(0, size);
}

TEST_F(Nrrd, EveryEncodingGivesTheSameVoxels) {
    std::string ascii, hex;
    for (int i = 0; i < 24; ++i) {
        ascii += fmt::format("{}\n", i);
        hex += fmt::format("{:04x}\n", i);
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"raw", nrrdData()},
        {"GZ", deflated(nrrdData())},
        {"bzip2", bzipped(nrrdData(10)) + bzipped(nrrdData(14, 10))},
        {"text", ascii},
        {"hex", hex},
        {"raw\nline skip: 2\nbyte skip: 3", "a\nb\nccc" + nrrdData()},
        {"raw\nbyte skip: -1", "junk" + nrrdData()},
        {"gzip\nline skip: 1\nbyte skip: 3", "a\n" + deflated("ccc" + nrrdData())},
        {"gzip\nbyte skip: -1", deflated("junk" + nrrdData())}};
    for (const auto& [encoding, data] : cases) {
        const auto header = nrrdHeader("encoding: " + encoding + "\n");
        const auto source = open("a.nrrd", header + data);
        EXPECT_EQ(realValues(*source), ramp(24)) << encoding;
        EXPECT_EQ(realValues(*source, {{0, 1, 1}, {4, 2, 1}}), ramp(8, 16)) << encoding;
        EXPECT_EQ(realValues(*open("b", savedOnWindows(header) + data)), ramp(24)) << encoding;
    }
}

TEST_F(Nrrd, EveryPatientSpaceComesToRasMillimetres) {
    const auto inSpace = [&](const std::string& space) {
        return open(
            "a.nrrd",
            nrrdFile("space: " + space +
                     "\nspace directions: (0, 1, 0) (2,0,0) (0,1,3)\nspace origin: (4,5,6)"));
    };
    const auto stated = affine({0, 1, 0, 2, 0, 0, 0, 1, 3}, {4, 5, 6});
    EXPECT_TRUE(placedAt(*inSpace("RAS"), stated));
    EXPECT_TRUE(placedAt(*inSpace("left-anterior-superior"), axisAligned({-1, 1, 1}) * stated));
    EXPECT_TRUE(placedAt(*inSpace("LPS\nspace units: \"cm\" \"cm\" \"mm\""),
                         axisAligned({-10, -10, 1}) * stated));
    EXPECT_EQ(inSpace("3D-right-handed")->info().space, WorldSpace::File);
}

TEST_F(Nrrd, KeepsSpacingsAndTheirUnit) {
    const auto source =
        open("a.nrrd", nrrdFile("spacings: 0.1 0.1 0.3\nunits: \"um\" \"um\" \"um\""));
    EXPECT_TRUE(placedAt(*source, axisAligned({0.1, 0.1, 0.3})));
    EXPECT_EQ(source->info().lengthUnit, "µm");
    EXPECT_TRUE(placedAt(
        *open("a.nrrd", nrrdFile("axis mins: 0 0 0\naxis maxs: 8 8 8\ncenters: cell node cell")),
        axisAligned({2, 4, 4}, {1, 0, 2})));
    EXPECT_FALSE(open("a.nrrd", nrrdFile("content: x"))->info().spacingKnown);
}

TEST_F(Nrrd, TellsChannelsFromFrames) {
    const auto colors =
        open("a.nrrd", nrrdFile("kinds: RGB-color space space space time\nspacings: nan 1 1 1 "
                                "250\nunits: \"\" \"\" \"\" \"\" \"ms\"",
                                "3 4 3 2 2"));
    EXPECT_EQ(colors->info().content, Content::Color);
    EXPECT_EQ(colors->info().frameSeconds, 0.25);
    EXPECT_EQ(realValues(*colors, 1, 1), ramp(24, 73, 3));

    const auto layers =
        open("a.nrrd",
             nrrdFile("kinds: list domain domain domain\nSegment0_ID:=liver: left", "2 4 3 2"));
    EXPECT_EQ(layers->info().content, Content::Labels);
    EXPECT_EQ(realValues(*layers, 1), ramp(24, 1, 2));

    EXPECT_EQ(open("a.nrrd", nrrdFile("#", "3 4 3 2"))->info().channels, 3);
    EXPECT_EQ(open("a.nrrd", nrrdFile("#", "5 4 3 2"))->info().frames, 2);
}

TEST_F(Nrrd, AFlatImageGetsAThirdAxis) {
    EXPECT_TRUE(
        placedAt(*open("a.nrrd", nrrdFile("space: RAS\nspace directions: (0,2,0) (0,0,3)", "4 3")),
                 affine({0, 2, 0, 0, 0, 3, 2, 0, 0})));
}

TEST_F(Nrrd, FindsDetachedDataByNameListOrPattern) {
    write("My Data.RAW", nrrdData());
    write("s08.gz", deflated(nrrdData(12, 12)));
    write("s10.gz", deflated(nrrdData(12)));
    for (const auto* fields :
         {"encoding: raw\ndata file: .\\my data.raw", "encoding: gz\ndatafile: s%02d.gz 10 8 -2",
          "encoding: gz\ndata file: LIST\ns10.gz\ns08.gz"})
        EXPECT_EQ(realValues(*open("a.nhdr", savedOnWindows(nrrdHeader(fields)))), ramp(24))
            << fields;
    EXPECT_THAT(reading("a.nhdr", nrrdHeader("encoding: gz\ndata file: s%02d.gz 8 9 1")),
                failsWith("s09.gz is missing"));
    EXPECT_THAT(reading("a.nhdr", nrrdHeader("encoding: raw\ndata file: s%n 1 2 1")),
                failsWith("pattern"));
}

TEST_F(Nrrd, RefusesDamagedFiles) {
    expectTruncationsRefused("a.nrrd", nrrdHeader("encoding: raw\n") + nrrdData());
    expectTruncationsRefused("a.nrrd", nrrdHeader("encoding: gzip\n") + deflated(nrrdData()));
    expectTruncationsRefused("a.nrrd", nrrdHeader("encoding: bz2\n") + bzipped(nrrdData()));
    EXPECT_THAT(reading("a.nrrd", nrrdFile("#", "9999999 9999999 9999999")), failsWith("a.nrrd"));
    EXPECT_THAT(reading("a.nrrd", nrrdFile("#", "9999 9999 9999")), failsWith("truncated"));
    EXPECT_THAT(reading("a.nrrd", nrrdHeader("encoding: bz2\n", "999 999 999") + bzipped("")),
                failsWith("limit of 256 MiB"));
    EXPECT_THAT(reading("a.nrrd", nrrdFile("spacing: 1 1 1")), failsWith("spacing"));
    EXPECT_THAT(
        reading("a.nrrd", nrrdFile("space: RAS\nspace directions: (1,0,0) (1,0,0) (0,0,1)")),
        failsWith("singular"));
}

}  // namespace
}  // namespace lucivox::test
