#include <algorithm>
#include <atomic>
#include <cstdlib>

#include <lucivox/io/sandbox.hpp>

#include "support/errors.hpp"

namespace lucivox::test {
namespace {

size_t misbehave(std::string_view request, std::span<std::byte> reply) {
    if (request == "abort") std::abort();
    if (request == "fail") fail("no good");
    for (std::atomic<int> turns = 0; request == "spin";) ++turns;
    if (request == "hoard") return std::string(size_t{2} << 30, 'x').find('y');
    return std::ranges::copy(std::as_bytes(std::span{request}), reply.begin()).out - reply.begin();
}

TEST(Sandbox, TurnsEveryKindOfBreakdownIntoAnErrorAndCarriesOn) {
    Sandbox sandbox{"the library", 16, misbehave};
    size_t length = 0;
    const auto asking = [&](std::string_view request) {
        return
            [&, request] { sandbox.call(request, 0, [&](auto reply) { length = reply.size(); }); };
    };
    EXPECT_THAT(asking("abort"), failsWith("the library broke down"));
    EXPECT_THAT(asking("hoard"), failsWith("the library broke down"));
    EXPECT_THAT(asking("spin"), failsWith("the library got stuck"));
    EXPECT_THAT(asking("fail"), failsWith("no good"));
    asking("echo")();
    EXPECT_EQ(length, 4);
}

}  // namespace
}  // namespace lucivox::test
