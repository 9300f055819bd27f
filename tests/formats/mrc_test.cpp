#include <cmath>

#include <lucivox/volume/probe.hpp>
#include <lucivox/volume/survey.hpp>

#include "format_test.hpp"

namespace lucivox::test {
namespace {

using Mrc = FormatTest;

/// Voxels of 1 x 2 x 3 Å along the cell's edges, and no machine stamp.
BinaryHeader mrcHeader(int mode = 1, std::endian order = std::endian::little) {
    BinaryHeader header{std::string(1024, '\0'), order};
    header.set<int32_t>(0, {4, 3, 2, mode, 0, 0, 0, 10, 10, 2})
        .set<float>(40, {10, 20, 6, 90, 90, 90});
    return header.set<int32_t>(64, {1, 2, 3}).set<char>(208, {'M', 'A', 'P', ' '});
}

std::string mrcFile(const BinaryHeader& header) {
    return header.bytes + storedRamp(VoxelType::I16, 24, header.order);
}

TEST_F(Mrc, AllSixAxisOrdersGiveOneMap) {
    const glm::ivec3 size{4, 3, 2}, start{-5, 6, 7};
    std::array edge{0, 1, 2};
    do {
        const auto [c, r, s] = edge;
        auto header = mrcHeader(0);
        header.set<int32_t>(0, {size[c], size[r], size[s], 0, start[c], start[r], start[s]})
            .set<int32_t>(64, {c + 1, r + 1, s + 1});
        const glm::ivec3 weight{1, 4, 12};
        for (int i = 0; i < 24; ++i)
            header.bytes +=
                static_cast<char>(i % size[c] * weight[c] + i / size[c] % size[r] * weight[r] +
                                  i / size[c] / size[r] * weight[s]);
        const auto source = open("a.map", header.bytes);
        for (int i = 0; i < 24; ++i) {
            const glm::dvec3 position =
                (start + glm::ivec3{i % 4, i / 4 % 3, i / 12}) * glm::ivec3{1, 2, 3};
            EXPECT_NEAR(
                readValueAt(*source, worldToIndex(source->info(), position), Progress::unwatched())
                    .value_or(-1),
                i, 1e-9);
        }
    } while (std::ranges::next_permutation(edge).found);
}

TEST_F(Mrc, OriginAndCellAnglesPlaceTheMap) {
    auto header = mrcHeader(1, std::endian::big);
    header.set<float>(196, {7, 8, 9}).set<float>(60, {120});
    const auto source = open("a.gz", deflated(mrcFile(header)));
    EXPECT_TRUE(placedAt(*source, affine({1, 0, 0, -1, std::sqrt(3), 0, 0, 0, 3}, {7, 8, 9})));
    EXPECT_EQ(source->info().lengthUnit, "Å");
    EXPECT_EQ(source->info().content, Content::DensityMap);
    EXPECT_EQ(realValues(*source), ramp(24));
    EXPECT_THAT(open("a.mrc", mrcFile(header.set<int32_t>(16, {50})))->info().notes,
                Contains(HasSubstr("using ORIGIN")));
    EXPECT_FALSE(open("a.mrc", mrcFile(header.set<float>(40, {0, 0, 0})))->info().spacingKnown);
}

TEST_F(Mrc, BytesAreSignedUnlessTheHeaderSaysOtherwise) {
    const auto first = [&](const BinaryHeader& header) {
        return realValues(*open("a.mrc", header.bytes + std::string(24, '\xff')))[0];
    };
    EXPECT_EQ(first(mrcHeader(0)), -1);
    EXPECT_EQ(first(mrcHeader(0).set<int32_t>(152, {1146047817, 0})), 255);
    EXPECT_EQ(first(mrcHeader(0).set<int32_t>(152, {1146047817, 1})), -1);
    EXPECT_EQ(first(mrcHeader(0).set<float>(76, {0, 255})), 255);
    EXPECT_EQ(first(mrcHeader(0).set<float>(76, {0, 255}).set<int32_t>(108, {20141})), -1);
}

TEST_F(Mrc, AStackOfVolumesAfterAnExtendedHeaderIsFrames) {
    const auto header = mrcHeader(12).set<int32_t>(8, {6}).set<int32_t>(88, {401, 80});
    EXPECT_EQ(realValues(*open("a.mrc", header.bytes + std::string(80, ' ') +
                                            storedRamp(VoxelType::F16, 72)),
                         0, 2),
              ramp(24, 48));
}

TEST_F(Mrc, RefusesDamagedFiles) {
    expectTruncationsRefused("a.mrc", mrcFile(mrcHeader()));
    EXPECT_THAT(reading("a.mrc", mrcFile(mrcHeader(7))), failsWith("mode 7"));
    EXPECT_THAT(reading("a.mrc", mrcFile(mrcHeader().set<int32_t>(64, {1, 1, 3}))),
                failsWith("axis order"));
    EXPECT_THAT(reading("a.mrc", mrcFile(mrcHeader().set<int32_t>(92, {-8}))),
                failsWith("negative"));
    EXPECT_THAT(reading("a.mrc", mrcFile(mrcHeader().set<float>(60, {180}))),
                failsWith("singular"));
}

}  // namespace
}  // namespace lucivox::test
