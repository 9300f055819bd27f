#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/volume/probe.hpp>
#include <lucivox/volume/survey.hpp>

namespace lucivox::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

Voxels filledVoxels(VoxelType type, Index3 size, const std::function<double(int64_t)>& value) {
    return visitType(type, [&]<class T>(T) {
        const auto values = std::make_shared<std::vector<T>>(size.x * size.y * size.z);
        for (int64_t i = 0; i < std::ssize(*values); ++i) (*values)[i] = static_cast<T>(value(i));
        return Voxels{type, size, {values, reinterpret_cast<const std::byte*>(values->data())}};
    });
}

TEST(Measure, IsExactForEveryType) {
    for (int code = 0; code <= static_cast<int>(VoxelType::F64); ++code) {
        // Several tasks, and a length that no vector divides.
        const auto voxels = filledVoxels(static_cast<VoxelType>(code), {101, 103, 57},
                                         [](int64_t i) { return 3 + i % 101; });
        const auto found = measure(voxels, {});
        EXPECT_THAT((std::array{found.min, found.max, found.mean}), ElementsAre(3, 103, 53))
            << code;
    }
}

TEST(Measure, DoesNotOverflowAtTheTopOfAType) {
    const auto mean = [](VoxelType type, double value) {
        return measure(filledVoxels(type, {512, 512, 1}, [=](int64_t) { return value; }), {}).mean;
    };
    EXPECT_EQ(mean(VoxelType::U16, 65535), 65535);
    EXPECT_EQ(mean(VoxelType::I16, -32768), -32768);
    EXPECT_DOUBLE_EQ(mean(VoxelType::F64, 0x1p1023), 0x1p1023);
}

TEST(Measure, CountsAndSkipsValuesThatAreNotFinite) {
    const std::array values{1.0, notANumber, -HUGE_VAL, 5.0, HUGE_VAL};
    const auto found = measure(
        filledVoxels(VoxelType::F32, {5, 1, 1}, [&](int64_t i) { return values.at(i); }), {});
    EXPECT_EQ(found.nonFinite, 3);
    EXPECT_EQ(found.mean, 3);
    EXPECT_THAT(found.sample, ElementsAre(1, 5));

    const auto none =
        measure(filledVoxels(VoxelType::F32, {9, 9, 9}, [](int64_t) { return notANumber; }), {});
    EXPECT_EQ(none.finite, 0);
    EXPECT_EQ(none.quantile(0.5), 0);
    EXPECT_THAT(none.histogram(0, 0, 2), ElementsAre(0, 0));
}

TEST(Measure, GivesRealValuesInOrderUnderANegativeSlope) {
    const auto voxels = filledVoxels(VoxelType::U8, {4, 1, 1}, [](int64_t i) { return i; });
    const auto found = measure(voxels, {.slope = -2, .intercept = 3});
    EXPECT_THAT(found.sample, ElementsAre(-3, -1, 1, 3));
    EXPECT_THAT((std::array{found.min, found.max, found.mean}), ElementsAre(-3, 3, 0));
    EXPECT_THAT(found.histogram(-1, 3, 2), ElementsAre(0.25, 0.5));
}

TEST(Measure, SortsValuesOfEveryMagnitude) {
    const auto found =
        measure(filledVoxels(VoxelType::F64, {999, 9, 1},
                             [](double i) {
                                 return i < 4000 ? std::sin(i) * std::exp(40 * std::cos(3 * i))
                                                 : 1 + std::sin(i) * 1e-14;
                             }),
                {});
    EXPECT_EQ(found.sample.size(), 999 * 9);
    EXPECT_TRUE(std::ranges::is_sorted(found.sample));
}

TEST(Measure, SampleDoesNotFollowTheGrid) {
    // One voxel in 16 is sampled; a fixed stride would see one value only.
    const auto found =
        measure(filledVoxels(VoxelType::U8, {128, 128, 128}, [](int64_t i) { return i % 16; }), {});
    EXPECT_EQ(found.sample.size(), 1 << 17);
    // Six standard errors.
    EXPECT_THAT(found.histogram(0, 16, 16), testing::Each(DoubleNear(1.0 / 16, 0.004)));
}

TEST(ValueAt, IsTrilinearAndReachesHalfAVoxelPastTheCentres) {
    const auto voxels = filledVoxels(VoxelType::I16, {2, 2, 2}, [](int64_t i) { return i; });
    const VolumeInfo info{.slope = 2, .intercept = 1};
    EXPECT_EQ(valueAt(voxels, info, {0.5, 0.25, 0.75}), 2 * (0.5 + 0.5 + 3) + 1);
    EXPECT_EQ(valueAt(voxels, info, {1.5, -0.5, 0}), 3);
    EXPECT_EQ(valueAt(voxels, info, {1.51, 0, 0}), std::nullopt);
}

TEST(ValueAt, AVoxelCentreIgnoresItsNeighbours) {
    const auto voxels =
        filledVoxels(VoxelType::F32, {2, 1, 1}, [](int64_t i) { return i == 0 ? 7 : notANumber; });
    EXPECT_EQ(valueAt(voxels, {}, {0, 0, 0}), 7);
}

TEST(Survey, CoversAllChannelsAndFramesWhateverTheBudget) {
    const VolumeInfo info{.size = {4, 5, 7},
                          .channels = 2,
                          .frames = 3,
                          .type = VoxelType::U16,
                          .indexToWorld = axisAligned({2, 2, -2}, {10, 0, 0})};
    const auto all = filledVoxels(info.type, {4, 5, 42}, [](int64_t i) { return i; });
    const auto source =
        arraySource(info, memoryStream({all.data, all.bytes()}), ArrayLayout::packed(info));
    for (const uint64_t budget : {0, 1, 100}) {
        const auto found = survey(*source, Progress::unwatched(), budget);
        EXPECT_EQ(found.sample, measure(all, info).sample);
        EXPECT_EQ(found.mean, 839 / 2.0);
    }
    EXPECT_EQ(readValueAt(*source, worldToIndex(info, {13, 2, -12}), Progress::unwatched()),
              1.5 + 4 + 120);
}

}  // namespace
}  // namespace lucivox::test
