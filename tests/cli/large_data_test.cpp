#include <cmath>
#include <fstream>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include <lucivox/core/installation.hpp>
#include <lucivox/render/image_error.hpp>
#include <lucivox/scene/framing.hpp>
#include <lucivox/scene/loading.hpp>

#include "cli_fixture.hpp"
#include "support/png_reader.hpp"

namespace lucivox::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// big.nrrd is a lumpy ball of 6 MB, with mirrored and sheared axes.
class LargeData : public CliFixture {
protected:
    static constexpr int width = 150, height = 141, depth = 147;

    LargeData() {
        writeVolume("big.nrrd", [](glm::dvec3 p) {
            const double waves = std::sin(p.x / 5) * std::sin(p.y / 7) * std::sin(p.z / 6);
            return std::clamp((66 - length(p - 72.0)) / 12, 0.0, 1.0) * (1200 + 1000 * waves);
        });
    }

    void writeVolume(const std::string& name, auto field) const {
        std::string text = fmt::format(
            "NRRD0004\ntype: uint16\ndimension: 3\nsizes: {} {} {}\nspace: RAS\nspace directions: "
            "(-1,0,0) (0,1,0) (0,0.25,1)\nspace origin: (5,6,7)\nendian: little\nencoding: raw\n\n",
            width, height, depth);
        for (int i = 0; i < width * height * depth; ++i) {
            const int value = field(glm::dvec3{i % width, i / width % height, i / width / height});
            text += {static_cast<char>(value), static_cast<char>(value >> 8)};
        }
        writeFile(folder / name, text);
    }

    [[nodiscard]] int difference(const std::string& a, const std::string& b) const {
        const Image first = readPng(folder / a);
        EXPECT_GT(compareImages(first, Image{first.size}).largest, 30);
        return compareImages(first, readPng(folder / b)).largest;
    }

    [[nodiscard]] nlohmann::json info(const std::string& line) const {
        return nlohmann::json::parse(run("info --json " + line).output);
    }
};

TEST_F(LargeData, AFileLeftOnDiskGivesTheSameDefaultPicture) {
    render("big.nrrd -o whole.png");
    for (const char* memory : {"1500K", "12M"}) {
        render(fmt::format("big.nrrd --memory {} -o tight.png", memory));
        EXPECT_LE(difference("whole.png", "tight.png"), 1) << memory;
    }
}

TEST_F(LargeData, ACompressedFileIsUnpackedIntoAFileThatLeavesNoTrace) {
    const std::string raw = readFile(folder / "big.nrrd");
    writeFile(folder / "voxels", raw.substr(raw.size() - 2 * width * height * depth));
    ASSERT_EQ(runProcess({"gzip", "-1", "voxels"}, folder.path()).status, 0);
    writeFile(folder / "packed.nhdr",
              raw.substr(0, raw.find("raw\n")) + "gzip\ndata file: voxels.gz\n");
    render("big.nrrd -o whole.png");
    const auto withTemporaryFolder = [&](const std::string& path) {
        return runProcess(
            {"env", "TMPDIR=" + path, installFolder() / "bin/lucivox", "render", "packed.nhdr",
             "--backend=cpu", "--size=48x32", "--memory=1500K", "-o", "tight.png"},
            folder.path());
    };
    EXPECT_THAT(withTemporaryFolder("nowhere").errors,
                HasSubstr("cannot be unpacked into nowhere"));
    EXPECT_EQ(withTemporaryFolder(".").status, 0);
    EXPECT_LE(difference("whole.png", "tight.png"), 1);
    EXPECT_THAT(outputs(), ElementsAre("packed.nhdr", "tight.png", "voxels.gz", "whole.png"));
}

