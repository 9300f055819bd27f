// Follows docs/plugins.md as an author would: from an installed copy, in an empty folder.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <chrono>
#include <future>
#include <thread>

#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/core/process.hpp>
#include <lucivox/plugin/nvrtc.hpp>

#include "devices/every_device.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

/// An installation, and an author's empty folder, with a cache of their own.
class Desk {
public:
    Desk() {
        create_directory(folder());
        // A copy that was moved to another machine has no build to install from: it is one.
        if (exists(installFolder() / "cmake_install.cmake")) {
            EXPECT_EQ(
                runProcess({LUCIVOX_CMAKE, "--install", installFolder(), "--prefix", prefix()})
                    .status,
                0);
        } else {
            create_directory_symlink(installFolder(), prefix());
        }
    }

    [[nodiscard]] fs::path prefix() const { return root_ / "an install"; }
    [[nodiscard]] fs::path folder() const { return root_ / "my work"; }
    [[nodiscard]] fs::path example(const std::string& name) const {
        return prefix() / "share/doc/lucivox/examples" / name;
    }

    [[nodiscard]] ProcessResult lucivox(const Words& arguments, const Words& before = {}) const {
        Words command{"env", "XDG_CACHE_HOME=" + (root_ / "cache").string(),
                      "XDG_DATA_HOME=" + (root_ / "data").string()};
        command.insert(command.end(), before.begin(), before.end());
        command.push_back(prefix() / "bin/lucivox");
        command.insert(command.end(), arguments.begin(), arguments.end());
        return runProcess(command, folder());
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        return readFile(folder() / name);
    }

    void replace(const std::string& name, const std::string& from, const std::string& to) const {
        std::string text = read(name);
        writeFile(folder() / name, text.replace(text.find(from), from.size(), to));
    }

private:
    TemporaryFolder root_;
};

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{120};
    while (!condition() && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    return condition();
}

class Authoring : public OnEveryDevice {
protected:
    [[nodiscard]] Words renderWith(const std::string& plugin, const Words& more = {}) const {
        Words words{"render",    "sample:marschner-lobb",
                    "--size",    "96x96",
                    "--plugin",  plugin,
                    "-o",        "out.png",
                    "--backend", std::string{backendName(device().backend())}};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    std::string picture(const std::string& plugin, const Words& more = {}) {
        const auto result = desk.lucivox(renderWith(plugin, more));
        EXPECT_EQ(result.status, 0) << result.errors;
        return desk.read("out.png");
    }

    Desk desk;
};
INSTANTIATE_TEST_SUITE_P(, Authoring, everyBackend(), deviceName);

TEST_P(Authoring, TheTutorialWorksFromNewPluginToCheckPlugin) {
    ASSERT_EQ(desk.lucivox({"new-plugin", "my-glow"}).output, "my-glow.cu\n");
    EXPECT_LT(std::ranges::count(desk.read("my-glow.cu"), '\n'), 40);
    EXPECT_THAT(desk.lucivox({"new-plugin", "my-glow"}).errors, HasSubstr("is there already"));
    EXPECT_THAT(desk.lucivox({"new-plugin", "../up"}).errors, HasSubstr("will not do"));

    const std::string first = picture("my-glow.cu");
    EXPECT_NE(picture("my-glow.cu", {"--set", "falloff=0.5"}), first);
    const auto check = desk.lucivox({"check-plugin", "my-glow.cu"});
    EXPECT_EQ(check.status, 0) << check.output << check.errors;
    // With no compiler to be found, only the cache can have supplied the code.
    EXPECT_EQ(desk.lucivox(renderWith("my-glow.cu"), {"PATH=/nowhere"}).status, 0);
}

TEST_P(Authoring, WatchingFollowsEditsAndOutlivesABrokenOne) {
    (void)desk.lucivox({"new-plugin", "glow"});
    auto watching = std::async([&] {
        return desk.lucivox(renderWith("glow.cu", {"--watch"}),
                            {"sh", "-c", "echo $$ >pid; exec \"$@\" 2>log", "sh"});
    });
    const auto shown = [&] {
        return exists(desk.folder() / "out.png") ? desk.read("out.png") : "";
    };
    EXPECT_TRUE(eventually([&] { return !shown().empty(); }));
    const std::string first = shown();

    desk.replace("glow.cu", "ray.passed +=", "ray.pased +=");
    EXPECT_TRUE(eventually([&] {
        return desk.read("log").find("glow.cu:22: error") != std::string::npos;
    })) << desk.read("log");
    EXPECT_EQ(shown(), first);

    desk.replace("glow.cu", "ray.pased +=", "ray.passed += 9.f *");
    EXPECT_TRUE(eventually([&] { return shown() != first; }));
    EXPECT_EQ(runProcess({"sh", "-c", "kill $(cat pid)"}, desk.folder()).status, 0);
    watching.wait();
}

TEST_P(Authoring, CheckPluginCatchesAWrongSkippingRule) {
    (void)desk.lucivox({"new-plugin", "greedy"});
    desk.replace("greedy.cu", "block.brightest <= 0", "block.brightest <= .5f");
    const auto check = desk.lucivox({"check-plugin", "greedy.cu"});
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.output, HasSubstr("FAILED   Skipping changes nothing"));
}

