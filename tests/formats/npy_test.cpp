#include "format_test.hpp"

namespace lucivox::test {
namespace {

using Npy = FormatTest;

std::string npyFile(const std::string& shape, const std::string& data,
                    const std::string& type = "'|u1'", const std::string& fortran = "False") {
    const auto header =
        fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n", type, fortran, shape);
    return std::string{"\x93NUMPY\1\0", 8} +
           storedRamp(VoxelType::U16, 1, std::endian::little, static_cast<int>(header.size())) +
           header + data;
}

TEST_F(Npy, TheFastestAxisIsX) {
    const auto data = storedRamp(VoxelType::F64, 24, std::endian::big);
    for (const auto& file :
         {npyFile("(2, 3, 4)", data, "'>f8'"), npyFile("(4L, 3L, 2L)", data, "'>f8'", "True"),
          npyFile("(1, 2, 3, 4, 1)", data, "'>f8'")}) {
        const auto source = open("array", file);
        EXPECT_EQ(source->info().size, Index3(4, 3, 2));
        EXPECT_EQ(realValues(*source), ramp(24));
    }
}

TEST_F(Npy, AShortLastAxisIsChannelsAndALeadingOneFrames) {
    const auto data = storedRamp(VoxelType::U8, 240);
    const auto colors = open("a.npy", npyFile("(2, 3, 4, 3)", data));
    EXPECT_EQ(realValues(*colors, 1), ramp(24, 1, 3));
    EXPECT_THAT(colors->info().notes, Contains(HasSubstr("3 channel")));
    EXPECT_EQ(realValues(*open("a.npy", npyFile("(3, 2, 2, 6)", data)), 0, 2), ramp(24, 48));
    EXPECT_EQ(realValues(*open("a.npy", npyFile("(2, 3, 2, 2, 6)", data)), 2, 1), ramp(24, 120));
    EXPECT_EQ(realValues(
                  *open("a.npy", npyFile("(2, 3, 4)", storedRamp(VoxelType::F32, 48), "'<c8'")), 1),
              ramp(24, 1, 2));
}

TEST_F(Npy, RefusesWhatIsNoVolume) {
    const auto data = storedRamp(VoxelType::U8, 24);
    expectTruncationsRefused("a.npy", npyFile("(2, 3, 4)", data));
    EXPECT_THAT(reading("a.npy", npyFile("(24,)", data)), failsWith("1 dimensions"));
    EXPECT_THAT(reading("a.npy", npyFile("(2, 3, 4)", data, "'|O'")), failsWith("dtype \"O\""));
    EXPECT_THAT(reading("a.npy", npyFile("(2, 3, 1)", data, "'<U1'")), failsWith("not a number"));
    EXPECT_THAT(reading("a.npy", npyFile("(2, 3, 4)", data, "[('a', '|u1')]")),
                failsWith("records"));
}

}  // namespace
}  // namespace lucivox::test
