#include "format_test.hpp"

namespace lucivox::test {
namespace {

using Raw = FormatTest;

TEST_F(Raw, TheNameGivesTheLayout) {
    const auto data = storedRamp(VoxelType::U16, 24);
    for (const auto* name :
         {"skull_4x3x2_uint16.raw", "Big Tree4X3X2-1x1x2.USHORT.RAW", "u16_4x3x2.bin"})
        EXPECT_EQ(realValues(*open(name, data)), ramp(24)) << name;
    EXPECT_EQ(realValues(*open("a_4x3x2_uint16.raw.gz", deflated(data))), ramp(24));
    EXPECT_EQ(realValues(*open("a_4x3x2_float32_be.raw",
                               storedRamp(VoxelType::F32, 24, std::endian::big))),
              ramp(24));
    EXPECT_EQ(open("a_4x3x4.raw", data)->info().type, VoxelType::U8);
}

TEST_F(Raw, TheOptionOverridesTheNameAndTheContent) {
    const auto source =
        open("a_9x9x9_uint8.nrrd", "NRRD0004" + storedRamp(VoxelType::I16, 96, std::endian::big),
             {.raw = "4x3x2, Int16,big,skip=8,channels=2,frames=2"});
    EXPECT_EQ(realValues(*source, 1, 1), ramp(24, 49, 2));
}

TEST_F(Raw, ALayoutThatDoesNotFitIsRefusedWithAHint) {
    const auto data = storedRamp(VoxelType::U8, 24);
    EXPECT_THAT(reading("a_4x3x2_uint16.raw", data),
                failsWith("has 24 bytes", "need 48", "is it uint8?"));
    EXPECT_THAT(reading("a_4x3x2_uint8.raw", data + "?"), failsWith("skip=N"));
    EXPECT_THAT(reading("a_4x3x1.raw", data), failsWith("its type must be given"));
    EXPECT_THAT(reading("a.raw", data), failsWith("--raw"));
    EXPECT_THAT(reading("a.raw", data, {.raw = "4x3x2,uint9"}), failsWith("\"uint9\""));
    write("a.mhd", "");
    EXPECT_THAT(reading("a.raw", data), failsWith("a.mhd instead"));
}

}  // namespace
}  // namespace lucivox::test
