#include <algorithm>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/channels.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

/// What follows `key` and its colon in the header, which is a Python dictionary.
std::string_view afterKey(std::string_view header, std::string_view key) {
    const size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos) fail("its header has no '{}'", key);
    return trim(header.substr(colon + 1));
}

std::endian setNpyType(std::string_view header, VolumeInfo& info) {
    const auto value = afterKey(header, "descr");
    if (!value.starts_with('\'') && !value.starts_with('"'))
        fail("holds records, not plain numbers");
    auto name = value.substr(1, value.find(value[0], 1) - 1);
    const auto order = name.starts_with('>') ? std::endian::big : std::endian::little;
    if (name.find_first_of("<>|=") == 0) name.remove_prefix(1);
    using enum VoxelType;
    info.type = lookUp<VoxelType>("dtype", name,
                                  {{"b1", U8},
                                   {"u1", U8},
                                   {"i1", I8},
                                   {"u2", U16},
                                   {"i2", I16},
                                   {"u4", U32},
                                   {"i4", I32},
                                   {"u8", U64},
                                   {"i8", I64},
                                   {"f2", F16},
                                   {"f4", F32},
                                   {"f8", F64},
                                   {"c8", F32},
                                   {"c16", F64}});
    if (std::string_view{"buifc"}.find(name[0]) == std::string_view::npos)
        fail("dtype {} is not a number", excerpt(name));  // "U1" is a letter
    if (name == "b1") info.content = Content::Labels;
    if (name.starts_with('c')) setComplexChannels(info);
    return order;
}

/// Fastest first. Axes of length 1 go, slowest first, until three are left.
std::vector<int64_t> npyLengths(std::string_view header) {
    const auto value = afterKey(header, "shape");
    if (!value.starts_with('(') || value.find(')') == std::string_view::npos)
        fail("its shape, {}, is not a tuple", excerpt(value));
    std::vector<int64_t> lengths;
    // Python 2 put an L after each.
    for (const auto word : split(value.substr(0, value.find(')')), "(, L"))
        lengths.push_back(parseInteger("shape", word));
    if (!afterKey(header, "fortran_order").starts_with("True")) std::ranges::reverse(lengths);
    for (size_t axis = lengths.size(); axis-- > 0 && lengths.size() > 3;)
        if (lengths[axis] == 1) lengths.erase(lengths.begin() + static_cast<ptrdiff_t>(axis));
    if (lengths.size() < 2 || lengths.size() > 5)
        fail("has {} dimensions; expected from 2 to 5", lengths.size());
    return lengths;
}

/// An array does not say what its axes are. Returns their order, for ArrayLayout::packed().
std::string_view setNpyAxes(std::vector<int64_t> lengths, VolumeInfo& info) {
    const bool complex = info.channels == 2;
    if (complex && lengths.size() == 5)
        fail("has 5 dimensions of complex numbers; expected 4 at most");
    const bool ambiguous = lengths.size() > 3;
    const bool channelsFirst = complex || (ambiguous && lengths[0] <= 4);
    if (complex) lengths.insert(lengths.begin(), 2);
    std::string_view axes = lengths.size() == 5 ? "xyzct" : "xyztc";
    if (channelsFirst) axes = "cxyzt";
    lengths.resize(axes.size(), 1);
    const auto length = [&](char axis) { return lengths[axes.find(axis)]; };
    info.size = {length('x'), length('y'), length('z')};
    info.channels = checkedCount("channels", length('c'), maxChannels);
    info.frames = checkedCount("frames", length('t'), maxFrames);
    if (channelsFirst && info.type == VoxelType::U8 && info.content == Content::Unknown)
        nameColorChannels(info);
    if (ambiguous)
        info.notes.push_back(
            fmt::format("An array does not name its axes; they are taken as {} "
                        "frame(s) of {} channel(s) of {}x{}x{} voxels.",
                        info.frames, info.channels, info.size.x, info.size.y, info.size.z));
    return axes;
}

std::unique_ptr<VolumeSource> openNpy(const OpenRequest& request) {
    const auto stream = unzipped(openFile(request.path));
    const auto start = stream->head(12);
    if (!start.starts_with("\x93NUMPY")) fail("does not start with NumPy's signature");
    const auto version = loadNumber<uint8_t>(start, 6, std::endian::little);
    if (version < 1 || version > 3) fail("has .npy version {}; expected 1, 2 or 3", version);
    const size_t prefix = version == 1 ? 10 : 12;
    const size_t length = version == 1 ? loadNumber<uint16_t>(start, 8, std::endian::little)
                                       : loadNumber<uint32_t>(start, 8, std::endian::little);
    if (length > UINT16_MAX) fail("its header is longer than 64 KiB");
    std::string header(length, ' ');
    stream->read(prefix, std::as_writable_bytes(std::span{header}));

    VolumeInfo info;
    const auto order = setNpyType(header, info);
    const auto axes = setNpyAxes(npyLengths(header), info);
    const auto layout = ArrayLayout::packed(info, axes, checkedSum(prefix, length), order);
    return arraySource(std::move(info), stream, layout);
}

}  // namespace
}  // namespace lucivox

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::openNpy};
