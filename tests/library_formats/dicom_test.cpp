#include <glm/geometric.hpp>

#include <lucivox/core/files.hpp>

#include "dicom_writer.hpp"
#include "formats/format_test.hpp"
#include "support/command.hpp"

namespace lucivox::test {
namespace {

constexpr uint32_t positionTag = 0x0020'0032, pixelsTag = 0x7fe0'0010;

class Dicom : public FormatTest {
protected:
    std::unique_ptr<VolumeSource> series(const std::vector<DicomWriter>& slices,
                                         const OpenOptions& options = {}) {
        // The names run against the order given.
        for (size_t i = 0; i < slices.size(); ++i)
            write(fmt::format("{}.dcm", 9 - i), slices[i].file());
        return openVolume(folder.path(), options);
    }

    static DicomWriter slice(double z, int first) { return DicomWriter::slice(z, first); }
    static glm::dmat4 axial(double gap) { return axisAligned({-0.25, -0.5, gap}, {-10, -20, 0}); }
};

TEST_F(Dicom, SlicesAreSortedAndSpacedByPositionNotByNameOrThickness) {
    write("notes.txt", "seen");
    const auto source = series({slice(2, 12), slice(0, 0), slice(4, 24)});
    EXPECT_EQ(realValues(*source), ramp(36));
    EXPECT_TRUE(placedAt(*source, axial(2)));
    EXPECT_EQ(source->info().content, Content::Ct);
    EXPECT_EQ(source->info().valueUnit, "HU");
    EXPECT_THAT(realValues(*source, {{1, 2, 1}, {2, 1, 2}}), testing::ElementsAre(21, 22, 33, 34));
    EXPECT_EQ(realValues(*openVolume(folder / "7.dcm")), ramp(36));
}

TEST_F(Dicom, GantryTiltStaysAShear) {
    const auto tilted = [](double z, int first) {
        return slice(z, first).set(0x0020'0037, "DS", R"(1\0\0\0\0.8\-0.6)");
    };
    EXPECT_TRUE(placedAt(*series({tilted(0, 0), tilted(2, 12)}),
                         affine({-0.25, 0, 0, 0, -0.4, -0.3, 0, 0, 2}, {-10, -20, 0})));
}

TEST_F(Dicom, AMissingSliceLeavesTheOthersInPlaceAndIsNamed) {
    const auto source = series({slice(0, 0), slice(2, 12), slice(6, 36), slice(8, 48)});
    EXPECT_TRUE(placedAt(*source, axial(2)));
    EXPECT_EQ(realValues(*source), ramp(60));
    EXPECT_THAT(source->info().notes, Contains(HasSubstr("between slices 2 and 3 is 4 mm")));
}

TEST_F(Dicom, GapsThatAreNoMultiplesOfEachOtherGetAFinerGrid) {
    const auto source = series({slice(0, 0), slice(2, 24), slice(5, 60)});
    EXPECT_TRUE(placedAt(*source, axial(1)));
    EXPECT_EQ(realValues(*source), ramp(72));
}

TEST_F(Dicom, ASliceToOneSideIsMovedIntoPlace) {
    const auto source =
        series({slice(0, 0), slice(1, 12).set(positionTag, "DS", R"(10.25\20\1)"), slice(2, 24)});
    EXPECT_THAT(realValues(*source, {{1, 0, 1}, {3, 1, 1}}), testing::ElementsAre(12, 13, 14));
}

TEST_F(Dicom, EachSliceKeepsItsOwnSlopeAndIntercept) {
    const auto source = series(
        {slice(0, 0).set(0x0028'1052, "DS", "-1000"), slice(1, 12).set(0x0028'1053, "DS", "0,5")});
    EXPECT_EQ(realValues(*source, {{0, 0, 0}, {4, 3, 1}}), ramp(12, -1000));
    EXPECT_EQ(realValues(*source, {{0, 0, 1}, {4, 3, 1}}), ramp(12, 6, 0.5));
}

TEST_F(Dicom, UnusedBitsAreClearedAndTheSignIsExtended) {
    const auto twelveBits = slice(0, 0x5ffa).word(0x0028'0101, 12).word(0x0028'0102, 11);
    EXPECT_EQ(realValues(*open("a.dcm", DicomWriter{twelveBits}.word(0x0028'0103, 1).file())),
              ramp(12, -6));
}

TEST_F(Dicom, ANegativeKeepsItsValuesAndIsMarked) {
    const auto source = open("a.dcm", slice(0, 0).set(0x0028'0004, "CS", "MONOCHROME1").file());
    EXPECT_EQ(realValues(*source), ramp(12));
    EXPECT_TRUE(source->info().lowIsBright);
}

TEST_F(Dicom, SlicesAtOnePositionAreTimeStepsAndAnUnfinishedStepIsLeftOut) {
    const auto at = [](double z, int step) {
        return slice(z, 100 * step + 12 * static_cast<int>(z))
            .set(0x0020'0100, "IS", std::to_string(step))
            .set(0x0020'0110, "DS", "1500");
    };
    const auto source = series({at(0, 2), at(0, 0), at(1, 2), at(0, 1), at(1, 1)});
    ASSERT_EQ(source->info().frames, 2);
    EXPECT_EQ(realValues(*source, 0, 0), ramp(24, 100));
    EXPECT_EQ(realValues(*source, 0, 1), ramp(24, 200));
    EXPECT_EQ(source->info().frameSeconds, 1.5);
}

TEST_F(Dicom, TheLargestSeriesOpensFromNestedFoldersAndAnotherCanBeChosen) {
    create_directories(folder / "a" / "b");
    writeFile(folder / "a/b/1", slice(0, 0).dataSet(false));
    writeFile(folder / "a/b/2", slice(1, 12).dataSet(false));
    writeFile(folder / "a/copy", slice(1, 12).file());
    const auto scout = slice(0, 50).set(0x0020'000e, "UI", "1.9").set(0x0020'0011, "IS", "1");
    const auto source = series({scout});
    EXPECT_THAT(source->info().datasets, testing::ElementsAre("1-CT", "3-CT"));
    EXPECT_EQ(source->info().frames, 1);
    EXPECT_EQ(realValues(*source), ramp(24));
    EXPECT_EQ(realValues(*series({}, {.dataset = "1"})), ramp(12, 50));
}

TEST_F(Dicom, EnhancedFramesArePlacedByTheirFunctionalGroups) {
    const auto frameAt = [](const char* place) {
        return DicomWriter{}.sequence(0x0020'9113, {DicomWriter{}.set(positionTag, "DS", place)});
    };
    const auto source =
        open("a.dcm", slice(99, 0)
                          .set(0x0028'0008, "IS", "2")
                          .sequence(0x5200'9230, {frameAt(R"(10\20\3)"), frameAt(R"(10\20\0)")})
                          .set(pixelsTag, "OW", storedRamp(VoxelType::U16, 24))
                          .file());
    EXPECT_TRUE(placedAt(*source, axial(3)));
    EXPECT_EQ(realValues(*source, {{0, 0, 0}, {4, 3, 1}}), ramp(12, 12));
}

TEST_F(Dicom, ASegmentationIsOneLabelMapWithItsNamesAndColours) {
    const auto maskOf = [](uint16_t segment) {
        return DicomWriter{}
            .sequence(0x0020'9113, {DicomWriter{}.set(positionTag, "DS", R"(10\20\0)")})
            .sequence(0x0062'000a, {DicomWriter{}.word(0x0062'000b, segment)});
    };
    const auto named = [](uint16_t segment, const char* name) {
        return DicomWriter{}.word(0x0062'0004, segment).set(0x0062'0005, "LO", name);
    };
    const std::string redInLab = "\x4b\x88\xe7\xd0\xf7\xc3";
    // Frames of twelve bits follow each other with no padding: pixels 0 to 2, then 2 and 11.
    const std::string masks{"\x07\x40\x80\0", 4};
    const auto source = open(
        "a.dcm",
        slice(0, 0)
            .set(0x0008'0005, "CS", "ISO_IR 100")
            .set(0x0008'0060, "CS", "SEG")
            .set(0x0062'0001, "CS", "BINARY")
            .set(0x0028'0008, "IS", "2")
            .word(0x0028'0100, 1)
            .word(0x0028'0101, 1)
            .word(0x0028'0102, 0)
            .sequence(0x0062'0002,
                      {named(1, "Liver"), named(2, "L\xe4sion").set(0x0062'000d, "US", redInLab)})
            .sequence(0x5200'9230, {maskOf(1), maskOf(2)})
            .set(pixelsTag, "OB", masks)
            .file());
    EXPECT_EQ(source->info().content, Content::Labels);
    EXPECT_THAT(realValues(*source), testing::ElementsAre(1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2));
    const std::vector<LabelInfo>& labels = source->info().channelInfo.at(0).labels;
    EXPECT_EQ(labels.at(0).name, "Liver");
    EXPECT_EQ(labels.at(1).name, "Läsion");
    EXPECT_LT(distance(labels.at(1).color.value(), {1, 0, 0}), .01);
}

TEST_F(Dicom, ADoseGridIsInGrayAtItsOffsets) {
    const auto source = open("a.dcm", slice(0, 0)
                                          .set(0x0008'0060, "CS", "RTDOSE")
                                          .set(0x0028'0008, "IS", "2")
                                          .set(0x3004'0002, "CS", "GY")
                                          .set(0x3004'000c, "DS", "0\\5")
                                          .set(0x3004'000e, "DS", "0.25")
                                          .set(pixelsTag, "OW", storedRamp(VoxelType::U16, 24))
                                          .file());
    EXPECT_TRUE(placedAt(*source, axial(5)));
    EXPECT_EQ(realValues(*source), ramp(24, 0, 0.25));
    EXPECT_EQ(source->info().valueUnit, "Gy");
}

TEST_F(Dicom, AMosaicIsCutIntoSlicesAroundItsCentre) {
    const auto source = open("a.dcm", slice(0, 0)
                                          .set(0x0008'0008, "CS", "ORIGINAL\\MOSAIC")
                                          .word(0x0019'100a, 3)
                                          .word(0x0028'0010, 2)
                                          .file());
    EXPECT_THAT(realValues(*source), testing::ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_TRUE(placedAt(*source, axisAligned({-0.25, -0.5, 7}, {-10.25, -20.25, 0})));
}

TEST_F(Dicom, ColourIsThreeChannelsHoweverItIsLaidOut) {
    auto colour = slice(0, 0).word(0x0028'0002, 3).set(0x0028'0004, "CS", "RGB");
    colour.set(pixelsTag, "OW", storedRamp(VoxelType::U16, 36));
    EXPECT_EQ(realValues(*open("a.dcm", colour.file()), 1), ramp(12, 1, 3));
    EXPECT_EQ(realValues(*open("a.dcm", colour.word(0x0028'0006, 1).file()), 1), ramp(12, 12));
}

TEST_F(Dicom, CompressedFilesGiveTheSameValuesAndDamagedOnesNeverCrash) {
    const auto plain = slice(0, 0)
                           .word(0x0028'0010, 64)
                           .word(0x0028'0011, 64)
                           .set(pixelsTag, "OW", storedRamp(VoxelType::U16, 4096));
    EXPECT_EQ(realValues(*open("a.dcm", plain.file("1.2.840.10008.1.2.1.99"))), ramp(4096));
    for (const std::string ending : {"5", "4.70", "4.80", "4.90"}) {
        SCOPED_TRACE(ending);
        const auto bytes = recompressed(plain.file(), "1.2.840.10008.1.2." + ending);
        EXPECT_EQ(realValues(*open("a.dcm", bytes)), ramp(4096));
        const std::string rows{"\x28\0\x10\0US\2\0", 8};
        EXPECT_THAT(reading("a.dcm", replaced(bytes, rows + '\x40', rows + '\x70')),
                    failsWith("a.dcm"));
    }
}

TEST_F(Dicom, ADamagedFileIsRefusedByName) {
    expectTruncationsRefused("a.dcm", slice(0, 0).file());
    EXPECT_THAT(reading("a.dcm", slice(0, 0).word(0x0028'0010, 65535).file()),
                failsWith("truncated"));
    EXPECT_THAT(reading("a.dcm", slice(0, 0).set(0x0020'0037, "DS", R"(1\0\0\1\0\0)").file()),
                failsWith("singular"));
    write("a.dcm", slice(5, 99).file().substr(0, 400));
    EXPECT_THAT([&] { series({slice(0, 0), slice(1, 12)}); }, failsWith("a.dcm", "truncated"));
}

TEST_F(Dicom, NoIdentifierReachesAnyOutput) {
    series({slice(0, 0), slice(1, 12), slice(0, 50).set(0x0020'000e, "UI", "1.9")});
    for (const char* const flag : {"--json", "--voxel=0,0,0", "--dataset=none"}) {
        const auto result = runLucivox({"info", ".", flag}, folder.path());
        EXPECT_THAT(result.output + result.errors, HasSubstr("3-CT"));
        EXPECT_THAT(result.output + result.errors,
                    Not(testing::ContainsRegex("Quixote|Alonso|16051615|987654")));
    }
}

}  // namespace
}  // namespace lucivox::test
