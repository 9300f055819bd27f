#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include <lucivox/filters/filter.hpp>
#include <lucivox/io/chunk_grid.hpp>

namespace lucivox {

/// The most that a chunk may take once filtered: compression can make it a little longer.
[[nodiscard]] constexpr size_t roomForFiltered(int64_t chunkBytes) {
    return chunkBytes + chunkBytes / 8 + 1024;
}

/// Undoes the filters of an array's chunks, on several threads at once, reusing its memory.
class FilterPipeline {
public:
    /// `filters` are in the order that they were applied in.
    FilterPipeline(std::vector<ChunkFilter> filters, int64_t chunkBytes);

    /// Decodes a chunk into `gather`. Bit i of `skipped` says that filter i was not applied to it.
    void put(ChunkGather& gather, int64_t chunk, std::span<const std::byte> stored,
             uint32_t skipped = 0);

private:
    using Scratch = std::array<std::shared_ptr<std::byte>, 2>;

    std::vector<ChunkFilter> filters_;
    size_t scratchBytes_;
    std::mutex mutex_;
    std::vector<Scratch> idle_;
};

}  // namespace lucivox