TEST_F(LargeData, AMarkerPastVoxelTwoToThe32IsInPlace) {
    // A sparse file: the last of its slices starts at voxel 2^32.
    const auto path = folder / "far_2048x2048x1025_uint8.raw";
    std::ofstream file{path, std::ios::binary};
    for (int y = 1000; y < 1040; ++y)
        file.seekp((int64_t{1} << 32) + y * 2048 + 1500) << std::string(40, '\xff');
    file.close();
    resize_file(path, uint64_t{2048} * 2048 * 1025);
    render(path.filename().string() +
           " --plugin mip --range 0,255 --memory 512M --projection orthographic --position "
           "1500,1020,5000"
           " --target 1500,1020,1024 --up 0,1,0 --zoom 40 -o far.png");
    const Image image = readPng(folder / "far.png");
    EXPECT_EQ(image.at(26, 16).x, 255);
    EXPECT_EQ(image.at(21, 16).x, 0);
}

TEST_F(LargeData, PreviewsAreCoarseAndLieWhereTheVolumeDoes) {
    ASSERT_EQ(run("convert big.nrrd -o big.zarr").status, 0);
    const Box place = boundsOf(openVolume(folder / "big.nrrd")->info());
    setVolumeMemory(1 << 20);
    for (const char* name : {"big.nrrd", "big.zarr"}) {
        Scene scene{.layers = {{.file = folder / name}}};
        VolumeLoader loader;
        loader.previews = true;
        loader.load(scene);
        EXPECT_TRUE(hasPreviews(scene)) << name;
        EXPECT_LT(scene.layers[0].volume->info().size.x, width);
        EXPECT_LT(distance(boundsOf(scene).max, place.max), 3);
        EXPECT_EQ(loadVolumes(scene).layers[0].volume->info().size.x, width);
    }
    setVolumeMemory({});
}

TEST_F(LargeData, AnInterruptLeavesOnlyWholeFrames) {
    const ProcessResult result = runProcess(
        {"sh", "-c", "(until [ -e f-1.png ]; do sleep 0.05; done; kill -INT $$) & exec \"$@\"",
         "sh", installFolder() / "bin/lucivox", "render", "big.nrrd", "--size=200x200",
         "--orbit=100000", "-o", "f-%d.png"},
        folder.path());
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("cancelled"));
    for (const std::string& name : outputs()) EXPECT_EQ(readPng(folder / name).size.y, 200);
}

TEST_F(LargeData, ConvertingKeepsValuesAndGeometryAtEveryLevel) {
    ASSERT_EQ(run("convert big.nrrd -o big.ome.zarr --memory 2M").status, 0);
    const auto before = info("big.nrrd --voxel=70,71,90"),
               after = info("big.ome.zarr --voxel=70,71,90");
    for (const char* key : {"size", "index_to_world", "min", "max", "mean", "probes"})
        EXPECT_EQ(before[key], after[key]) << key;
    render("big.nrrd -o whole.png");
    render("big.ome.zarr --memory 1500K -o tight.png");
    EXPECT_LE(difference("whole.png", "tight.png"), 1);

    // Means keep a ramp where it was: this point has the index (45, 60.25, 31).
    writeVolume("ramp.nrrd", [](glm::dvec3 p) { return dot(p, glm::dvec3{2, 20, 200}); });
    ASSERT_EQ(run("convert ramp.nrrd -o ramp.zarr").status, 0);
    const auto coarse = info("ramp.zarr --dataset 1 --point=-40,74,38");
    EXPECT_EQ(coarse["size"], (std::vector{75, 71, 74}));
    EXPECT_NEAR(coarse["probes"][0]["value"].get<double>(), 90 + 1205 + 6200, 1e-6);
}

TEST_F(LargeData, CoarseLevelsInventNoLabel) {
    writeVolume("ids.nrrd", [](glm::dvec3 p) { return p.x < 31 ? 0 : p.x < 75 ? 1 : 1000; });
    ASSERT_EQ(run("convert ids.nrrd -o ids.zarr").status, 0);
    EXPECT_THAT(info("ids.zarr --dataset 1 --voxel=37,5,5")["probes"][0]["value"].get<double>(),
                testing::AnyOf(1, 1000));
}

