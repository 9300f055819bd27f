#include <lucivox/core/process.hpp>

#include "probing.hpp"

namespace lucivox::test {
namespace {

using Examples = OnEveryDevice;
INSTANTIATE_TEST_SUITE_P(, Examples, everyBackend(), deviceName);

TEST_P(Examples, TheBoxFilterEqualsADirectSum) {
    const ProcessResult result = runProcess(
        {installFolder() / "bin/box-filter", std::string{backendName(device().backend())}});
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_THAT(result.output, testing::HasSubstr("all 60200 sums equal"));
}

}  // namespace
}  // namespace lucivox::test
