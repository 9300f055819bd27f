#include <lucivox/filters/pipeline.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>

namespace lucivox {

FilterPipeline::FilterPipeline(std::vector<ChunkFilter> filters, int64_t chunkBytes)
    : filters_{std::move(filters)}, scratchBytes_{roomForFiltered(chunkBytes)} {
    if (filters_.size() > 32) fail("has {} filters; the limit is 32", filters_.size());
}

void FilterPipeline::put(ChunkGather& gather, int64_t chunk, std::span<const std::byte> stored,
                         uint32_t skipped) {
    Scratch scratch;
    if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
        scratch = std::move(idle_.back());
        idle_.pop_back();
    }
    const auto destination = gather.destination(chunk);
    for (size_t i = filters_.size(), turn = 0; i-- > 0;) {
        if ((skipped >> i & 1) != 0) continue;
        auto room = destination;
        if (!filters_[i].isChecksum() && (i > 0 || destination.empty())) {
            auto& memory = scratch.at(turn++ % 2);
            if (!memory) memory = allocateBytes(scratchBytes_);
            room = {memory.get(), scratchBytes_};
        }
        stored = undoFilter(filters_[i], stored, room);
    }
    gather.put(chunk, stored);
    const std::scoped_lock lock{mutex_};
    idle_.push_back(std::move(scratch));
}

}  // namespace lucivox
