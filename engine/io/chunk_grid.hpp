#pragma once

#include <bit>

#include <lucivox/io/array_axes.hpp>
#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// An array stored as equal boxes. Those at its far edges are stored whole.
struct ChunkGrid {
    VoxelType type = VoxelType::U8;
    std::endian order = std::endian::little;
    Extents chunk;
    std::vector<int> nesting;  ///< the dimensions within a chunk, slowest first; empty for C order
    ArrayAxes axes{};

    /// Fails if a chunk is empty or past the limit of 2 GiB.
    [[nodiscard]] int64_t chunkBytes() const;
};

/// The voxels of a selection, gathered from the chunks that it touches. These are numbered from 0,
/// and different ones may be put in at once. A chunk that is left out reads as zeros.
class ChunkGather {
public:
    ChunkGather(const ChunkGrid& grid, const Selection& selection);

    [[nodiscard]] int64_t chunkCount() const { return chunkCount_; }

    /// Its place in the grid, counted in chunks.
    [[nodiscard]] Extents position(int64_t chunk) const;

    /// Where the chunk belongs, if it can be decoded straight into place; otherwise empty.
    [[nodiscard]] std::span<std::byte> destination(int64_t chunk) const;

    /// `decoded` is a whole chunk, and may be its destination.
    void put(int64_t chunk, std::span<const std::byte> decoded);

    /// `value` is one number in this machine's byte order.
    void fill(int64_t chunk, std::span<const std::byte> value);

    [[nodiscard]] Voxels voxels() const { return {grid_.type, size_, memory_}; }

private:
    /// The part of a chunk that is selected, with offsets in bytes.
    struct Overlap {
        int64_t inChunk = 0, inVoxels = 0;
        Index3 size{1};
    };

    [[nodiscard]] Overlap overlap(int64_t chunk) const;
    void copy(const Overlap& part, const std::byte* from, Index3 steps, bool swap);

    const ChunkGrid& grid_;
    int64_t width_;
    Index3 size_, voxelSteps_, chunkSteps_{0};
    Extents first_, count_, strides_;  ///< of the selection in numbers, and of a chunk in bytes
    Extents firstChunk_, chunks_;
    int64_t chunkCount_ = 1;
    std::shared_ptr<std::byte> memory_;
};

}  // namespace lucivox
