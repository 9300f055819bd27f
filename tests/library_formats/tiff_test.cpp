#include <png.h>
#include <tiffio.h>

#include <lucivox/core/files.hpp>
#include <lucivox/core/handle.hpp>

#include "formats/format_test.hpp"

namespace lucivox::test {
namespace {

/// Pages of 4 x 3 pixels that count up from `first`.
struct TiffPages {
    int count = 2, first = 0;
    std::string description;
    int compression = COMPRESSION_NONE;
    const char* mode = "w";
    bool tiled = false;
    int orientation = ORIENTATION_TOPLEFT;
};

class Tiff : public FormatTest {
protected:
    static std::string bytesOf(const TiffPages& pages) {
        const TemporaryFolder scratch;
        TIFF* const tiff = TIFFOpen((scratch / "a").c_str(), pages.mode);
        for (int page = 0; page < pages.count; ++page) {
            for (const auto& [tag, value] : {std::pair{TIFFTAG_IMAGEWIDTH, 4},
                                             {TIFFTAG_IMAGELENGTH, 3},
                                             {TIFFTAG_BITSPERSAMPLE, 16},
                                             {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                                             {TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE},
                                             {TIFFTAG_ORIENTATION, pages.orientation},
                                             {TIFFTAG_COMPRESSION, pages.compression}})
                TIFFSetField(tiff, tag, value);
            for (const int tag : {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION})
                TIFFSetField(tiff, tag, 10.0);
            if (page == 0) TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, pages.description.c_str());
            std::array<uint16_t, 256> pixels{};
            for (int i = 0; i < 12; ++i)
                pixels.at(pages.tiled ? i / 4 * 16 + i % 4 : i) = pages.first + 12 * page + i;
            if (pages.tiled) {
                for (const int tag : {TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH})
                    TIFFSetField(tiff, tag, 16);
                TIFFWriteEncodedTile(tiff, 0, pixels.data(), sizeof pixels);
            } else {
                TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 2);
                TIFFWriteEncodedStrip(tiff, 0, pixels.data(), 16);
                TIFFWriteEncodedStrip(tiff, 1, &pixels[8], 8);
            }
            TIFFWriteDirectory(tiff);
        }
        TIFFClose(tiff);
        return readFile(scratch / "a");
    }

    static std::string pngOf(int first) {
        png_image image{
            .version = PNG_IMAGE_VERSION, .width = 4, .height = 3, .format = PNG_FORMAT_LINEAR_Y};
        const auto pixels = storedRamp(VoxelType::U16, 12, std::endian::native, first);
        std::string file(1000, '\0');
        size_t length = file.size();
        EXPECT_TRUE(
            png_image_write_to_memory(&image, file.data(), &length, 0, pixels.data(), 0, nullptr));
        return file.substr(0, length);
    }

    static std::string omeXml(std::string_view sizes, std::string_view inside) {
        return fmt::format(R"(<OME><Image><Pixels DimensionOrder="XYZCT" SizeX="4" SizeY="3" {}>)"
                           "{}</Pixels></Image></OME>",
                           sizes, inside);
    }
};

TEST_F(Tiff, EveryStorageGivesTheSameVoxelsAndRegions) {
    for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
        for (const char* const mode : {"wl", "wb", "w8"}) {
            for (const bool tiled : {false, true}) {
                const auto source = open(
                    "a.tif", bytesOf({.compression = compression, .mode = mode, .tiled = tiled}));
                EXPECT_EQ(realValues(*source), ramp(24));
                EXPECT_THAT(realValues(*source, {{1, 1, 1}, {2, 2, 1}}),
                            testing::ElementsAre(17, 18, 21, 22));
                EXPECT_EQ(realValues(*source, {{0, 1, 0}, {4, 2, 1}}), ramp(8, 4));
                EXPECT_FALSE(source->info().spacingKnown);
            }
        }
    }
}