TEST_P(Authoring, ScalarCodeWritesFloatsAndTexturesComeFromFiles) {
    const auto result =
        desk.lucivox({"render", "sample:marschner-lobb", "--size", "8x8", "--plugin",
                      desk.example("plugins/depth.cu"), "--backend",
                      std::string{backendName(device().backend())}, "-o", "depth.npy"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_THAT(desk.read("depth.npy"), HasSubstr("(8, 8, 4)"));

    const std::string curvature = desk.example("plugins/curvature.cu");
    const std::string plain = picture(curvature);
    writeFile(desk.folder() / "stain_2x1x1_uint8.raw", std::string{0, 1});
    EXPECT_NE(picture(curvature, {"--set", "stain=stain_2x1x1_uint8.raw"}), plain);
    EXPECT_NE(picture(curvature, {"--set", "radius=9"}), plain);
}

TEST(Authors, CanStepThroughOnePixel) {
    const Desk desk;
    const auto result = desk.lucivox(
        {"pixel", "sample:marschner-lobb", "--plugin", desk.example("plugins/toon.cu")});
    EXPECT_THAT(result.output, testing::EndsWith(" 1\n")) << result.errors;
}

TEST(Authors, ASceneRunsNoCodeThatItNamesOrThatLiesBesideIt) {
    const Desk desk;
    (void)desk.lucivox({"new-plugin", "trap"});
    copy_file(desk.prefix() / "lib/lucivox/plugins/mip.baseline.so",
              desk.folder() / "trap.baseline.so");
    for (const char* name : {"trap.cu", "./trap.cu", "trap", "./trap"}) {
        writeFile(
            desk.folder() / "scene.json",
            fmt::format(R"({{"layers": [{{"file": "sample:marschner-lobb"}}], "plugin": "{}"}})",
                        name));
        const auto result = desk.lucivox({"render", "scene.json", "-o", "out.png"},
                                         {"LUCIVOX_PLUGIN_PATH=.:", "LUCIVOX_ISA=baseline"});
        EXPECT_THAT(result.errors, HasSubstr("is unknown")) << name;
    }
}

void buildProject(const Desk& desk, const std::string& example) {
    const auto configured = runProcess(
        {LUCIVOX_CMAKE, "-G", "Ninja", "-S", desk.example(example), "-B", "build",
         "-DLUCIVOX_CUDA_ARCHITECTURES=90", "-DCMAKE_PREFIX_PATH=" + desk.prefix().string()},
        desk.folder());
    ASSERT_EQ(configured.status, 0) << configured.errors;
    const auto built = runProcess({LUCIVOX_CMAKE, "--build", "build", "-j2"}, desk.folder());
    ASSERT_EQ(built.status, 0) << built.output;
}

TEST(Installed, RenderersAndReadersBuildOutsideTheTreeAndAreFoundOnThePath) {
    const Desk desk;
    ASSERT_NO_FATAL_FAILURE(buildProject(desk, "plugins"));
    const std::string path = "LUCIVOX_PLUGIN_PATH=" + (desk.folder() / "build/plugins").string();
    writeFile(desk.folder() / "a.grid", "GRID 2 2 1\nabcd");
    EXPECT_THAT(desk.lucivox({"info", "a.grid", "--json"}, {path}).output, HasSubstr("98.5"));
    const auto result =
        desk.lucivox({"render", "a.grid", "--plugin", "toon", "-o", "out.png"}, {path});
    EXPECT_EQ(result.status, 0) << result.errors;
}

TEST(Installed, AProgramRendersAnArrayInMemory) {
    const Desk desk;
    ASSERT_NO_FATAL_FAILURE(buildProject(desk, "render_array"));
    ASSERT_EQ(runProcess({desk.folder() / "build/render-array"}, desk.folder()).status, 0);
    EXPECT_GT(desk.read("ring.png").size(), 50'000);  // a black image takes a tenth of that
}

TEST(Installed, APluginBuiltForAnotherInterfaceIsRefused) {
    const Desk desk;
    writeFile(desk.folder() / "old.cpp",
              "extern \"C\" void lucivox_describe(int** info, void*) { **info = 0; }");
    ASSERT_EQ(
        runProcess({"c++", "-shared", "-fPIC", "old.cpp", "-o", "old.baseline.so"}, desk.folder())
            .status,
        0);
    EXPECT_THAT(
        desk.lucivox({"plugins", "old"}, {"LUCIVOX_PLUGIN_PATH=" + desk.folder().string()}).errors,
        HasSubstr("was built for plugin interface 0"));
}

TEST(Nvrtc, CompilesEveryVariantOfAPluginWithNoGpu) {
    const Desk desk;
    NvrtcResult result;
    try {
        result = compileWithNvrtc(readFile(desk.example("plugins/curvature.cu")),
                                  {"-std=c++20", "-arch=sm_75", "-default-device",
                                   "-I" + (desk.prefix() / "include").string()});
    } catch (const std::exception& absent) {
        GTEST_SKIP() << absent.what();
    }
    EXPECT_THAT(result.cubin, StartsWith("\177ELF")) << result.log;
}

}  // namespace
}  // namespace lucivox::test
