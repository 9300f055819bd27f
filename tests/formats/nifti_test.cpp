#include <cmath>
#include <numbers>

#include "format_test.hpp"

namespace lucivox::test {
namespace {

using Nifti = FormatTest;

/// Offsets are those of nifti1.h.
struct Nifti1 : BinaryHeader {
    explicit Nifti1(std::endian byteOrder = std::endian::little)
        : BinaryHeader{std::string(352, '\0'), byteOrder} {
        set<int32_t>(0, {348}).set<int16_t>(40, {3, 4, 3, 2}).set<int16_t>(70, {4, 16});
        set<float>(76, {1, 2, 3, 4}).set<float>(108, {352}).set<char>(344, {'n', '+', '1'});
    }
    Nifti1& sform(const glm::mat4& m) {
        set<int16_t>(254, {1});
        for (int row = 0; row < 3; ++row)
            set<float>(280 + 16 * row, {m[0][row], m[1][row], m[2][row], m[3][row]});
        return *this;
    }
    /// A quarter turn about z, with the third axis reversed.
    Nifti1& qform() {
        set<int16_t>(252, {1}).set<float>(76, {-1}).set<float>(
            256, {0, 0, std::numbers::sqrt2_v<float> / 2, 7, 8, 9});
        return *this;
    }
    [[nodiscard]] std::string file(int count = 24) const {
        return bytes + storedRamp(VoxelType::I16, count, order);
    }
};

glm::dmat4 niftiQform() { return affine({0, 2, 0, -3, 0, 0, 0, 0, -4}, {7, 8, 9}); }
glm::dmat4 niftiShear() { return affine({2, 0, 0, 0, 3, 0, 0, 1.5, 4}, {-1, -2, -3}); }

TEST_F(Nifti, TakesTheSformElseTheQformElsePixdim) {
    for (const auto order : {std::endian::little, std::endian::big}) {
        Nifti1 header{order};
        const auto bare = open("a.nii", header.file());
        EXPECT_TRUE(placedAt(*bare, axisAligned({2, 3, 4})));
        EXPECT_THAT(bare->info().notes, Contains(HasSubstr("no orientation")));
        EXPECT_EQ(realValues(*bare), ramp(24));
        EXPECT_TRUE(placedAt(*open("a.nii", header.qform().file()), niftiQform()));
        EXPECT_TRUE(placedAt(*open("a.nii", header.sform(niftiShear()).file()), niftiShear()));
    }
}

TEST_F(Nifti, NotesAConflictAndLetsTheUserChoose) {
    EXPECT_THAT(open("a.nii", Nifti1{}.qform().sform(niftiQform()).file())->info().notes,
                IsEmpty());
    const auto file = Nifti1{}.qform().sform(niftiShear()).file();
    EXPECT_THAT(open("a.nii", file)->info().notes,
                Contains(HasSubstr("disagree on left and right")));
    EXPECT_TRUE(placedAt(*open("a.nii", file, {.affine = "qform"}), niftiQform()));
    EXPECT_THAT(reading("a.nii", Nifti1{}.qform().file(), {.affine = "sform"}),
                failsWith("has no sform"));
    EXPECT_THAT(reading("a.nii", file, {.affine = "qfrom"}), failsWith("did you mean"));
}

TEST_F(Nifti, GivesRealValuesMillimetresAndSeconds) {
    Nifti1 header;
    constexpr char micronsAndMilliseconds = 3 | 16;
    header.sform(axisAligned({2000, 3000, 4000}))
        .set<float>(112, {0.5, -10})
        .set<char>(123, {micronsAndMilliseconds});
    header.set<int16_t>(40, {5, 4, 3, 2, 3, 2}).set<float>(92, {800});
    const auto source = open("Scan 1.NII.GZ", deflated(header.file(24 * 6)));
    EXPECT_TRUE(placedAt(*source, axisAligned({2, 3, 4})));
    EXPECT_THAT(source->info().frameSeconds, testing::Optional(testing::DoubleEq(0.8)));
    EXPECT_EQ(realValues(*source, 1, 2), ramp(24, 24 * 5 * 0.5 - 10, 0.5));
}

TEST_F(Nifti, KeepsNanAndKnowsColoursAndLabels) {
    Nifti1 floats;
    floats.bytes += storedRamp(VoxelType::F32, 24);
    floats.set<int16_t>(70, {16, 32}).set<float>(352, {NAN}).set<float>(112, {NAN, NAN});
    EXPECT_TRUE(std::isnan(realValues(*open("a.nii", floats.bytes))[0]));

    const auto colors =
        open("a.nii", Nifti1{}.set<int16_t>(70, {128, 24}).bytes + storedRamp(VoxelType::U8, 72));
    EXPECT_EQ(colors->info().content, Content::Color);
    EXPECT_EQ(realValues(*colors, 2), ramp(24, 2, 3));

    Nifti1 labels;
    labels.set<int16_t>(68, {1002});
    EXPECT_EQ(open("a.nii", labels.file())->info().content, Content::Labels);
}

TEST_F(Nifti, OpensAnAnalyzePairByEitherHalf) {
    Nifti1 header{std::endian::big};
    header.sform(niftiShear()).set<float>(108, {0}).set<int32_t>(344, {0});
    const auto path = write("a.hdr", header.bytes.substr(0, 348));
    EXPECT_THAT([&] { (void)openVolume(path); }, failsWith("a.img, is missing"));
    const auto source = open("A.IMG.gz", deflated(storedRamp(VoxelType::I16, 24, header.order)));
    EXPECT_TRUE(placedAt(*source, axisAligned({2, 3, 4})));
    EXPECT_EQ(realValues(*source), ramp(24));
    EXPECT_EQ(realValues(*openVolume(path)), ramp(24));
}

TEST_F(Nifti, ReadsVersion2) {
    BinaryHeader header{std::string(544, '\0'), std::endian::big};
    header.set<int32_t>(0, {540}).set<char>(4, {'n', '+', '2'}).set<int16_t>(12, {2, 8});
    header.set<int64_t>(16, {3, 40'000, 1, 1}).set<int64_t>(168, {544}).set<int32_t>(348, {1});
    header.set<double>(400, {2, 0, 0, -1, 0, 3, 1.5, -2, 0, 0, 4, -3});
    const auto source = open("a.nii", header.bytes + storedRamp(VoxelType::U8, 40'000));
    EXPECT_TRUE(placedAt(*source, niftiShear()));
    EXPECT_EQ(realValues(*source).at(39'999), 39'999 % 256);
}

TEST_F(Nifti, AnEarlyFrameIsReadWithoutTheLaterOnes) {
    Nifti1 header;
    header.set<int16_t>(40, {4, 4, 3, 2, 1000});
    const auto compressed = deflated(header.file(24'000));
    const auto source = open("a.nii.gz", compressed.substr(0, compressed.size() / 2));
    EXPECT_EQ(realValues(*source, 0, 1), ramp(24, 24));
    EXPECT_THAT([&] { realValues(*source, 0, 999); }, failsWith("a.nii.gz: is truncated"));
}

TEST_F(Nifti, RefusesDamagedFiles) {
    expectTruncationsRefused("a.nii", Nifti1{}.file());
    expectTruncationsRefused("a.nii.gz", deflated(Nifti1{}.file()));
    EXPECT_THAT(reading("a.nii", Nifti1{}.sform(axisAligned({1, 0, 1})).file()),
                failsWith("singular"));
    EXPECT_THAT(reading("a.nii", Nifti1{}.set<int16_t>(40, {9}).bytes), failsWith("9 dimensions"));
    EXPECT_THAT(reading("a.nii", Nifti1{}.set<float>(108, {NAN}).bytes), failsWith("vox_offset"));
    EXPECT_THAT(reading("a.nii", Nifti1{}.set<int16_t>(70, {1}).bytes), failsWith("datatype 1"));
}

}  // namespace
}  // namespace lucivox::test
