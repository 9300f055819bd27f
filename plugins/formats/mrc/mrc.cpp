// MRC2014 (Cheng et al., J. Struct. Biol. 192, 2015), and the CCP4 and IMOD files that it grew
// from.

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/channels.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox {
namespace {

constexpr size_t mrcHeaderBytes = 1024;

/// Fields by their word number in the specification, which counts from 1.
enum class Word {
    Size = 1,
    Mode = 4,
    Start = 5,
    Sampling = 8,
    Cell = 11,
    Angles = 14,
    AxisOrder = 17,
    Least = 20,
    Greatest = 21,
    SpaceGroup = 23,
    ExtendedBytes = 24,
    Version = 28,
    ImodStamp = 39,
    ImodFlags = 40,
    Origin = 50,
    Signature = 53,
    MachineStamp = 54,
};

struct MrcHeader {
    std::string_view bytes;
    std::endian order;

    [[nodiscard]] static size_t offset(Word word) { return 4 * (static_cast<size_t>(word) - 1); }

    template <class T>
    [[nodiscard]] T get(Word word, size_t next = 0) const {
        return loadNumber<T>(bytes, offset(word) + 4 * next, order);
    }
    [[nodiscard]] Index3 integers(Word word) const {
        return {get<int32_t>(word), get<int32_t>(word, 1), get<int32_t>(word, 2)};
    }
    [[nodiscard]] glm::dvec3 reals(Word word) const {
        return {get<float>(word), get<float>(word, 1), get<float>(word, 2)};
    }
    [[nodiscard]] bool plausible() const {
        const auto size = integers(Word::Size);
        return get<uint32_t>(Word::Mode) < 256 && get<uint32_t>(Word::AxisOrder) <= 3 &&
               all(greaterThan(size, Index3{0})) && all(lessThan(size, Index3{maxAxisLength}));
    }
};

/// The machine stamp is missing from old files and wrong in others, so it only breaks a tie.
MrcHeader withByteOrder(std::string_view bytes) {
    requireBytes(bytes.size(), 0, mrcHeaderBytes);
    const MrcHeader little{bytes, std::endian::little}, big{bytes, std::endian::big};
    if (little.plausible() != big.plausible()) return little.plausible() ? little : big;
    return bytes[MrcHeader::offset(Word::MachineStamp)] == 0x11 ? big : little;
}

/// Bytes are signed by the specification, but IMOD and programs before 2014 wrote unsigned ones.
VoxelType mrcByteType(const MrcHeader& header, VolumeInfo& info) {
    constexpr int32_t imod = 1146047817, firstVersion = 20140;
    if (header.get<int32_t>(Word::ImodStamp) == imod)
        return (header.get<uint32_t>(Word::ImodFlags) & 1U) != 0 ? VoxelType::I8 : VoxelType::U8;
    const auto greatest = header.get<float>(Word::Greatest);
    const bool unsignedRange =
        header.get<float>(Word::Least) >= 0 && greatest > 127 && greatest <= 255;
    if (!unsignedRange || header.get<int32_t>(Word::Version) / 10 == firstVersion / 10)
        return VoxelType::I8;
    info.notes.emplace_back("Its bytes are read as unsigned, since its header's range passes 127.");
    return VoxelType::U8;
}

void setMrcMode(const MrcHeader& header, VolumeInfo& info) {
    switch (const auto mode = header.get<int32_t>(Word::Mode)) {
        case 0: info.type = mrcByteType(header, info); break;
        case 1: info.type = VoxelType::I16; break;
        case 2: info.type = VoxelType::F32; break;
        case 3:
        case 4:
            info.type = mode == 3 ? VoxelType::I16 : VoxelType::F32;
            setComplexChannels(info);
            break;
        case 6: info.type = VoxelType::U16; break;
        case 12: info.type = VoxelType::F16; break;
        case 16:
            info.channels = 3;
            nameColorChannels(info);
            break;
        default: fail("MRC mode {} is not supported; 0 to 4, 6, 12 and 16 are", mode);
    }
}

/// Unit vectors along the cell's edges: a along x, and b in the xy plane.
glm::dmat3 cellDirections(glm::dvec3 degrees) {
    if (degrees == glm::dvec3{0}) degrees = glm::dvec3{90};
    const auto cosine = sin(radians(90.0 - degrees));  // exactly 0 for a right angle
    const double sinGamma = std::sqrt(1 - cosine.z * cosine.z);
    const double cy = (cosine.x - cosine.y * cosine.z) / sinGamma;
    return {{1, 0, 0},
            {cosine.z, sinGamma, 0},
            {cosine.y, cy, std::sqrt(1 - cosine.y * cosine.y - cy * cy)}};
}

/// The cell edge, from 0 to 2, along which columns, rows and sections run.
glm::ivec3 mrcAxisOrder(const MrcHeader& header) {
    const auto order = header.integers(Word::AxisOrder);
    if (order == Index3{0}) return {0, 1, 2};
    if (!std::ranges::is_permutation(std::array{order.x, order.y, order.z}, std::array{1, 2, 3}))
        fail("its axis order is {}, {}, {}; expected 1, 2 and 3 in any order", order.x, order.y,
             order.z);
    return glm::ivec3{order} - 1;
}

void placeMrc(const MrcHeader& header, VolumeInfo& info) {
    const auto edge = mrcAxisOrder(header);
    const auto alongEdges = header.reals(Word::Cell) / glm::dvec3{header.integers(Word::Sampling)};
    setSpacing(info, {alongEdges[edge.x], alongEdges[edge.y], alongEdges[edge.z]});
    const auto cell = cellDirections(header.reals(Word::Angles));
    const glm::dmat3 steps =
        glm::dmat3{cell[edge.x], cell[edge.y], cell[edge.z]} * glm::dmat3{info.indexToWorld};

    // Before the signature was introduced, other things lay where ORIGIN does.
    const bool hasOrigin = header.bytes.substr(MrcHeader::offset(Word::Signature), 3) == "MAP";
    const auto origin = hasOrigin ? header.reals(Word::Origin) : glm::dvec3{0};
    const auto start = steps * glm::dvec3{header.integers(Word::Start)};
    const bool useOrigin = origin != glm::dvec3{0} && std::isfinite(length(origin));
    if (useOrigin && start != glm::dvec3{0} && distance(origin, start) > length(steps[0]) / 10)
        info.notes.emplace_back("Its ORIGIN and start indices disagree; using ORIGIN.");
    info.indexToWorld = affine(steps, useOrigin ? origin : start);
    info.space = WorldSpace::File;
    if (info.spacingKnown) info.lengthUnit = "Å";
}

std::unique_ptr<VolumeSource> openMrc(const OpenRequest& request) {
    const auto stream = unzipped(openFile(request.path));
    const auto bytes = stream->head(mrcHeaderBytes);
    const auto header = withByteOrder(bytes);

    VolumeInfo info{.size = header.integers(Word::Size), .content = Content::DensityMap};
    setMrcMode(header, info);
    const auto group = header.get<int32_t>(Word::SpaceGroup);
    const int64_t sections = header.integers(Word::Sampling).z;
    if (const bool stackOfVolumes = group > 400 && group <= 630;
        stackOfVolumes && sections > 0 && info.size.z % sections == 0) {
        info.frames = checkedCount("frames", info.size.z / sections, maxFrames);
        info.size.z = sections;
    }
    placeMrc(header, info);
    const auto offset = checkedSum(mrcHeaderBytes, header.get<int32_t>(Word::ExtendedBytes));
    const auto layout = ArrayLayout::packed(info, "cxyzt", offset, header.order);
    return arraySource(std::move(info), stream, layout);
}

}  // namespace
}  // namespace lucivox

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::openMrc};
