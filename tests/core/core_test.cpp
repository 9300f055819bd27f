#include <gmock/gmock.h>

#include <atomic>
#include <numeric>

#include <lucivox/core/files.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/core/process.hpp>
#include <lucivox/core/progress.hpp>

#include "support/errors.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

TEST(Suggest, NamesTheNearestOrListsTheChoices) {
    EXPECT_EQ(suggest("falof", {"step", "falloff"}), "did you mean \"falloff\"?");
    EXPECT_EQ(suggest("banana", {"step", "falloff"}), "expected one of: step, falloff");
}

TEST(ParallelFor, VisitsEveryItemOnceAndPassesErrorsOn) {
    std::atomic<int64_t> sum = 0;
    parallelFor(1000, [&](int64_t i) { sum += i; });
    EXPECT_EQ(sum, 999 * 1000 / 2);
    const auto failing = [](int64_t i) {
        if (i == 70) fail("item {}", i);
    };
    EXPECT_THAT([&] { parallelFor(100, failing); }, failsWith("item 70"));
}

TEST(Progress, ReportsItsFractionAndStopsACancelledJob) {
    Progress progress;
    progress.begin("reading", 4);
    progress.advance();
    EXPECT_EQ(progress.state().fraction, 0.25);
    progress.cancel();
    EXPECT_THROW(progress.advance(), Cancelled);
}

TEST(Memory, AnImpossibleRequestIsRefusedWithItsSize) {
    EXPECT_THAT([] { (void)allocateBytes(uint64_t{3} << 50); }, failsWith("3 PiB"));
}

TEST(WriteFile, ReplacesTheFileBehindALinkAndLeavesNothingElse) {
    const TemporaryFolder folder;
    writeFile(folder / "a", "old");
    create_symlink(folder / "a", folder / "link");
    writeFile(folder / "link", "new");
    EXPECT_EQ(readFile(folder / "a"), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 2);
}

TEST(WriteFile, NamesThePathAndTheCause) {
    const TemporaryFolder folder;
    EXPECT_THAT([&] { writeFile(folder / "absent/a", ""); }, failsWith("absent/a", "No such file"));
    EXPECT_THAT([] { writeFile("/dev/full", "x"); }, failsWith("No space left"));
}

TEST(RunProcess, PassesArgumentsAsText) {
    const auto result = runProcess({"echo", "$(date); *"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.output, "$(date); *\n");
}

}  // namespace
}  // namespace lucivox::test
