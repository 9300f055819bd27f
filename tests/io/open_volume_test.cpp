#include <gmock/gmock.h>

#include <cstdlib>

#include <lucivox/core/files.hpp>
#include <lucivox/io/recognise.hpp>

#include "io/support/stored_bytes.hpp"
#include "support/errors.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

using testing::HasSubstr;

/// A plugin folder with the tests' own readers.
class Readers : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::copy(TEST_READER_FOLDER, plugins.path());
        setenv("LUCIVOX_PLUGIN_PATH", plugins.path().c_str(), 1);
        declare(
            "outside",
            R"("extensions": [".Row"], "signatures": [{"offset": 2, "text": "ROW!"}], "folders": "files")");
        declare(
            "outdated",
            R"("extensions": [".old"], "signatures": [{"hex": "ab cd", "weak": true}], "folders": "tree", "folder_markers": [".marker"])");
    }
    void TearDown() override { unsetenv("LUCIVOX_PLUGIN_PATH"); }

    void declare(const std::string& name, const std::string& keys) const {
        writeFile(plugins / (name + ".format.json"), R"({"description": "", )" + keys + "}");
    }
    std::filesystem::path put(const std::string& name, const std::string& bytes) {
        create_directories((data / name).parent_path());
        writeFile(data / name, bytes);
        return data / name;
    }
    static Recognition recognised(const std::filesystem::path& path) {
        return recognise(path, {}, readFormatManifests());
    }

    TemporaryFolder plugins, data;
};

TEST_F(Readers, ContentComesBeforeTheExtensionAndAWeakSignatureAfter) {
    EXPECT_EQ(recognised(put("a.old", "..ROW!")).format.name, "outside");
    EXPECT_EQ(recognised(put("b.old", deflated("..ROW!"))).format.name, "outside");
    EXPECT_EQ(recognised(put("Crâne 1.ROW", "\xab\xcd")).format.name, "outside");
    EXPECT_EQ(recognised(put("c", "\xab\xcd")).format.name, "outdated");
}

TEST_F(Readers, AFolderGoesToAMarkerOrElseToTheMostFiles) {
    for (const auto* name : {"s10.row", "s9.row", "._s9.row", "notes.txt", "a.old", "deep/s1.row"})
        put(name, "text");
    EXPECT_THAT(recognised(data.path()).files,
                testing::ElementsAre(data / "s9.row", data / "s10.row"));
    put("deep/b.old", "text");
    put("deep/c.old", "text");
    EXPECT_THAT(recognised(data.path()).files, testing::SizeIs(3));
    put("deep/.marker", "");
    EXPECT_THAT(recognised(data / "deep").files, testing::IsEmpty());
}

TEST_F(Readers, AReaderIsListedWithoutBeingLoaded) {
    declare("absent", R"("extensions": [".absent"])");
    EXPECT_THAT(listFormats(), testing::Contains(testing::Field(&FormatSummary::name, "absent")));
    EXPECT_THAT([&] { (void)openVolume(put("a.absent", "x")); }, failsWith("absent.format.so"));
}

TEST_F(Readers, AnotherInterfaceVersionAndAMisspeltManifestAreRefused) {
    EXPECT_THAT([&] { (void)openVolume(put("a.old", "x")); }, failsWith("a.old", "rebuild it"));
    declare("typo", R"("extension": [])");
    EXPECT_THAT([] { (void)listFormats(); }, failsWith("typo.format.json", "\"extensions\"?"));
}

TEST_F(Readers, WhatCannotBeOpenedIsNamedWithTheCause) {
    const auto opening = [](const std::filesystem::path& path) {
        return [=] { (void)openVolume(path); };
    };
    EXPECT_THAT(opening(data.path()), failsWith("no volume in it"));
    EXPECT_THAT(opening(data / "gone.row"), failsWith("gone.row: No such file"));
    EXPECT_THAT(opening(put("empty.row", "")), failsWith("empty.row: the file is empty"));
    EXPECT_THAT(opening(put("a.txt", "words")), failsWith("a.txt: is in no known format"));
    EXPECT_THAT(opening(put("lfs.row", "version https://git-lfs.github.com")),
                failsWith("Git LFS"));
}

TEST_F(Readers, EveryReadersHeaderIsFinishedAlike) {
    const auto path = put("a.row", "\x1b[2J");
    const auto info = openVolume(path)->info();
    EXPECT_EQ(info.format, "outside");
    EXPECT_EQ(info.lengthUnit, "µm");
    EXPECT_THAT(info.notes, testing::ElementsAre("?[2J", HasSubstr("--spacing")));

    const auto spaced = openVolume(path, {.spacing = glm::dvec3{1, 2, 3}})->info();
    EXPECT_EQ(spaced.spacing(), glm::dvec3(1, 2, 3));
    EXPECT_THAT(spaced.notes, testing::SizeIs(1));
    EXPECT_THAT([&] { (void)openVolume(path, {.spacing = glm::dvec3{1, 0, 1}}); },
                failsWith("positive"));
    EXPECT_THAT([&] { (void)openVolume(path, {.dataset = "b"}); }, failsWith("no dataset \"b\""));
}

TEST_F(Readers, SelectionsAreChecked) {
    const auto source = openVolume(put("a.row", "abcd"));
    EXPECT_EQ(realValues(*source, {{2, 0, 0}, {2, 1, 1}}), ramp(2, 'c'));
    EXPECT_THAT([&] { realValues(*source, {{3, 0, 0}, {2, 1, 1}}); },
                failsWith("a.row", "axis of 4"));
    EXPECT_THAT([&] { realValues(*source, 1); }, failsWith("no channel 1"));
    EXPECT_THAT([&] { realValues(*source, 0, -1); }, failsWith("no frame -1"));
}

}  // namespace
}  // namespace lucivox::test
