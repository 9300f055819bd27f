#include "format_test.hpp"

namespace lucivox::test {
namespace {

using Mgh = FormatTest;

BinaryHeader mghFile() {
    BinaryHeader file{std::string(284, '\0') + storedRamp(VoxelType::I16, 48, std::endian::big),
                      std::endian::big};
    file.set<int32_t>(0, {1, 4, 3, 2, 2, 4}).set<int16_t>(28, {1});
    return file.set<float>(30, {1, 2, 3, 0, 1, 0, 0, 0, 1, -1, 0, 0, 10, 20, 30});
}

TEST_F(Mgh, TheHeaderGivesTheCentre) {
    const auto source = open("a.mgz", deflated(mghFile().bytes + "footer"));
    EXPECT_TRUE(placedAt(*source, affine({0, 1, 0, 0, 0, 2, -3, 0, 0}, {13, 18, 27})));
    EXPECT_EQ(realValues(*source, 0, 1), ramp(24, 24));
}

TEST_F(Mgh, IsCoronalWithoutAnOrientation) {
    EXPECT_TRUE(placedAt(*open("a.mgh", mghFile().set<int16_t>(28, {0}).bytes),
                         affine({-1, 0, 0, 0, 0, -1, 0, 1, 0}, {2, -1, 1.5})));
}

TEST_F(Mgh, KnowsLabelsAndTheRepetitionTime) {
    const auto info = open("a.mgh", mghFile().set<int32_t>(0, {257}).bytes +
                                        storedRamp(VoxelType::F32, 1, std::endian::big, 2000))
                          ->info();
    EXPECT_EQ(info.content, Content::Labels);
    EXPECT_EQ(info.frameSeconds, 2);
}

TEST_F(Mgh, RefusesDamagedFiles) {
    expectTruncationsRefused("a.mgh", mghFile().bytes);
    expectTruncationsRefused("a.mgz", deflated(mghFile().bytes));
    EXPECT_THAT(reading("a.mgh", mghFile().set<int32_t>(20, {6}).bytes), failsWith("type 6"));
}

}  // namespace
}  // namespace lucivox::test
