#include <nlohmann/json.hpp>

#include "format_test.hpp"
#include "support/command.hpp"

namespace lucivox::test {
namespace {

class Info : public FormatTest {
protected:
    ProcessResult run(const std::string& fields, std::vector<std::string> arguments) {
        const auto path =
            write("a.nrrd",
                  "NRRD0004\ntype: uchar\ndimension: 4\nsizes: 4 3 2 2\nspace: LPS\nencoding: raw\n"
                  "space directions: (2,0,0) (0,3,0) (0,0,4) none\nspace origin: (1,0,0)\n" +
                      fields + "\n" + storedRamp(VoxelType::U8, 48));
        arguments.insert(arguments.begin(), {"info", path});
        return runLucivox(arguments);
    }
};

TEST_F(Info, JsonHasTheGeometryTheStatisticsOfAllFramesAndTheProbesInOrder) {
    const auto result =
        run("", {"--json", "--voxel=3,2,1", "--point=-2,-3,0", "--point=99,0,0", "--voxel=1,0,0"});
    const auto json = nlohmann::json::parse(result.output);
    const auto expected = nlohmann::json::parse(R"({
        "size": [4, 3, 2], "channels": 1, "frames": 2, "spacing": [2, 3, 4],
        "index_to_world": [[-2, 0, 0, -1], [0, -3, 0, 0], [0, 0, 4, 0], [0, 0, 0, 1]],
        "min": 0, "max": 47, "mean": 23.5,
        "probes": [{"value": 23}, {"value": 4.5}, {"value": null}, {"value": 1}]})");
    for (const auto& item : expected.items())
        EXPECT_EQ(json.at(item.key()), item.value()) << item.key();
    EXPECT_EQ(result.errors, "");
}

TEST_F(Info, TheSummaryIsReadableAndNotesGoToStandardError) {
    EXPECT_THAT(run("", {}).output,
                testing::AllOf(HasSubstr("4 x 3 x 2 uint8"), HasSubstr("2 x 3 x 4 mm"),
                               HasSubstr("stored as LPS"), HasSubstr("0 to 47"), HasSubstr("█")));
    const auto result = runLucivox({"info", write("a_2x2x2.raw", "abcdefgh")});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.errors, HasSubstr("--spacing"));
}

TEST_F(Info, TextFromTheFileStaysTextAndNamesNoPatient) {
    const std::string fields =
        "content: Jane Doe\nPatientName:=Jane Doe\nsample units: \x1b[2J{}%s\xff\n";
    const auto summary = run(fields, {}), json = run(fields, {"--json"});
    EXPECT_THAT(summary.output, HasSubstr("?[2J{}%s"));
    EXPECT_EQ(nlohmann::json::parse(json.output).at("value_unit"), "?[2J{}%s\ufffd");
    EXPECT_THAT(summary.output + summary.errors + json.output, testing::Not(HasSubstr("Jane")));
}

TEST_F(Info, AFailureExitsNonZeroAndPrintsNoResult) {
    for (const auto& result : {run("", {"--voxel=4,0,0"}), run("byte skip: 1\n", {"--json"})}) {
        EXPECT_NE(result.status, 0);
        EXPECT_EQ(result.output, "");
        EXPECT_THAT(result.errors,
                    testing::ContainsRegex("outside the volume|a.nrrd: is truncated"));
    }
}

}  // namespace
}  // namespace lucivox::test
