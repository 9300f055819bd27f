#include <lucivox/convert/ome_metadata.hpp>

#include <bit>
#include <glm/common.hpp>
#include <glm/ext/matrix_double3x3.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>
#include <lucivox/io/stored_info.hpp>

namespace lucivox {
namespace {

using Json = nlohmann::json;

void writeJson(const std::filesystem::path& path, const Json& json) {
    writeFile(path, json.dump(2, ' ', false, Json::error_handler_t::replace));
}

Json arrayOf(const VolumeInfo& info) {
    const Index3 chunk = chunkShape(info.size);
    const size_t width = byteSize(info.type);
    const char order = width == 1 ? '|' : std::endian::native == std::endian::little ? '<' : '>';
    return {{"zarr_format", 2},
            {"shape", {info.frames, info.channels, info.size.z, info.size.y, info.size.x}},
            {"chunks", {1, 1, chunk.z, chunk.y, chunk.x}},
            {"dtype", fmt::format("{}{}{}", order, typeName(info.type)[0], width)},
            {"compressor",
             {{"id", "blosc"}, {"cname", "lz4"}, {"clevel", 5}, {"shuffle", 1}, {"blocksize", 0}}},
            {"fill_value", 0},
            {"order", "C"},
            {"filters", nullptr},
            {"dimension_separator", "/"}};
}

Json axesOf(const VolumeInfo& info) {
    const std::map<std::string, std::string> units{{"m", "meter"},       {"cm", "centimeter"},
                                                   {"mm", "millimeter"}, {"µm", "micrometer"},
                                                   {"nm", "nanometer"},  {"Å", "angstrom"}};
    Json axes{{{"name", "t"}, {"type", "time"}}, {{"name", "c"}, {"type", "channel"}}};
    if (info.frameSeconds) axes[0]["unit"] = "second";
    for (const char* name : {"z", "y", "x"}) {
        axes.push_back({{"name", name}, {"type", "space"}});
        if (units.contains(info.lengthUnit)) axes.back()["unit"] = units.at(info.lengthUnit);
    }
    return axes;
}

/// OME knows only scales and shifts, so a turned or mirrored volume starts at the origin there.
Json placeOf(const VolumeInfo& level, const VolumeInfo& finest) {
    const glm::dvec3 spacing = level.spacing(), first = finest.spacing();
    const bool upright =
        glm::dmat3{finest.indexToWorld} == glm::dmat3{first.x, 0, 0, 0, first.y, 0, 0, 0, first.z};
    const glm::dvec3 origin = upright ? glm::dvec3{level.indexToWorld[3]} : (spacing - first) / 2.0;
    return {{{"type", "scale"},
             {"scale", {level.frameSeconds.value_or(1), 1.0, spacing.z, spacing.y, spacing.x}}},
            {{"type", "translation"}, {"translation", {0.0, 0.0, origin.z, origin.y, origin.x}}}};
}

}  // namespace

Index3 chunkShape(Index3 size) {
    const int64_t side = size.z == 1 ? 512 : size.z <= 16 ? 128 : 64;
    return min(size, Index3{side, side, 64});
}

void writeOmeMetadata(const std::filesystem::path& folder, const std::vector<PyramidLevel>& levels,
                      double lowest, double highest) {
    const VolumeInfo& info = levels[0].info;
    Json datasets;
    for (size_t i = 0; i < levels.size(); ++i) {
        const auto own = folder / std::to_string(i);
        create_directory(own);
        writeJson(own / ".zarray", arrayOf(levels[i].info));
        writeJson(own / ".zattrs", {{"lucivox", Json::parse(storedInfo(levels[i].info))}});
        datasets.push_back({{"path", std::to_string(i)},
                            {"coordinateTransformations", placeOf(levels[i].info, info)}});
    }
    Json attributes;
    attributes["multiscales"][0] = {
        {"version", "0.4"}, {"axes", axesOf(info)}, {"datasets", datasets}};
    for (const ChannelInfo& channel : info.channelInfo) {
        const glm::ivec3 rgb{channel.color.value_or(glm::dvec3{1}) * 255.0 + .5};
        attributes["omero"]["channels"].push_back(
            {{"label", channel.name},
             {"active", true},
             {"color", fmt::format("{:02X}{:02X}{:02X}", rgb.x, rgb.y, rgb.z)},
             {"window", {{"min", lowest}, {"max", highest}, {"start", lowest}, {"end", highest}}}});
    }
    writeJson(folder / ".zgroup", {{"zarr_format", 2}});
    writeJson(folder / ".zattrs", attributes);
}

}  // namespace lucivox
