#include <lucivox/io/array_source.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox {
namespace {

constexpr int64_t mghHeaderBytes = 284;

VoxelType mghVoxelType(int32_t code) {
    switch (code) {
        case 0: return VoxelType::U8;
        case 1: return VoxelType::I32;
        case 3: return VoxelType::F32;
        case 4: return VoxelType::I16;
        case 10: return VoxelType::U16;
        default: fail("MGH type {} is not supported; 0, 1, 3, 4 and 10 are", code);
    }
}

void placeMgh(std::string_view header, VolumeInfo& info) {
    const auto triple = [&](size_t index) {
        glm::dvec3 vector;
        for (int i = 0; i < 3; ++i)
            vector[i] = loadNumber<float>(header, 30 + 4 * (3 * index + i), std::endian::big);
        return vector;
    };
    const bool oriented = loadNumber<int16_t>(header, 28, std::endian::big) > 0;
    const glm::dmat3 coronal{{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    if (!oriented)
        info.notes.emplace_back(
            "The file gives no orientation; it is taken as coronal, as in FreeSurfer.");
    setSpacing(info, oriented ? triple(0) : glm::dvec3{0});
    const glm::dmat3 steps = (oriented ? glm::dmat3{triple(1), triple(2), triple(3)} : coronal) *
                             glm::dmat3{info.indexToWorld};
    // The header places index size / 2, which is half a voxel past the true middle.
    const auto centre = oriented ? triple(4) : glm::dvec3{0};
    info.indexToWorld = affine(steps, centre - steps * (glm::dvec3{info.size} / 2.0));
    info.space = WorldSpace::Ras;
}

/// The repetition time follows the voxels, so a compressed file would have to be expanded for it.
std::optional<double> repetitionSeconds(ByteStream& stream, int64_t voxelsEnd) {
    const auto file = stream.mapped();
    if (file.size < voxelsEnd + sizeof(float)) return std::nullopt;
    return loadNumber<float>(file.text(), voxelsEnd, std::endian::big) / 1000.0;
}

std::unique_ptr<VolumeSource> openMgh(const OpenRequest& request) {
    const auto stream = unzipped(openFile(request.path));
    const auto header = stream->head(mghHeaderBytes);
    const auto word = [&](size_t i) {
        return loadNumber<int32_t>(header, 4 * i, std::endian::big);
    };
    // Newer versions of FreeSurfer keep the volume's intent above the version's byte.
    const int version = word(0) & 0xff, intent = word(0) >> 8;
    if (version != 1) fail("has MGH version {}; expected 1", word(0));

    VolumeInfo info{.size = {word(1), word(2), word(3)},
                    .frames = checkedCount("frames", word(4), maxFrames),
                    .type = mghVoxelType(word(5)),
                    .content = intent == 1 ? Content::Labels : Content::Unknown};
    placeMgh(header, info);
    const auto layout = ArrayLayout::packed(info, "xyzct", mghHeaderBytes, std::endian::big);
    if (info.frames > 1) info.frameSeconds = repetitionSeconds(*stream, layout.end(info));
    return arraySource(std::move(info), stream, layout);
}

}  // namespace
}  // namespace lucivox

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::openMgh};