TEST_F(LargeData, ConvertingReplacesNothingAndLeavesNothingWhenItFails) {
    create_directory(folder / "taken.zarr");
    EXPECT_THAT(run("convert big.nrrd -o taken.zarr").errors, HasSubstr("exists already"));
    writeFile(folder / "cut.nrrd", readFile(folder / "a.nrrd").substr(0, 1500));
    EXPECT_NE(run("convert cut.nrrd -o cut.zarr").status, 0);
    EXPECT_THAT(outputs(), ElementsAre("taken.zarr"));
}

class UnderMpi : public LargeData {
protected:
    void SetUp() override {
        if (!exists(installFolder() / "lib/lucivox/mpi.so")) GTEST_SKIP() << "built without MPI";
    }

    /// On a GPU where there is one.
    [[nodiscard]] ProcessResult launch(int ranks, const std::string& line) const {
        std::vector<std::string> command{"env",
                                         "ASAN_OPTIONS=detect_leaks=0",  // Open MPI has its own
                                         "OMPI_ALLOW_RUN_AS_ROOT=1",
                                         "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                                         "OMPI_MCA_btl=self,vader",
                                         "OMPI_MCA_pml=ob1",
                                         "mpirun",
                                         "--oversubscribe",
                                         "-n",
                                         std::to_string(ranks),
                                         installFolder() / "bin/lucivox",
                                         "render",
                                         "--size=96x70"};
        for (const std::string_view word : split(line)) command.emplace_back(word);
        return runProcess(command, folder.path());
    }
};

TEST_F(UnderMpi, RanksShareAVolumeOrItsTilesWithNoSeam) {
    // The camera looks along the cuts, so rays cross them both ways.
    for (const auto& [flags, sharing] :
         {std::pair{"--set step=0.5 --elevation -10 --opacity 0.5", "share the volume"},
          {"", "adaptive steps"},
          {"--plugin mip", "mip cannot merge"}}) {
        ASSERT_EQ(launch(1, fmt::format("big.nrrd {} -o one.png", flags)).status, 0);
        for (const int ranks : {2, 3, 4}) {
            const ProcessResult result =
                launch(ranks, fmt::format("big.nrrd {} -o many.png", flags));
            ASSERT_EQ(result.status, 0) << result.errors;
            EXPECT_THAT(result.errors, HasSubstr(sharing));
            EXPECT_LE(difference("one.png", "many.png"), 1) << ranks << " ranks " << flags;
        }
    }
}

TEST_F(UnderMpi, RanksTakeTurnsAtFramesAndFiles) {
    ASSERT_EQ(launch(1, "big.nrrd --orbit 5 -o one-%d.png").status, 0);
    EXPECT_THAT(launch(3, "big.nrrd --orbit 5 -o many-%d.png").errors, HasSubstr("wrote 5 frames"));
    for (int frame = 0; frame < 5; ++frame)
        EXPECT_EQ(difference(fmt::format("one-{}.png", frame), fmt::format("many-{}.png", frame)),
                  0);
    EXPECT_EQ(launch(2, "a.nrrd b.nrrd mask.nrrd --each -o {name}.png").status, 0);
    EXPECT_THAT(outputs(), testing::IsSupersetOf({"a.png", "b.png", "mask.png"}));
}

TEST_F(UnderMpi, ARankThatFailsEndsTheJobWithItsMessageAndNoFile) {
    const std::string program = installFolder() / "bin/lucivox";
    const ProcessResult result = launch(
        2,
        fmt::format("big.nrrd -o x.png : -n 1 {} render big.nrrd --size=96x70 --memory=2K -o x.png",
                    program));
    EXPECT_NE(result.status, 0);
    EXPECT_THAT(result.errors, testing::ContainsRegex("rank 2: .*memory budget"));
    EXPECT_THAT(outputs(), testing::IsEmpty());
}

}  // namespace
}  // namespace lucivox::test
