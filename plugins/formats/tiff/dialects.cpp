#include "dialects.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include <lucivox/io/geometry.hpp>
#include <lucivox/io/text.hpp>

#include "stack.hpp"

namespace lucivox::tiff {
namespace {

using Dimensions = std::vector<Dimension>;

constexpr uint32_t lsmInfoTag = 34412, imageJLengthsTag = 50838, imageJMetadataTag = 50839;

std::optional<double> positive(double value) {
    return std::isfinite(value) && value > 0 ? std::optional{value} : std::nullopt;
}

/// The size of a pixel, in whatever unit the resolution is per.
std::optional<double> pixelSize(const TiffFile& first, uint32_t resolutionTag) {
    return positive(1 / static_cast<double>(first.field<float>(resolutionTag)));
}

/// The brightest colour of each channel's table. ImageJ's block starts with a list of what follows.
std::vector<ChannelInfo> imageJColours(const TiffFile& first) {
    const auto lengths = first.privateField(imageJLengthsTag);
    const auto block = first.privateField(imageJMetadataTag);
    const auto lengthOf = [&](size_t entry) {
        return loadNumber<uint32_t>(lengths, 4 * entry, std::endian::native);
    };
    std::vector<ChannelInfo> channels;
    if (lengths.size() < 4 || !(block.starts_with("IJIJ") || block.starts_with("JIJI")))
        return channels;
    const auto order = block.starts_with("IJIJ") ? std::endian::big : std::endian::little;
    constexpr uint32_t tablesKind = 0x6c757473, tableLength = 256;

    uint64_t at = lengthOf(0);
    for (size_t listed = 4, entry = 1; listed + 8 <= std::min<size_t>(lengthOf(0), block.size());
         listed += 8) {
        const bool tables = loadNumber<uint32_t>(block, listed, order) == tablesKind;
        uint32_t count = loadNumber<uint32_t>(block, listed + 4, order);
        for (; count > 0 && entry < lengths.size() / 4; --count, at += lengthOf(entry++)) {
            if (!tables || lengthOf(entry) != 3 * tableLength ||
                at + lengthOf(entry) > block.size())
                continue;
            const auto last = [&](int part) {
                return uint8_t(block[at + (part + 1) * tableLength - 1]);
            };
            const glm::dvec3 colour = glm::dvec3{last(0), last(1), last(2)} / 255.0;
            channels.push_back(
                {.color = colour == glm::dvec3{0} ? std::nullopt : std::optional{colour}});
        }
    }
    return channels;
}

Dimensions describeImageJ(const TiffFile& first, const std::string& description,
                          const PageFormat& format, int64_t pageCount, VolumeInfo& info) {
    std::map<std::string_view, std::string_view> fields;
    for (const auto line : split(description, "\r\n"))
        if (const size_t equals = line.find('='); equals != std::string_view::npos)
            fields[line.substr(0, equals)] = trim(line.substr(equals + 1));
    const auto count = [&](const char* key) {
        return fields.contains(key) ? parseInteger(key, fields[key]) : 1;
    };
    const auto number = [&](const char* key) { return toNumber(fields[key]); };
    const auto unitOf = [&](const char* key) {
        return unitSymbol(fields[key].empty() ? fields["unit"] : fields[key]);
    };

    const std::string timeUnit{fields["tunit"].empty() ? "s" : fields["tunit"]};
    Dimension time{count("frames"), "t", number("finterval"), 0, timeUnit};
    Dimension channel{count("channels"), "c"};
    Dimension z{.length = count("slices"), .name = "z", .unit = unitOf("zunit")};
    Dimension y{.length = format.height, .name = "y", .unit = unitOf("yunit")};
    Dimension x{.length = format.width, .name = "x", .unit = unitOf("unit")};
    // As in ImageJ, counts that do not come to the number of images give way to a plain stack.
    const int64_t images = fields.contains("images") ? count("images") : pageCount;
    if (countPlanes({time, z, channel, y, x}) != images) {
        time.length = channel.length = 1;
        z.length = images;
    }
    // Other programs keep the description when they take slices out of a stack.
    if (pageCount == 1 && images > 1 &&
        first.field<uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE)
        time.length = channel.length = z.length = 1;

    const auto width = pixelSize(first, TIFFTAG_XRESOLUTION);
    const auto depth = positive(std::abs(number("spacing").value_or(0)));
    if (!x.unit.empty() || depth) {
        x.step = width.value_or(1);
        y.step = pixelSize(first, TIFFTAG_YRESOLUTION).value_or(*x.step);
        if (depth || z.length > 1) z.step = depth.value_or(1);  // ImageJ leaves out a depth of 1
    }
    // Function 0 is a straight line, by which ImageJ stores signed numbers and CT values.
    if (fields["cf"] == "0" && number("c1").value_or(0) != 0) {
        info.intercept = number("c0").value_or(0);
        info.slope = *number("c1");
        if (fields["vunit"] != "Gray Value") info.valueUnit = fields["vunit"];
    }
    info.channelInfo = imageJColours(first);
    if (millimetresPer(x.unit).value_or(1) < 1 || channel.length > 1)
        info.content = Content::Microscopy;
    return {time, z, channel, y, x};
}

Dimensions describeLsm(std::string_view block, const PageFormat& format, VolumeInfo& info) {
    const auto count = [&](size_t at) {
        return loadNumber<int32_t>(block, at, std::endian::little);
    };
    const auto real = [&](size_t at, double scale) {
        return positive(loadNumber<double>(block, at, std::endian::little) * scale);
    };
    info.content = Content::Microscopy;
    return {{count(24), "t", real(112, 1), 0, "s"},
            {count(16), "z", real(56, 1e6), 0, "um"},
            {format.height, "y", real(48, 1e6), 0, "um"},
            {format.width, "x", real(40, 1e6), 0, "um"}};
}

/// tifffile's {"shape": [...], "axes": "..."}; empty where there is none or it does not fit.
Dimensions describeShaped(const std::string& description, const PageFormat& format,
                          int64_t pageCount) {
    if (constexpr size_t longest = 1 << 16;
        !description.starts_with('{') || description.size() > longest)
        return {};
    auto json = nlohmann::json::parse(description, nullptr, false);
    if (!json.is_object() || !json["shape"].is_array()) return {};
    const auto names = json["axes"].is_string() ? json["axes"].get<std::string>() : "";
    Dimensions dimensions;
    for (const auto& length : json["shape"]) {
        if (!length.is_number_unsigned()) return {};
        dimensions.push_back(
            {length.get<int64_t>(), names.substr(std::min(dimensions.size(), names.size()), 1)});
    }
    // The samples are a dimension too, after those of the page or just before them.
    const auto pageAt = [&](size_t end) {
        return end >= 2 && dimensions[end - 2].length == format.height &&
               dimensions[end - 1].length == format.width;
    };
    const size_t rank = dimensions.size();
    if (rank >= 3 && dimensions.back().length == format.samples && pageAt(rank - 1))
        dimensions.pop_back();
    else if (rank >= 3 && format.samples > 1 && dimensions[rank - 3].length == format.samples)
        dimensions.erase(dimensions.end() - 3);
    if (!pageAt(dimensions.size())) return {};
    if (names.empty()) {
        dimensions.back().name = "x";
        dimensions.end()[-2].name = "y";
    }
    const int64_t planes = countPlanes(dimensions);
    return planes == pageCount || (planes > pageCount && json["truncated"] == true) ? dimensions
                                                                                    : Dimensions{};
}

/// Screen and print resolutions are what programs write when they know none.
void applyResolution(const TiffFile& first, Dimension& y, Dimension& x) {
    const auto unit = first.field<uint16_t>(TIFFTAG_RESOLUTIONUNIT);
    const auto width = pixelSize(first, TIFFTAG_XRESOLUTION),
               height = pixelSize(first, TIFFTAG_YRESOLUTION);
    if (unit == RESUNIT_NONE || !width || !height) return;
    const double micrometres = unit == RESUNIT_CENTIMETER ? 10'000 : 25'400;
    const double perInch = 25'400 / (*width * micrometres);
    for (const double usual : {1.0, 2.54, 72.0, 96.0, 100.0, 150.0, 200.0, 300.0, 600.0})
        if (std::abs(perInch - usual) < 0.05) return;
    x.step = *width * micrometres;
    y.step = *height * micrometres;
    x.unit = y.unit = "um";
}

}  // namespace

Dimensions describePages(const TiffFile& first, const PageFormat& format, int64_t pageCount,
                         VolumeInfo& info) {
    if (first.field<uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE)
        info.notes.emplace_back("The values are the stored indices into the file's colour table.");
    const auto description = first.description();
    if (description.starts_with("ImageJ=") || description.starts_with("SCIFIO="))
        return describeImageJ(first, description, format, pageCount, info);
    if (const auto block = first.privateField(lsmInfoTag); !block.empty())
        return describeLsm(block, format, info);

    auto dimensions = describeShaped(description, format, pageCount);
    if (dimensions.empty())
        dimensions = {{pageCount, "z"}, {format.height, "y"}, {format.width, "x"}};
    applyResolution(first, dimensions.end()[-2], dimensions.back());
    return dimensions;
}

}  // namespace lucivox::tiff
