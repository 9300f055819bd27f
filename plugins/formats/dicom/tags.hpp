#pragma once

#include <cstdint>

namespace lucivox::dicom {

/// Group and element number. These are the only attributes that the reader looks at; none of them
/// describes the patient, and only the name of a segment is free text.
enum class Tag : uint32_t {
    StorageClass = 0x0002'0002,
    TransferSyntax = 0x0002'0010,
    CharacterSet = 0x0008'0005,
    ImageType = 0x0008'0008,
    SopClass = 0x0008'0016,
    SopInstance = 0x0008'0018,
    AcquisitionTime = 0x0008'0032,
    Modality = 0x0008'0060,
    SliceThickness = 0x0018'0050,
    RepetitionTime = 0x0018'0080,
    EchoNumber = 0x0018'0086,
    SpacingBetweenSlices = 0x0018'0088,
    TriggerTime = 0x0018'1060,
    FrameTime = 0x0018'1063,
    ImagerPixelSpacing = 0x0018'1164,
    ImagesInMosaic = 0x0019'100a,  ///< Siemens
    Series = 0x0020'000e,
    SeriesNumber = 0x0020'0011,
    AcquisitionNumber = 0x0020'0012,
    InstanceNumber = 0x0020'0013,
    Position = 0x0020'0032,
    Orientation = 0x0020'0037,
    TemporalPosition = 0x0020'0100,
    TemporalResolution = 0x0020'0110,
    FrameContent = 0x0020'9111,
    PlanePosition = 0x0020'9113,
    PlaneOrientation = 0x0020'9116,
    TemporalIndex = 0x0020'9128,
    SamplesPerPixel = 0x0028'0002,
    Photometric = 0x0028'0004,
    PlanarConfiguration = 0x0028'0006,
    NumberOfFrames = 0x0028'0008,
    Rows = 0x0028'0010,
    Columns = 0x0028'0011,
    PixelSpacing = 0x0028'0030,
    BitsAllocated = 0x0028'0100,
    BitsStored = 0x0028'0101,
    HighBit = 0x0028'0102,
    PixelRepresentation = 0x0028'0103,
    RescaleIntercept = 0x0028'1052,
    RescaleSlope = 0x0028'1053,
    RescaleType = 0x0028'1054,
    RedDescriptor = 0x0028'1101,  ///< green and blue follow
    RedTable = 0x0028'1201,       ///< likewise
    ModalityLut = 0x0028'3000,
    LutDescriptor = 0x0028'3002,
    LutData = 0x0028'3006,
    PixelMeasures = 0x0028'9110,
    ValueTransformation = 0x0028'9145,
    CsaImageHeader = 0x0029'1010,  ///< Siemens
    DetectorInformation = 0x0054'0022,
    Units = 0x0054'1001,
    SegmentationType = 0x0062'0001,
    Segments = 0x0062'0002,
    SegmentNumber = 0x0062'0004,
    SegmentLabel = 0x0062'0005,
    SegmentIdentification = 0x0062'000a,
    ReferencedSegment = 0x0062'000b,
    SegmentColor = 0x0062'000d,
    DoseUnits = 0x3004'0002,
    GridFrameOffsets = 0x3004'000c,
    DoseGridScaling = 0x3004'000e,
    SharedGroups = 0x5200'9229,
    PerFrameGroups = 0x5200'9230,
    FloatPixels = 0x7fe0'0008,
    DoublePixels = 0x7fe0'0009,
    Pixels = 0x7fe0'0010,
    Item = 0xfffe'e000,
    ItemEnd = 0xfffe'e00d,
    SequenceEnd = 0xfffe'e0dd,
};

}  // namespace lucivox::dicom
