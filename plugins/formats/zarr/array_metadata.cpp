#include <algorithm>
#include <cmath>
#include <numeric>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/bytes.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "array.hpp"
#include "node.hpp"

namespace lucivox::zarr {
namespace {

VoxelType dataType(std::string_view name) {
    const std::string plain = lowerCase(trim(name));
    const auto type = typeNamed(plain == "bool" ? "uint8" : plain);
    if (!type)
        fail("the data type {} is not supported; it must be a boolean, an integer or a float",
             excerpt(name));
    return *type;
}

/// Version 2 spells types as NumPy does, such as "<u2".
VoxelType typeCoded(std::string_view code) {
    const auto bytes = code.size() == 3 ? toInteger(code.substr(2)) : std::nullopt;
    const size_t kind = bytes ? std::string_view{"buif"}.find(code[1]) : std::string_view::npos;
    if (kind == std::string_view::npos) return dataType(code);
    return dataType(
        fmt::format("{}{}", std::array{"uint", "uint", "int", "float"}[kind], 8 * *bytes));
}

std::array<std::byte, 8> fillValue(const Json& given, VoxelType type) {
    std::array<std::byte, 8> bytes{};
    const auto text = given.is_string() ? given.get<std::string>() : "";
    if (text.starts_with("0x")) {
        const auto bits = decodeHex(text.substr(2));
        if (bits.size() != byteSize(type))
            fail("the fill value {} has the wrong size", excerpt(text));
        std::memcpy(bytes.data(), bits.data(), bits.size());
        if (std::endian::native != std::endian::big) swapBytes(bytes, bits.size());
        return bytes;
    }
    visitType(type, [&]<class T>(T value) {
        if (given.is_boolean())
            value = given.get<bool>() ? 1 : 0;
        else if (given.is_number_integer() && std::is_integral_v<T>)
            value = static_cast<T>(given.get<int64_t>());
        else if (!given.is_null()) {
            const double real =
                given.is_number() ? given.get<double>() : parseNumber("the fill value", text);
            if constexpr (std::is_integral_v<T>)
                value = static_cast<T>(std::llround(real));
            else
                value = static_cast<T>(real);
        }
        std::memcpy(bytes.data(), &value, sizeof value);
    });
    return bytes;
}

ChunkFilter filterNamed(std::string_view name, const Json& settings, const ChunkGrid& grid) {
    using enum ChunkFilter::Kind;
    if (constexpr std::string_view prefix = "numcodecs."; name.starts_with(prefix))
        name.remove_prefix(prefix.size());
    ChunkFilter filter{.kind = lookUp<ChunkFilter::Kind>("the codec", name,
                                                         {{"blosc", Blosc},
                                                          {"zstd", Zstd},
                                                          {"gzip", Deflate},
                                                          {"zlib", Deflate},
                                                          {"lz4", Lz4},
                                                          {"shuffle", Shuffle},
                                                          {"delta", Delta},
                                                          {"crc32c", Crc32c},
                                                          {"fletcher32", Fletcher32}}),
                       .width = 4,
                       .type = grid.type};
    if (const Json& width = member(settings, "elementsize"); width.is_number_unsigned())
        filter.width = std::max<size_t>(width.get<size_t>(), 1);
    const auto differences = textMember(settings, "astype");
    if (filter.kind == Delta && (grid.order != std::endian::native ||
                                 (!differences.empty() && typeCoded(differences) != grid.type)))
        fail("a delta filter that changes the type or the byte order is not supported");
    return filter;
}

/// These only rounded the numbers before they were stored.
bool needsNoUndoing(std::string_view name) {
    return name.ends_with("bitround") || name.ends_with("quantize");
}

void describeVersion2(const Json& metadata, Array& array) {
    const auto code = textMember(metadata, "dtype");
    ChunkGrid& grid = array.grid;
    grid.type = typeCoded(code);
    if (code.starts_with('>')) grid.order = std::endian::big;
    grid.chunk = integersMember(metadata, "chunks");
    if (textMember(metadata, "order") == "F") std::ranges::reverse(grid.nesting);
    if (textMember(metadata, "dimension_separator") == "/") array.keySeparator = '/';

    const auto add = [&](const Json& codec) {
        if (const auto name = textMember(codec, "id"); !codec.is_null() && !needsNoUndoing(name))
            array.filters.push_back(filterNamed(name, codec, grid));
    };
    for (const Json& codec : member(metadata, "filters")) add(codec);
    add(member(metadata, "compressor"));

    // Nested stores from before "dimension_separator" have a folder for each first index.
    std::error_code ignored;
    if (!metadata.contains("dimension_separator"))
        for (const auto& entry : std::filesystem::directory_iterator{array.folder, ignored})
            if (toInteger(entry.path().filename().native()) && entry.is_directory(ignored))
                array.keySeparator = '/';
}

std::string codecName(const Json& codec) {
    return codec.is_string() ? codec.get<std::string>() : textMember(codec, "name");
}

std::endian byteOrder(const Json& settings) {
    return textMember(settings, "endian") == "big" ? std::endian::big : std::endian::little;
}

void transpose(const Json& settings, ChunkGrid& grid) {
    const auto order = integersMember(settings, "order");
    if (!std::ranges::is_permutation(order, grid.nesting))
        fail("the order of the transpose codec is not a permutation of the dimensions");
    const auto before = grid.nesting;
    for (size_t i = 0; i < order.size(); ++i) grid.nesting[i] = before[order[i]];
}

void describeShards(const Json& settings, Array& array) {
    if (array.sharding || !std::ranges::is_sorted(array.grid.nesting))
        fail("shards that are nested or transposed as a whole are not supported");
    Sharding sharding{.chunks = array.grid.chunk,
                      .indexFirst = textMember(settings, "index_location") == "start"};
    const auto inner = array.grid.chunk = integersMember(settings, "chunk_shape");
    for (size_t i = 0; i < sharding.chunks.size(); ++i) {
        if (inner.size() != sharding.chunks.size() || inner[i] < 1 || sharding.chunks[i] < 1 ||
            sharding.chunks[i] % inner[i] != 0)
            fail("its chunks do not divide its shards");
        sharding.chunks[i] /= inner[i];
    }
    for (const Json& codec : member(settings, "index_codecs")) {
        if (lookUp<bool>("the index codec", codecName(codec), {{"bytes", false}, {"crc32c", true}}))
            sharding.checksummed = true;
        else
            sharding.indexOrder = byteOrder(member(codec, "configuration"));
    }
    array.sharding = std::move(sharding);
}

void describeCodecs(const Json& codecs, Array& array) {
    if (!codecs.is_array() || codecs.empty()) fail("\"codecs\" is not a list of codecs");
    for (const Json& codec : codecs) {
        const auto name = codecName(codec);
        const Json& settings = member(codec, "configuration");
        if (name == "bytes" || name == "endian") {
            array.grid.order = byteOrder(settings);
        } else if (name == "transpose") {
            transpose(settings, array.grid);
        } else if (name == "sharding_indexed") {
            if (codecs.size() > 1) fail("codecs that act on a whole shard are not supported");
            describeShards(settings, array);
            describeCodecs(member(settings, "codecs"), array);
        } else if (!needsNoUndoing(name)) {
            array.filters.push_back(filterNamed(name, settings, array.grid));
        }
    }
}

void describeVersion3(const Json& metadata, Array& array) {
    array.grid.type = dataType(codecName(member(metadata, "data_type")));
    const Json& grid = member(metadata, "chunk_grid");
    if (codecName(grid) != "regular" || !member(metadata, "storage_transformers").empty())
        fail("only a regular chunk grid with no storage transformer is supported");
    array.grid.chunk = integersMember(member(grid, "configuration"), "chunk_shape");

    const Json& keys = member(metadata, "chunk_key_encoding");
    const bool prefixed = codecName(keys) != "v2";
    const auto separator = textMember(member(keys, "configuration"), "separator");
    array.keySeparator = (separator.empty() ? prefixed : separator == "/") ? '/' : '.';
    if (prefixed) array.keyPrefix = {'c', array.keySeparator};
    describeCodecs(member(metadata, "codecs"), array);
}

/// Missing chunks are allowed, so only their sheer number shows that a shape is damaged.
void requireSomeChunks(const Array& array) {
    int64_t files = 1, chunks = 1;
    for (size_t i = 0; i < array.shape.size(); ++i) {
        const int64_t along = (checkedProduct(array.shape[i]) - 1) / array.grid.chunk[i] + 1;
        chunks = checkedProduct(chunks, along);
        files *= array.sharding ? (along - 1) / array.sharding->chunks[i] + 1 : along;
    }
    const int64_t bytes = checkedProduct(chunks, array.grid.chunkBytes());
    if (chunks <= 1 << 17 && bytes <= int64_t{1} << 34) return;
    constexpr int64_t sparsest = 4096, enough = 4096;
    const int64_t needed = std::min(files / sparsest, enough);
    int64_t found = 0;
    std::error_code error;
    using Walk = std::filesystem::recursive_directory_iterator;
    for (Walk entry{array.folder, error}; !error && entry != Walk{}; entry.increment(error)) {
        const auto name = entry->path().filename().native();
        if (std::isdigit(static_cast<unsigned char>(name.back())) && !entry->is_directory())
            ++found;
        if (found > needed) return;
    }
    fail("its shape needs {} chunk files ({}), but there are only {}", files, formatBytes(bytes),
         found);
}

}  // namespace

Array describeStorage(const Node& node) {
    Array array{.folder = node.folder, .shape = integersMember(node.array, "shape")};
    array.grid.nesting.resize(array.shape.size());
    std::iota(array.grid.nesting.begin(), array.grid.nesting.end(), 0);
    (node.version == 2 ? describeVersion2 : describeVersion3)(node.array, array);
    if (array.grid.chunk.size() != array.shape.size())
        fail("has {} dimensions, but chunks of {}", array.shape.size(), array.grid.chunk.size());
    (void)array.grid.chunkBytes();
    array.fill = fillValue(member(node.array, "fill_value"), array.grid.type);
    requireSomeChunks(array);
    return array;
}

}  // namespace lucivox::zarr
