#include "format_test.hpp"

namespace lucivox::test {
namespace {

using MetaImage = FormatTest;

std::string metaHeader(const std::string& fields, const std::string& dataFile = "LOCAL") {
    return fmt::format(
        "ObjectType = Image\nNDims = 3\nDimSize = 4 3 2\nElementType = "
        "MET_SHORT\n{}\nElementDataFile = {}\n",
        fields, dataFile);
}

std::string metaData(int count = 24, int first = 0) {
    return storedRamp(VoxelType::I16, count, std::endian::little, first);
}

TEST_F(MetaImage, EachRowOfTheMatrixIsAnAxisInLps) {
    const auto header = metaHeader(
        "TransformMatrix = 0 1 0 0 0 1 1 0 0\nElementSpacing = 2 3 4\nOffset = 5 6 "
        "7\nAnatomicalOrientation = RAI");
    const auto expected = affine({0, -2, 0, 0, 0, 3, -4, 0, 0}, {-5, -6, 7});
    EXPECT_TRUE(placedAt(*open("a.mha", header + metaData()), expected));
    const auto typed =
        open("a", savedOnWindows(replaced(header, "Offset = ", "position=")) + metaData());
    EXPECT_TRUE(placedAt(*typed, expected));
    EXPECT_EQ(realValues(*typed), ramp(24));
    EXPECT_TRUE(placedAt(*open("a.mha", metaHeader("ElementSize = 2 3 4") + metaData()),
                         axisAligned({-2, -3, 4})));
}

TEST_F(MetaImage, ReadsEveryKindOfStorage) {
    write("end.raw", "junk" + metaData());
    write("s 1.raw", metaData(12));
    write("s 2.raw", metaData(12, 12));
    std::string text;
    for (int i = 0; i < 24; ++i) text += fmt::format("{} ", i);
    for (const auto& file :
         {metaHeader("CompressedData = True\nCompressedDataSize = 9") +
              deflated(metaData(), Deflate::Zlib),
          metaHeader("ElementByteOrderMSB = TRUE") +
              storedRamp(VoxelType::I16, 24, std::endian::big),
          metaHeader("BinaryData = False") + text, metaHeader("HeaderSize = -1", "end.raw"),
          metaHeader("HeaderSize = 4", "end.raw"), metaHeader("", "s %d.raw 1 2 1"),
          metaHeader("", "s %d.raw"), metaHeader("", "LIST 2D\ns 1.raw\ns 2.raw")})
        EXPECT_EQ(realValues(*open("a.mhd", file)), ramp(24)) << file;
}

TEST_F(MetaImage, HasChannelsAndFrames) {
    const auto header = replaced(metaHeader("ElementNumberOfChannels = 2\nModality = MET_MOD_CT"),
                                 "3\nDimSize = 4 3 2", "4\nDimSize = 4 3 2 2");
    const auto source = open("a.mha", header + metaData(96));
    EXPECT_EQ(source->info().content, Content::Ct);
    EXPECT_EQ(realValues(*source, 1, 1), ramp(24, 49, 2));
}

TEST_F(MetaImage, RefusesDamagedFiles) {
    expectTruncationsRefused("a.mha", metaHeader("") + metaData());
    expectTruncationsRefused(
        "a.mha", metaHeader("CompressedData = True") + deflated(metaData(), Deflate::Zlib));
    EXPECT_THAT(reading("a.mhd", metaHeader("", "gone.raw")), failsWith("gone.raw is missing"));
    EXPECT_THAT(reading("a.mha", metaHeader("ElementSpacing = 0,5 0,5 2,0") + metaData()),
                failsWith("ElementSpacing"));
    EXPECT_THAT(reading("a.mha", metaHeader("ElementType = MET_SHROT")),
                failsWith("\"MET_SHORT\"?"));
}

}  // namespace
}  // namespace lucivox::test
