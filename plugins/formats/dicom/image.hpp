#pragma once

#include <array>
#include <filesystem>
#include <glm/ext/matrix_double2x3.hpp>
#include <glm/ext/vector_double2.hpp>

#include <lucivox/volume/volume_info.hpp>

#include "pixel_data.hpp"

namespace lucivox::dicom {

/// What orders the planes at one position, weightiest first.
enum OrderKey { Echo, TimeIndex, TriggerMilliseconds, Acquisition, Instance, OrderKeyCount };

struct Image;

/// One picture in the patient: a frame, or a tile of a mosaic. Lengths are in LPS millimetres.
struct Plane {
    const Image* image = nullptr;
    int frame = 0;
    Index2 corner{0};  ///< within the frame

    std::optional<glm::dvec3> position;
    std::optional<glm::dmat2x3> directions;  ///< along a row, and down a column
    std::optional<glm::dvec2> spacing;       ///< likewise
    std::optional<double> pitch;             ///< the nominal distance to the next slice

    double slope = 1, intercept = 0;
    std::array<double, OrderKeyCount> order{};
    int segment = 0;  ///< the label of a binary mask
};

/// What one file holds. The identifiers are for grouping, and are never shown.
struct Image {
    std::filesystem::path path;
    std::string fault;  ///< why it cannot be read; the rest is then filled only in part
    std::string series, sopClass, sopInstance;

    std::string modality, valueUnit;
    int64_t seriesNumber = 0;
    Content content = Content::Unknown;
    std::vector<LabelInfo> segments;
    std::optional<double> frameSeconds, secondOfDay, repetitionSeconds;
    bool standsAlone = false;  ///< a volume in itself, whatever else is in its series
    bool framesAreTime = false;
    bool pitchAssumed = false;  ///< its planes' positions rest on a guessed distance

    PixelData pixels;
    Index2 planeSize{0};
    std::vector<Plane> planes;  ///< empty for a report, a plan or a directory
};

inline constexpr std::string_view directoryClass = "1.2.840.10008.1.3.10";

/// Reads a file's attributes, or sets `fault`. Nothing where it does not even start like DICOM.
[[nodiscard]] std::unique_ptr<Image> readImage(const std::filesystem::path& path);

}  // namespace lucivox::dicom
