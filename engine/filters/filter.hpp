#pragma once

#include <span>

#include <lucivox/volume/voxels.hpp>

namespace lucivox {

/// One of the steps that HDF5 and Zarr take a chunk through as they store it.
struct ChunkFilter {
    enum class Kind {
        Deflate,  ///< in a zlib or a gzip wrapper
        Blosc,
        Zstd,
        Lz4,        ///< one block after its length, as numcodecs writes it
        Lz4Blocks,  ///< HDF5's filter 32004
        Lzf,
        Shuffle,
        BitShuffle,     ///< HDF5's filter 32008
        BitShuffleLz4,  ///< the same, with its blocks compressed
        Delta,
        Crc32c,
        Fletcher32,
    };

    Kind kind{};
    size_t width = 1;                ///< of a number, for the shuffles
    size_t blockLength = 0;          ///< in numbers, for BitShuffle; 0 for its default
    VoxelType type = VoxelType::U8;  ///< for Delta

    [[nodiscard]] bool isChecksum() const { return kind >= Kind::Crc32c; }
};

/// Undoes a filter, on any thread. The result is the front of `out`, or for a checksum the front of
/// `stored`. Fails if the data is damaged or would not fit.
[[nodiscard]] std::span<const std::byte> undoFilter(const ChunkFilter& filter,
                                                    std::span<const std::byte> stored,
                                                    std::span<std::byte> out);

}  // namespace lucivox
