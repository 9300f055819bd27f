#include <unistd.h>

#include <nlohmann/json.hpp>

#include <lucivox/core/installation.hpp>

#include "cli_fixture.hpp"

namespace lucivox::test {
namespace {

using CommandLine = CliFixture;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(CommandLine, RenderWritesOneFileAndNamesItsBackEndOnStandardError) {
    const ProcessResult result = render("a.nrrd -o a.png");
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, HasSubstr("back end cpu"));
    EXPECT_THAT(outputs(), ElementsAre("a.png"));
    EXPECT_TRUE(readFile(folder / "a.png").starts_with("\x89PNG"));
}

TEST_F(CommandLine, MistakesExitWithTheCauseAndWriteNothing) {
    const std::string start = "render a.nrrd --backend cpu -o x.png ";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "--help"},
        {"rendr a.nrrd", "did you mean \"render\""},
        {"render a.nrrd", "--output is required"},
        {"render missing.nrrd -o x.png", "missing.nrrd"},
        {"render a.nrrd -o x.jpg", "must end in .png"},
        {"render a.nrrd -o none/x.png", "there is no folder"},
        {"scene a.nrrd", "not valid JSON"},
        {start + "--orbitt 3", "did you mean \"--orbit\""},
        {start + "--plugin mipp", "did you mean \"mip\""},
        {start + "--set shadng=1", "did you mean \"shading\""},
        {start + "--preset ct-bon", "did you mean \"ct-bone\""},
        {start + "--colormap virdis", "did you mean \"viridis\""},
        {start + "--size 40000x1", "from 1 to 32768"},
        {start + "--zoom 0", "--zoom 0: camera.zoom"},
        {start + "--opacity 2", "--opacity 2"},
        {start + "--range 1", "expected 2 numbers"},
        {start + "--log --range 0,5", "above 0"},
        {start + "--bits 12", "--bits"},
        {start + "--orbit 0", "from 1 to"},
        {start + "--time-series", "one time step"},
        {start + "--layer 1 --hide", "no layer 1"},
        {start + "--hide --layer 0", "no layer flag follows"},
        {start + "mask.nrrd --only-labels 9", "no label \"9\""},
        {start + "--orbit 2 --resume -o x.mp4", "cannot be continued"},
        {start + "-o {name}.png", "add --each"}};
    for (const auto& [line, message] : cases) {
        const ProcessResult result = run(line);
        EXPECT_EQ(result.status, 1) << line;
        EXPECT_EQ(result.output, "") << line;
        EXPECT_THAT(result.errors, HasSubstr(message));
    }
    EXPECT_THAT(outputs(), IsEmpty());
}

TEST_F(CommandLine, NoOutputReplacesAnInput) {
    const std::string before = readFile(folder / "a.nrrd");
    create_symlink(folder / "a.nrrd", folder / "link-0001.png");
    for (const char* line : {"a.nrrd -o link-0001.png", "a.nrrd --orbit 2 -o link.png"})
        EXPECT_THAT(tryRender(line).errors, HasSubstr("is an input"));
    EXPECT_EQ(readFile(folder / "a.nrrd"), before);
    EXPECT_THAT(outputs(), ElementsAre("link-0001.png"));
}

TEST_F(CommandLine, AnUnwritableFolderIsReported) {
    if (geteuid() == 0) GTEST_SKIP() << "root may write anywhere";
    create_directory(folder / "locked");
    permissions(folder / "locked", std::filesystem::perms{0555});
    const ProcessResult result = tryRender("a.nrrd -o locked/x.png");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("locked/x.png: cannot write"));
}

TEST_F(CommandLine, AFullDiskIsReported) {
    const ProcessResult result = runProcess({"sh", "-c",
                                             "trap '' XFSZ; ulimit -f 1; exec \"$0\" render a.nrrd "
                                             "--backend cpu --size 200x200 -o x.png",
                                             installFolder() / "bin/lucivox"},
                                            folder.path());
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("x.png: cannot write"));
    EXPECT_THAT(outputs(), IsEmpty());
}

TEST_F(CommandLine, BenchAndPluginsPrintJson) {
    const auto bench = nlohmann::json::parse(
        run("bench a.nrrd --backend cpu --size 32x32 --frames 2 --json").output);
    EXPECT_GT(bench.at("frame_ms").get<double>(), 0);
    std::map<std::string, std::string> kinds;
    for (const auto& plugin : nlohmann::json::parse(run("plugins --json").output))
        kinds[plugin.at("name")] = plugin.at("kind");
    EXPECT_EQ(kinds["dvr"], "render");
    EXPECT_EQ(kinds["nrrd"], "format");
}

TEST_F(CommandLine, PresetsAndColourMapsAreListed) {
    EXPECT_THAT(run("presets").output, testing::AllOf(HasSubstr("ct-bone"), HasSubstr("viridis")));
}

TEST_F(CommandLine, RenderingLoadsNoGraphicsLibrary) {
    const ProcessResult result = runProcess(
        {"env", "-u", "DISPLAY", "LD_DEBUG=files", installFolder() / "bin/lucivox", "render",
         "a.nrrd", "--backend", "cpu", "--size", "64x64", "--scale-bar", "-o", "a.png"},
        folder.path());
    ASSERT_EQ(result.status, 0);
    EXPECT_THAT(result.errors, HasSubstr("liblucivox-engine"));
    for (const char* library : {"libGL", "libEGL", "libOpenGL", "libX11", "libglfw", "libcuda."})
        EXPECT_THAT(result.errors, Not(HasSubstr(library)));
}

TEST_F(CommandLine, WatchingKeepsTheLastGoodImageThroughAnError) {
    const char* const script = R"(
        save() { echo "{\"layers\": [{\"file\": \"a.nrrd\"}], $1}" > new; mv new s.json; }
        await() { for i in $(seq 600); do [ $(grep -c watching log) = $1 ] && return; sleep 0.05; done; }
        save '"size": [8, 8]'; touch log
        "$0" render s.json --backend cpu --watch -o x.png 2>> log &
        await 1; cp x.png first.png
        save '"sise": [9, 9]'; await 2; cp x.png second.png
        save '"size": [9, 9]'; await 3
        kill $!; wait $!)";
    EXPECT_EQ(
        runProcess({"sh", "-c", script, installFolder() / "bin/lucivox"}, folder.path()).status, 0);
    EXPECT_THAT(readFile(folder / "log"), HasSubstr("did you mean \"size\""));
    EXPECT_EQ(readFile(folder / "first.png"), readFile(folder / "second.png"));
    EXPECT_THAT(run("scene x.png").output, HasSubstr("[9, 9]"));
}

TEST_F(CommandLine, AVideoWithoutFfmpegSaysWhatToDo) {
    const ProcessResult result = runProcess(
        {"env", "PATH=" + folder.path().string(), installFolder() / "bin/lucivox", "render",
         "a.nrrd", "--backend", "cpu", "--size", "64x64", "--orbit", "2", "-o", "a.mp4"},
        folder.path());
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("install ffmpeg"));
    EXPECT_THAT(outputs(), IsEmpty());
}

}  // namespace
}  // namespace lucivox::test
