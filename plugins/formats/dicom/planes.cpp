#include "planes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include <lucivox/core/error.hpp>

#include "siemens_header.hpp"

namespace lucivox::dicom {
namespace {

/// Each of these changes only what `data` gives, so that later sources override earlier ones.
void readPosition(const DataSet& data, Plane& plane) {
    if (const auto at = data.numbers(Tag::Position); at.size() == 3)
        plane.position = {at[0], at[1], at[2]};
    else if (!data.text(Tag::Position).empty())
        fail("has an image position that is not three numbers");
}

void readOrientation(const DataSet& data, Plane& plane) {
    if (data.text(Tag::Orientation).empty()) return;
    const auto cosines = data.numbers(Tag::Orientation);
    if (cosines.size() != 6) fail("has an image orientation that is not six numbers");
    const auto row = normalize(glm::dvec3{cosines[0], cosines[1], cosines[2]});
    const auto column = normalize(glm::dvec3{cosines[3], cosines[4], cosines[5]});
    if (!(length(cross(row, column)) > 0.01))
        fail("has a singular image orientation: its rows and columns do not span a plane");
    plane.directions = {row, column};
}

void readMeasures(const DataSet& data, Plane& plane) {
    for (const Tag tag : {Tag::ImagerPixelSpacing, Tag::PixelSpacing})
        if (const auto mm = data.numbers(tag); !mm.empty() && mm.front() > 0 && mm.back() > 0)
            plane.spacing = {mm.back(), mm.front()};  // the distance between rows comes first
    for (const Tag tag : {Tag::SliceThickness, Tag::SpacingBetweenSlices})
        if (const double mm = data.number(tag).value_or(0); mm != 0) plane.pitch = mm;
}

void readRescale(const DataSet& data, Plane& plane) {
    for (const Tag tag : {Tag::RescaleSlope, Tag::DoseGridScaling})
        if (const double slope = data.number(tag).value_or(0); slope != 0) plane.slope = slope;
    plane.intercept = data.number(Tag::RescaleIntercept).value_or(plane.intercept);
}

void readGroups(const DataSet& groups, Plane& plane) {
    readPosition(groups.firstItem(Tag::PlanePosition), plane);
    readOrientation(groups.firstItem(Tag::PlaneOrientation), plane);
    readMeasures(groups.firstItem(Tag::PixelMeasures), plane);
    readRescale(groups.firstItem(Tag::ValueTransformation), plane);
    if (const auto index = groups.firstItem(Tag::FrameContent).integer(Tag::TemporalIndex))
        plane.order[TimeIndex] = *index;
    if (const auto label =
            groups.firstItem(Tag::SegmentIdentification).integer(Tag::ReferencedSegment))
        plane.segment = static_cast<uint16_t>(*label);
}

Plane commonPlane(const DataSet& data, const Image& image) {
    Plane plane{.image = &image};
    for (const auto& source : {data.firstItem(Tag::DetectorInformation), data}) {
        readPosition(source, plane);
        readOrientation(source, plane);
    }
    readMeasures(data, plane);
    if (image.pixels.channels() == 1 && image.pixels.tables.empty()) readRescale(data, plane);
    constexpr std::array orderTags{Tag::EchoNumber, Tag::TemporalPosition, Tag::TriggerTime,
                                   Tag::AcquisitionNumber, Tag::InstanceNumber};
    for (size_t key = 0; key < orderTags.size(); ++key)
        plane.order[key] = data.number(orderTags[key]).value_or(0);
    readGroups(data.firstItem(Tag::SharedGroups), plane);
    return plane;
}

/// For frames that share one position: they follow each other along the normal.
void spreadFrames(const DataSet& data, Image& image) {
    const Plane first = image.planes[0];
    image.standsAlone = true;
    image.framesAreTime = data.find(Tag::FrameTime) != nullptr;
    if (image.framesAreTime || !first.position || !first.directions) return;
    const auto offsets = data.numbers(Tag::GridFrameOffsets);
    if (!offsets.empty() && offsets.size() < image.planes.size())
        fail("has {} dose grid offsets for {} frames", offsets.size(), image.planes.size());
    image.pitchAssumed = offsets.empty() && !first.pitch;
    for (Plane& plane : image.planes) {
        // Offsets that do not start at 0 are coordinates, and the first is the image position's.
        const double distance = offsets.empty() ? plane.frame * first.pitch.value_or(1)
                                                : offsets[plane.frame] - offsets[0];
        *plane.position += distance * normalOf(*first.directions);
    }
}

/// Siemens tiles the slices of a volume into one frame, and gives the position that a slice of the
/// whole frame's size would have.
void splitMosaic(const DataSet& data, Image& image) {
    const Element* header = data.find(Tag::CsaImageHeader);
    const auto field = [&](std::string_view name) {
        return header ? siemensNumbers(header->value, name) : std::vector<double>{};
    };
    const auto listed = field("NumberOfImagesInMosaic");
    const double count = listed.empty() ? data.integer(Tag::ImagesInMosaic).value_or(0) : listed[0];
    Plane tile = image.planes[0];
    if (!(count >= 1 && count <= 4096) || !tile.position || !tile.directions || !tile.spacing)
        fail("is a mosaic, but its count of slices or its geometry has been removed");
    const auto across = static_cast<int64_t>(std::ceil(std::sqrt(count)));
    const Index2 whole = image.planeSize;
    image.planeSize = whole / across;
    if (image.planeSize.x * image.planeSize.y == 0) fail("is a mosaic of more tiles than pixels");

    auto step = normalOf(*tile.directions) * std::abs(tile.pitch.value_or(1));
    if (const auto n = field("SliceNormalVector"); n.size() >= 3)
        step *= dot(step, glm::dvec3{n[0], n[1], n[2]}) < 0 ? -1 : 1;
    *tile.position +=
        *tile.directions * (*tile.spacing * glm::dvec2{whole - image.planeSize} / 2.0);
    image.planes.clear();
    for (int64_t i = 0; i < static_cast<int64_t>(count); ++i, *tile.position += step) {
        tile.corner = Index2{i % across, i / across} * image.planeSize;
        image.planes.push_back(tile);
    }
}

}  // namespace

glm::dvec3 normalOf(const glm::dmat2x3& directions) {
    return normalize(cross(directions[0], directions[1]));
}

void findPlanes(const DataSet& data, Image& image) {
    const Plane common = commonPlane(data, image);
    const auto groups = data.items(Tag::PerFrameGroups);
    const int frames = image.pixels.frames;
    if (!groups.empty() && std::ssize(groups) < frames)
        fail("describes {} of its {} frames", groups.size(), frames);
    image.planeSize = image.pixels.format.size;
    image.planes.assign(frames, common);
    bool placedSingly = false;
    for (int frame = 0; frame < frames; ++frame) {
        Plane& plane = image.planes[frame];
        plane.frame = frame;
        if (groups.empty()) continue;
        const auto own = data.parseItem(Tag::PerFrameGroups, groups[frame]);
        readGroups(own, plane);
        placedSingly |= plane.position.has_value();
        if (data.text(Tag::SegmentationType) != "BINARY") plane.segment = 0;
    }
    if (frames > 1 && !placedSingly) spreadFrames(data, image);
    if (frames == 1 && data.text(Tag::ImageType).find("MOSAIC") != std::string_view::npos)
        splitMosaic(data, image);
}

}  // namespace lucivox::dicom
