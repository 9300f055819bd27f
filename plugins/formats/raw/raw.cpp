#include <array>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/channels.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/paths.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

struct RawDescription {
    std::optional<Index3> size;
    std::optional<VoxelType> type;
    std::endian order = std::endian::little;
    std::optional<int64_t> skip;
    int64_t channels = 1, frames = 1;
};

std::optional<VoxelType> rawType(std::string_view word) {
    constexpr std::array aliases{"u8 uchar ubyte 8bit",
                                 "i8 schar",
                                 "u16 ushort 16bit",
                                 "i16 short",
                                 "u32 uint",
                                 "i32 int",
                                 "u64",
                                 "i64",
                                 "f16 half",
                                 "f32 float",
                                 "f64 double"};
    for (size_t index = 0; index < aliases.size(); ++index)
        for (const auto alias : split(aliases.at(index)))
            if (word == alias) return static_cast<VoxelType>(index);
    return typeNamed(word);
}

std::optional<Index3> rawSize(std::string_view word) {
    const auto parts = split(word, "x");
    if (parts.size() != 3) return std::nullopt;
    Index3 size;
    for (int axis = 0; axis < 3; ++axis) {
        const auto length = toInteger(parts[axis]);
        if (!length) return std::nullopt;
        size[axis] = *length;
    }
    return size;
}

/// Takes a type or a byte order, and says whether the word was one.
bool takeEncoding(std::string_view word, RawDescription& raw) {
    const bool big = word == "big" || word == "be" || word == "bigendian";
    const bool little = word == "little" || word == "le" || word == "littleendian";
    if (big || little) raw.order = big ? std::endian::big : std::endian::little;
    const auto type = rawType(word);
    if (type) raw.type = type;
    return big || little || type;
}

void describeFromName(const std::string& name, RawDescription& raw) {
    const auto count = [](glm::dvec3 size) { return size.x * size.y * size.z; };
    for (const auto word : split(name, "_-., ()[]")) {
        // In "big_tree_64x64x64_uint16", "big" is no byte order.
        if (raw.size || rawType(word)) takeEncoding(word, raw);
        const auto size =
            rawSize(word.substr(std::min(word.find_first_of("123456789"), word.size())));
        // A smaller triple beside the size is the spacing.
        if (size && count(*size) > count(raw.size.value_or(Index3{0}))) raw.size = size;
    }
}

void describeFromOption(const std::string& option, RawDescription& raw) {
    for (const auto part : split(option, ",")) {
        const auto word = trim(part);
        const size_t equals = word.find('=');
        const auto key = trim(word.substr(0, equals));
        const auto value = [&] { return parseInteger("--raw", word.substr(equals + 1)); };
        if (const auto size = rawSize(word))
            raw.size = size;
        else if (key == "skip")
            raw.skip = value();
        else if (key == "channels")
            raw.channels = value();
        else if (key == "frames")
            raw.frames = value();
        else if (!takeEncoding(word, raw))
            fail(
                "--raw: {} is not a size such as 256x256x128, a type such as uint16 or float32, "
                "big, little, skip=N, channels=N or frames=N",
                excerpt(word));
    }
}

[[noreturn]] void failUndescribed(std::filesystem::path path, std::string_view missing) {
    for (const char* extension : {".nhdr", ".mhd"})
        if (const auto header = findFile(path.replace_extension(extension)))
            fail("has no header of its own; open {} instead", header->string());
    fail(
        "has no header, so its {} must be given, as in --raw 256x256x128,uint16 or a name such as "
        "skull_256x256x128_uint16.raw",
        missing);
}

/// A wrong size or type gives a scrambled picture, so the file's length must agree with them.
void requireExactLength(const VolumeInfo& info, int64_t needed, int64_t found) {
    if (found == needed) return;
    const int64_t numbers = needed / static_cast<int64_t>(byteSize(info.type));
    std::string hint = found > needed ? "; add skip=N to --raw if it has a header" : "";
    for (const auto type : {VoxelType::U8, VoxelType::U16, VoxelType::F32, VoxelType::F64})
        if (found == numbers * static_cast<int64_t>(byteSize(type)))
            hint = fmt::format("; is it {}?", typeName(type));
    fail("has {} bytes, but {}x{}x{} {} voxels need {}{}", found, info.size.x, info.size.y,
         info.size.z, typeName(info.type), needed, hint);
}

std::unique_ptr<VolumeSource> openRaw(const OpenRequest& request) {
    const auto name = lowerCase(request.path.filename().native());
    // Voxels may start with gzip's signature by chance, so here the name decides.
    const auto stream =
        name.ends_with(".gz") ? unzipped(openFile(request.path)) : openFile(request.path);
    RawDescription raw;
    describeFromName(name, raw);
    describeFromOption(lowerCase(request.options.raw), raw);
    if (!raw.size) failUndescribed(request.path, "size and type");

    VolumeInfo info{.size = *raw.size,
                    .channels = checkedCount("channels", raw.channels, maxChannels),
                    .frames = checkedCount("frames", raw.frames, maxFrames),
                    .type = raw.type.value_or(VoxelType::U8)};
    if (info.type == VoxelType::U8) nameColorChannels(info);
    const auto layout =
        ArrayLayout::packed(info, "cxyzt", checkedSum(raw.skip.value_or(0)), raw.order);
    const int64_t end = layout.end(info);
    // Compressed data is expanded only as far as the widest type would reach.
    const auto length =
        static_cast<int64_t>(stream->countBytes(stream->sequential() ? 8 * end + 1 : UINT64_MAX));
    if (!raw.type && length != end) failUndescribed(request.path, "type");
    if (!raw.skip && stream->sequential() && length > 8 * end)
        fail("expands to far more than the {} bytes that its size and type need", end);
    if (!raw.skip) requireExactLength(info, end, length);
    return arraySource(std::move(info), stream, layout);
}

}  // namespace
}  // namespace lucivox

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::openRaw};
