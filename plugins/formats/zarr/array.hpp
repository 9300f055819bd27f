#pragma once

#include <filesystem>

#include <lucivox/filters/filter.hpp>
#include <lucivox/io/chunk_grid.hpp>

namespace lucivox::zarr {

struct Node;

/// A file of many chunks, with an index of their offsets and lengths.
struct Sharding {
    Extents chunks;  ///< along each dimension
    bool indexFirst = false;
    std::endian indexOrder = std::endian::little;
    bool checksummed = false;
};

/// How an array is stored.
struct Array {
    std::filesystem::path folder;
    Extents shape;
    ChunkGrid grid;
    std::vector<ChunkFilter> filters;
    std::array<std::byte, 8> fill{};  ///< the number that missing chunks hold
    std::optional<Sharding> sharding;

    std::string keyPrefix;
    char keySeparator = '.';
};

/// All but `grid.axes`. Fails on metadata that is damaged or asks for what is not supported.
[[nodiscard]] Array describeStorage(const Node& node);

[[nodiscard]] Voxels readChunks(const Array& array, const Selection& selection, Progress& progress);

}  // namespace lucivox::zarr
