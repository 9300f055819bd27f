#include <lucivox/texture/manager.hpp>

#include "probing.hpp"

namespace lucivox::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Managers : public OnEveryDevice {
protected:
    std::shared_ptr<const Texture> get(ResourceManager& manager, const std::string& key,
                                       int bytes) {
        return manager.texture(
            key, [&] { return Texture{Array{device(), ArrayDesc::plain1D(bytes, oneByte)}}; });
    }

    static std::vector<std::string> keys(const ResourceManager& manager) {
        std::vector<std::string> names;
        for (const auto& entry : manager.report().entries) names.push_back(entry.key);
        return names;
    }
};
INSTANTIATE_TEST_SUITE_P(, Managers, everyBackend(), deviceName);

TEST_P(Managers, ShareWhatHasTheSameKeyOrContents) {
    ResourceManager manager{device()};
    EXPECT_EQ(get(manager, "a", 10), get(manager, "a", 10));

    const auto table = [&](float last, const SamplerDesc& sampler = {}) {
        const std::array texels{0.f, last};
        return manager.texture(ArrayDesc::plain1D(2, oneFloat), std::as_bytes(std::span{texels}),
                               sampler);
    };
    EXPECT_EQ(table(1), table(1));
    EXPECT_NE(table(1), table(2));
    EXPECT_NE(table(1), table(1, {.filter = Filter::Linear}));
    EXPECT_EQ(manager.usedBytes(), 10 + 3 * 8U);
    EXPECT_EQ(manager.report().misses, 4U);
}

TEST_P(Managers, EvictTheLeastRecentlyUsedThatNobodyHolds) {
    ResourceManager manager{device(), 400};
    const auto held = get(manager, "held", 100);
    for (const char* key : {"b", "c", "d", "b", "e"}) get(manager, key, 100);
    EXPECT_THAT(keys(manager), ElementsAre("e", "b", "d", "held"));
    EXPECT_EQ(manager.report().evictions, 1U);
    EXPECT_TRUE(manager.fits(300));
    EXPECT_FALSE(manager.fits(301));

    manager.setBudget(250);
    EXPECT_THAT(keys(manager), ElementsAre("e", "held"));
    manager.trim();
    EXPECT_THAT(keys(manager), ElementsAre("held"));
    EXPECT_THAT([&] { manager.setBudget(99); }, failsWith("100 bytes is in use"));
}

TEST_P(Managers, MakeRoomBeforeAllocating) {
    ResourceManager manager{device(), 100};
    get(manager, "old", 80);
    const auto fresh = manager.buffer("new", [&] {
        Buffer buffer{device(), 80};
        EXPECT_FALSE(manager.contains("old"));
        return buffer;
    });
    EXPECT_EQ(manager.usedBytes(), 80U);
}

TEST_P(Managers, RefuseWhatCannotFitAndKeepWhatTheyHave) {
    ResourceManager manager{device(), 100};
    const auto held = get(manager, "held", 60);
    get(manager, "idle", 30);
    EXPECT_THAT([&] { get(manager, "large", 50); },
                failsWith("large", "needs 50 bytes", "budget is 100 bytes"));
    const Buffer madeBefore{device(), 500};
    EXPECT_THAT([&] { return manager.buffer("old", [&] { return Buffer{madeBefore}; }); },
                failsWith("needs 500 bytes"));
    EXPECT_THAT([&] { return manager.buffer("idle", [&] { return Buffer{madeBefore}; }); },
                failsWith("both a texture and a buffer"));
    EXPECT_THAT(keys(manager), ElementsAre("idle", "held"));
}

TEST_P(Managers, CountSharedMemoryOnce) {
    ResourceManager manager{device(), 100};
    const auto smooth = manager.texture("smooth", [&] {
        return Texture{get(manager, "sharp", 100)->array(), SamplerDesc::interpolating(oneByte)};
    });
    EXPECT_EQ(manager.usedBytes(), 100U);
    EXPECT_THAT(manager.report().text(), HasSubstr("in use  smooth: 100x1x1 uint8 1D array"));
}

TEST_P(Managers, CountWhatIsForgottenUntilItIsLetGo) {
    ResourceManager manager{device(), 100};
    auto stale = get(manager, "a", 40);
    manager.forget("a");
    EXPECT_NE(get(manager, "a", 40), stale);
    EXPECT_EQ(manager.room(), 60U);
    stale.reset();
    EXPECT_EQ(manager.room(), 100U);
}

}  // namespace
}  // namespace lucivox::test
