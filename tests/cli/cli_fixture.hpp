#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include <lucivox/core/files.hpp>
#include <lucivox/io/text.hpp>

#include "support/command.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {

/// A folder with an intensity volume, a.nrrd, a second, b.nrrd, and a label map, mask.nrrd.
class CliFixture : public testing::Test {
protected:
    CliFixture() {
        writeCube("a.nrrd", [](int i) { return i * .5; });
        writeCube("b.nrrd", [](int i) { return i % 7 + .5; });
        writeCube("mask.nrrd", [](int i) { return i % 8 < 4 ? 0 : 1 + i / 256; });
    }

    void writeCube(const std::string& name, auto value) const {
        std::string text =
            "NRRD0004\ntype: float\ndimension: 3\nsizes: 8 8 8\nspacings: 1 1 1\nencoding: "
            "ascii\n\n";
        for (int i = 0; i < 512; ++i) text += fmt::format("{} ", value(i));
        writeFile(folder / name, text);
    }

    /// Words are split at spaces.
    [[nodiscard]] ProcessResult run(std::string_view line) const {
        const auto words = split(line);
        return runLucivox({words.begin(), words.end()}, folder.path());
    }

    [[nodiscard]] ProcessResult tryRender(const std::string& line) const {
        return run("render --backend cpu --size 48x32 " + line);
    }

    /// Throws, and so fails the test, unless it succeeds.
    ProcessResult render(const std::string& line) const {
        ProcessResult result = tryRender(line);
        if (result.status != 0) fail("render {}: {}", line, result.errors);
        return result;
    }

    /// Every file but the volumes.
    [[nodiscard]] std::set<std::string> outputs() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator{folder.path()})
            if (entry.path().extension() != ".nrrd") names.insert(entry.path().filename());
        return names;
    }

    TemporaryFolder folder;
};

}  // namespace lucivox::test
