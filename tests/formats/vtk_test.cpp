#include "format_test.hpp"

namespace lucivox::test {
namespace {

using Vtk = FormatTest;

std::string base64(const std::string& bytes) {
    constexpr std::string_view alphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto pair = static_cast<unsigned>(static_cast<uint8_t>(bytes[bit / 8]) << 8 |
                                                static_cast<uint8_t>(bytes[bit / 8 + 1]));
        text += alphabet[(pair >> (10 - bit % 8)) % 64];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string asciiRamp(int count, int first = 0) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("{}\n", first + i);
    return text;
}

std::string vtiPiece(const std::string& extent, const std::string& format,
                     const std::string& text) {
    return fmt::format(
        R"(<Piece Extent="{}"><PointData><DataArray type="Int16" Name="v" format="{}" offset="0">
{}</DataArray></PointData></Piece>)",
        extent, format, text);
}

std::string vtiFile(const std::string& pieces, const std::string& attributes = "",
                    const std::string& appended = "") {
    return fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="ImageData" {}>
<ImageData WholeExtent="1 4 0 2 0 1" Origin="5 6 7" Spacing="2 3 4" Direction="0 -1 0 1 0 0 0 0 1">
{}</ImageData>{}</VTKFile>)",
                       attributes, pieces, appended);
}

constexpr const char* vtiExtent = "1 4 0 2 0 1";

std::string vtkCounts(std::initializer_list<uint32_t> counts) {
    return BinaryHeader{std::string(4 * counts.size(), '\0')}.set(0, counts).bytes;
}

TEST_F(Vtk, EveryXmlEncodingGivesTheSameVoxels) {
    const auto data = storedRamp(VoxelType::I16, 24);
    const auto one = deflated(data.substr(0, 32), Deflate::Zlib),
               two = deflated(data.substr(32), Deflate::Zlib);
    const auto blocks = vtkCounts(
        {2, 32, 16, static_cast<uint32_t>(one.size()), static_cast<uint32_t>(two.size())});
    const auto literalLz4 = "\xf0\x21" + data;
    const auto packed = one + two;
    const std::string zlib = R"(compressor="vtkZLibDataCompressor")";
    const auto within = [](const std::string& text) { return vtiPiece(vtiExtent, "binary", text); };
    const auto appended = [](const std::string& attributes, const std::string& encoding,
                             const std::string& bytes) {
        return vtiFile(
            vtiPiece(vtiExtent, "appended", ""), attributes,
            "<AppendedData encoding=\"" + encoding + "\">\n _" + bytes + "</AppendedData>");
    };
    for (const auto& file : {savedOnWindows(vtiFile(vtiPiece(vtiExtent, "ascii", asciiRamp(24)))),
                             vtiFile(within(base64(vtkCounts({48}) + data))),
                             vtiFile(within(base64(vtkCounts({48})) + "\n" + base64(data))),
                             vtiFile(within(base64(blocks) + base64(packed)), zlib),
                             appended(zlib, "raw", blocks + packed),
                             appended(zlib, "base64", base64(blocks) + base64(packed)),
                             appended(R"(compressor="vtkLZ4DataCompressor")", "raw",
                                      vtkCounts({1, 48, 0, 50}) + literalLz4),
                             appended(R"(byte_order="BigEndian" header_type="UInt64")", "raw",
                                      storedRamp(VoxelType::U64, 1, std::endian::big, 48) +
                                          storedRamp(VoxelType::I16, 24, std::endian::big))}) {
        const auto source = open("a.vti", file);
        EXPECT_TRUE(placedAt(*source, affine({0, 2, 0, -3, 0, 0, 0, 0, 4}, {5, 8, 7})));
        EXPECT_EQ(realValues(*source), ramp(24)) << file;
        EXPECT_EQ(realValues(*source, {{0, 0, 1}, {4, 2, 1}}), ramp(8, 12)) << file;
    }
}

