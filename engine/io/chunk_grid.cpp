#include <lucivox/io/chunk_grid.hpp>

#include <algorithm>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/bytes.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox {

int64_t ChunkGrid::chunkBytes() const {
    constexpr int64_t largest = int64_t{1} << 31;
    auto bytes = static_cast<int64_t>(byteSize(type));
    for (const int64_t length : chunk) bytes = checkedProduct(bytes, length);
    if (bytes == 0 || bytes > largest)
        fail("has chunks of {}; expected from 1 byte to 2 GiB", formatBytes(bytes));
    return bytes;
}

ChunkGather::ChunkGather(const ChunkGrid& grid, const Selection& selection)
    : grid_{grid},
      width_{static_cast<int64_t>(byteSize(grid.type))},
      size_{selection.size},
      voxelSteps_{width_, width_ * size_.x, width_ * size_.x * size_.y},
      first_(grid.chunk.size(), 0),
      count_(grid.chunk.size(), 1),
      strides_(grid.chunk.size()),
      memory_{allocateBytes(voxelSteps_.z * size_.z)} {
    int64_t stride = width_;
    for (size_t level = strides_.size(); level-- > 0;) {
        const size_t dimension = grid.nesting.empty() ? level : grid.nesting[level];
        strides_[dimension] = stride;
        stride *= grid.chunk[dimension];
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (grid.axes[axis] < 0) continue;
        first_[grid.axes[axis]] = selection.first[axis];
        count_[grid.axes[axis]] = selection.size[axis];
        chunkSteps_[axis] = strides_[grid.axes[axis]];
    }
    if (grid.axes[3] >= 0) first_[grid.axes[3]] = selection.channel;
    if (grid.axes[4] >= 0) first_[grid.axes[4]] = selection.frame;
    for (size_t i = 0; i < first_.size(); ++i) {
        firstChunk_.push_back(first_[i] / grid.chunk[i]);
        chunks_.push_back((first_[i] + count_[i] - 1) / grid.chunk[i] + 1 - firstChunk_[i]);
        chunkCount_ *= chunks_[i];
    }
}

Extents ChunkGather::position(int64_t chunk) const {
    Extents place = firstChunk_;
    for (size_t i = place.size(); i-- > 0; chunk /= chunks_[i]) place[i] += chunk % chunks_[i];
    return place;
}

ChunkGather::Overlap ChunkGather::overlap(int64_t chunk) const {
    const Extents place = position(chunk);
    Overlap part;
    for (size_t i = 0; i < place.size(); ++i) {
        const int64_t start = place[i] * grid_.chunk[i], from = std::max(start, first_[i]);
        part.inChunk += (from - start) * strides_[i];
        const auto axis = static_cast<int>(std::ranges::find(grid_.axes, i) - grid_.axes.begin());
        if (axis >= 3) continue;
        part.inVoxels += (from - first_[i]) * voxelSteps_[axis];
        part.size[axis] = std::min(start + grid_.chunk[i], first_[i] + count_[i]) - from;
    }
    return part;
}

std::span<std::byte> ChunkGather::destination(int64_t chunk) const {
    const Overlap part = overlap(chunk);
    const int64_t bytes = part.size.x * part.size.y * part.size.z * width_;
    for (int axis = 0; axis < 3; ++axis)
        if (part.size[axis] > 1 && chunkSteps_[axis] != voxelSteps_[axis]) return {};
    if (bytes != grid_.chunkBytes()) return {};
    return {memory_.get() + part.inVoxels, static_cast<size_t>(bytes)};
}

void ChunkGather::put(int64_t chunk, std::span<const std::byte> decoded) {
    if (std::ssize(decoded) != grid_.chunkBytes())
        fail("is damaged: a chunk holds {} bytes, not {}", decoded.size(), grid_.chunkBytes());
    const Overlap part = overlap(chunk);
    const bool swap = grid_.order != std::endian::native;
    std::byte* const target = memory_.get() + part.inVoxels;
    if (decoded.data() != target)
        copy(part, &decoded[part.inChunk], chunkSteps_, swap);
    else if (swap)
        swapBytes({target, decoded.size()}, width_);
}

void ChunkGather::fill(int64_t chunk, std::span<const std::byte> value) {
    if (std::ranges::any_of(value, [](std::byte byte) { return byte != std::byte{0}; }))
        copy(overlap(chunk), value.data(), Index3{0}, false);
}

void ChunkGather::copy(const Overlap& part, const std::byte* from, Index3 steps, bool swap) {
    const size_t rowBytes = part.size.x * width_;
    for (int64_t z = 0; z < part.size.z; ++z) {
        for (int64_t y = 0; y < part.size.y; ++y) {
            std::byte* const row =
                memory_.get() + part.inVoxels + z * voxelSteps_.z + y * voxelSteps_.y;
            copyNumbers(from + z * steps.z + y * steps.y, steps.x, {row, rowBytes}, width_);
            if (swap) swapBytes({row, rowBytes}, width_);
        }
    }
}

}  // namespace lucivox