TEST_F(Tiff, AnImageJHyperstackKeepsItsVoxelSizeUnitChannelsAndTime) {
    const auto source =
        open("a.tif", bytesOf({8, 0,
                               "ImageJ=1.54\nimages=8\nchannels=2\nslices=2\nframes=2\n"
                               "unit=\\u00B5m\nspacing=0.3\nfinterval=4"}));
    EXPECT_TRUE(placedAt(*source, axisAligned({0.1, 0.1, 0.3})));
    EXPECT_EQ(source->info().lengthUnit, "µm");
    EXPECT_EQ(source->info().frameSeconds, 4);
    EXPECT_THAT(realValues(*source, {{0, 0, 0}, {1, 1, 2}, 1, 1}), testing::ElementsAre(60, 84));
}

TEST_F(Tiff, OmeMetadataGivesMixedUnitsAndChannels) {
    const auto xml =
        omeXml(R"(SizeZ="2" SizeC="2" PhysicalSizeX="0.1" PhysicalSizeY="0.1" )"
               R"(PhysicalSizeZ="300" PhysicalSizeZUnit="nm")",
               R"(<Channel Name="DAPI"/><Channel Name="RFP" Color="-16776961"/><TiffData/>)");
    const auto source = open("a.ome.tif", bytesOf({4, 0, xml}));
    EXPECT_TRUE(placedAt(*source, axisAligned({0.1, 0.1, 0.3})));
    EXPECT_EQ(realValues(*source, 1), ramp(24, 24));
    EXPECT_EQ(source->info().channelInfo.at(1).name, "RFP");
    EXPECT_EQ(source->info().channelInfo.at(1).color, glm::dvec3(1, 0, 0));
}

TEST_F(Tiff, AnOmeSetOpensFromAnyFileAndNamesOneThatIsMissing) {
    const auto xml = omeXml(
        R"(SizeZ="2")", R"(<TiffData IFD="0"><UUID FileName="b.ome.tif"/></TiffData>)"
                        R"(<TiffData FirstZ="1" IFD="0"><UUID FileName="a.ome.tif"/></TiffData>)");
    EXPECT_THAT(reading("a.ome.tif", bytesOf({1, 12, xml})), failsWith("b.ome.tif", "missing"));
    EXPECT_EQ(realValues(*open("b.ome.tif", bytesOf({1, 0, xml}))), ramp(24));
    EXPECT_EQ(realValues(*openVolume(folder.path())), ramp(24));
}

TEST_F(Tiff, RowsStoredFromTheBottomAreNotMirrored) {
    EXPECT_TRUE(placedAt(*open("a.tif", bytesOf({.orientation = ORIENTATION_BOTLEFT})),
                         axisAligned({1, -1, 1}, {0, 2, 0})));
}

TEST_F(Tiff, PngSlicesAreInNaturalOrderAndStraysArePassedOver) {
    for (const int z : {0, 1, 2}) write(fmt::format("cut é {}.png", 9 + z), pngOf(12 * z));
    write("overview.png", pngOf(500));
    write("._cut é 9.png", "resource fork");
    EXPECT_EQ(realValues(*openVolume(folder.path())), ramp(36));
    write("cut é 12.png", pngOf(0).substr(0, 20));
    EXPECT_THAT([&] { (void)openVolume(folder.path()); }, failsWith("cut é 12.png", "truncated"));
}

TEST_F(Tiff, SliceNamesCanCountChannels) {
    for (const int i : {0, 1, 2, 3})
        write(fmt::format("z{}_c{}.tif", i % 2, i / 2), bytesOf({1, 12 * i}));
    EXPECT_EQ(realValues(*openVolume(folder.path()), 1), ramp(24, 24));
}

TEST_F(Tiff, DamagedFilesAreRefused) {
    const auto bytes = bytesOf({});
    for (size_t length = 1; length < bytes.size() * 3 / 4; length += 7)
        EXPECT_THAT(reading("a.tif", bytes.substr(0, length)), failsWith("a.tif")) << length;
    EXPECT_THAT(reading("a.tif", bytesOf({2, 0, "ImageJ=1\nimages=9\nslices=9"})),
                failsWith("2 of its 9"));
    EXPECT_THAT(reading("a.tif", bytesOf({2, 0, omeXml(R"(SizeZ="99999")", "")})),
                failsWith("truncated"));
}

}  // namespace
}  // namespace lucivox::test