TEST_F(Vtk, PiecesAreJoinedWithinAFileAndAcrossFiles) {
    const auto low = vtiPiece("1 4 0 2 0 0", "ascii", asciiRamp(12)),
               high = vtiPiece("1 4 0 2 1 1", "ascii", asciiRamp(12, 12));
    EXPECT_EQ(realValues(*open("a.vti", vtiFile(high + low))), ramp(24));
    EXPECT_THAT(reading("low.vti", vtiFile(low)), failsWith("pieces hold 12 voxels"));
    write("high.vti", vtiFile(high));
    const auto index = vtiFile(
        R"(<PPointData><PDataArray type="Int16" Name="v"/></PPointData><Piece Source="low.vti"/><Piece Source="high.vti"/>)");
    EXPECT_EQ(realValues(*open("a.pvti", replaced(index, "ImageData", "PImageData"))), ramp(24));
}

std::string legacyFile(const std::string& encoding, const std::string& arrays) {
    return "# vtk DataFile Version 3.0\n\n" + encoding +
           "\nDATASET STRUCTURED_POINTS\nDIMENSIONS 4 3 2\nspacing 2 3 4\nORIGIN 5 6 7\n" + arrays;
}

TEST_F(Vtk, LegacyScalarsAreOpenedAndTheOtherArraysOffered) {
    for (const bool binary : {false, true}) {
        const auto values = [&](int count) {
            return binary ? storedRamp(VoxelType::F32, count, std::endian::big) + "\n"
                          : asciiRamp(count);
        };
        auto file = legacyFile(binary ? "BINARY" : "ASCII",
                               "CELL_DATA 6\nFIELD f 1\ncell%20size 1 6 float\n" + values(6) +
                                   "POINT_DATA 24\nVECTORS flow float\n" + values(72) +
                                   "METADATA\nCOMPONENT_NAMES\nu\n\n\nINFORMATION 0\n\nSCALARS "
                                   "heat float 1\nLOOKUP_TABLE default\n" +
                                   values(24));
        if (!binary) file = savedOnWindows(file);
        const auto source = open("a.vtk", file);
        EXPECT_THAT(source->info().datasets, testing::ElementsAre("cell size", "flow", "heat"));
        EXPECT_TRUE(placedAt(*source, axisAligned({2, 3, 4}, {5, 6, 7})));
        EXPECT_EQ(realValues(*source), ramp(24));
        EXPECT_EQ(realValues(*open("a.vtk", file, {.dataset = "flow"}), 2), ramp(24, 2, 3));
        EXPECT_TRUE(placedAt(*open("a.vtk", file, {.dataset = "cell size"}),
                             axisAligned({2, 3, 4}, {6, 7.5, 9})));
    }
}

TEST_F(Vtk, LegacyColoursInTextBecomeBytes) {
    const auto source =
        open("a.vtk", legacyFile("ASCII", "CELL_DATA 6\nCOLOR_SCALARS c 1\n0 0.2 0.4 0.6 0.8 1"));
    EXPECT_EQ(realValues(*source), ramp(6, 0, 51));
}

TEST_F(Vtk, RefusesDamagedFilesAndMeshes) {
    const auto data = storedRamp(VoxelType::I16, 24);
    expectTruncationsRefused("a.vtk",
                             legacyFile("BINARY", "POINT_DATA 24\nSCALARS s short\n" + data));
    expectTruncationsRefused(
        "a.vti", vtiFile(vtiPiece(vtiExtent, "binary", base64(vtkCounts({48}) + data))));
    EXPECT_THAT(reading("a.vti",
                        vtiFile(vtiPiece(vtiExtent, "binary", base64(vtkCounts({1U << 30, 32, 0}))),
                                R"(compressor="vtkZLibDataCompressor")")),
                failsWith("truncated"));
    EXPECT_THAT(reading("a.vti", vtiFile(vtiPiece(vtiExtent, "binary",
                                                  base64(vtkCounts({48})) + std::string(64, '!')))),
                failsWith("base64"));
    EXPECT_THAT(reading("a.vtk", legacyFile("ASCII", "POINT_DATA 2\nSCALARS s int\n1 2")),
                failsWith("grid has 4x3x2"));
    EXPECT_THAT(
        reading("a.vtk", replaced(legacyFile("ASCII", ""), "STRUCTURED_POINTS", "POLYDATA")),
        failsWith("POLYDATA"));
    EXPECT_THAT(reading("a.vtp", "<VTKFile type=\"PolyData\"/>"), failsWith("PolyData"));
}

}  // namespace
}  // namespace lucivox::test
