#include "format_test.hpp"

#include <cstdlib>

#include <lucivox/core/files.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/volume/survey.hpp>

namespace lucivox::test {

std::filesystem::path FormatTest::write(const std::string& name, const std::string& bytes) {
    if (const char* const seeds = std::getenv("LUCIVOX_FUZZ_SEEDS"))
        writeFile(fmt::format("{}/{:x}-{}", seeds, std::hash<std::string>{}(bytes), name), bytes);
    writeFile(folder / name, bytes);
    return folder / name;
}

std::unique_ptr<VolumeSource> FormatTest::open(const std::string& name, const std::string& bytes,
                                               const OpenOptions& options) {
    return openVolume(write(name, bytes), options);
}

std::function<void()> FormatTest::reading(const std::string& name, const std::string& bytes,
                                          const OpenOptions& options) {
    return [=, this] { (void)survey(*open(name, bytes, options), Progress::unwatched()); };
}

void FormatTest::expectTruncationsRefused(const std::string& name, const std::string& bytes) {
    reading(name, bytes)();
    for (size_t cut = 1; cut <= bytes.size(); cut += 1 + cut / 40) {
        writeFile(folder / name, bytes.substr(0, bytes.size() - cut));
        EXPECT_THAT([&] { (void)survey(*openVolume(folder / name), Progress::unwatched()); },
                    failsWith(name))
            << cut << " bytes short";
    }
}

testing::AssertionResult placedAt(const VolumeSource& source, const glm::dmat4& indexToWorld) {
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) {
            const double found = source.info().indexToWorld[column][row],
                         expected = indexToWorld[column][row];
            if (!(std::abs(found - expected) <= 1e-4))
                return testing::AssertionFailure() << fmt::format("row {}, column {} is {}, not {}",
                                                                  row, column, found, expected);
        }
    }
    return testing::AssertionSuccess();
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_THAT(text, HasSubstr(std::string{from}));
    return lucivox::replaced(std::move(text), from, to);
}

std::string savedOnWindows(const std::string& text) {
    return "\xef\xbb\xbf" + replaced(text, "\n", " \r\n");
}

}  // namespace lucivox::test
