#include <lucivox/render/brick_cache.hpp>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <tuple>
#include <utility>

#include <lucivox/render/scene_space.hpp>

namespace lucivox {
namespace {

/// Around each brick: enough for a gradient or a cubic filter at any point in it.
constexpr int64_t apron = 2;

int64_t product(Index3 size) { return size.x * size.y * size.z; }

Index3 unflattened(int64_t index, Index3 size) {
    return {index % size.x, index / size.x % size.y, index / size.x / size.y};
}

/// At most `slots`. A GPU pads narrow arrays; on the CPU they keep each brick together in memory.
Index3 arrange(const Device& device, int64_t slots, Index3 padded) {
    const Int3 limit = device.limits().volume();
    const Index3 most = Index3{limit.x, limit.y, limit.z} / padded;
    slots = std::clamp<int64_t>(slots, 1, product(most));
    const auto needed = [&](int64_t each) { return (slots + each - 1) / each; };
    Index3 shape{needed(most.y * most.z), 0, 0};
    if (device.backend() == Backend::Cuda)
        shape.x = std::clamp<int64_t>(std::llround(std::cbrt(slots)), shape.x, most.x);
    shape.y = needed(shape.x * most.z);
    if (device.backend() == Backend::Cuda)
        shape.y = std::clamp<int64_t>(shape.x / 4, shape.y, most.y);
    shape.z = slots / (shape.x * shape.y);
    return shape;
}

}  // namespace

BrickCache::BrickCache(Workshop& workshop, const TexelSource& source, Stretch stretch,
                       uint64_t bytes)
    : source_{source}, stretch_{std::move(stretch)} {
    chooseShape(workshop.device, bytes);
    for (const Sheet sheet : source.sheets())
        sheets_[sheet] = makeSheet(workshop, source, sheet, toInt3(slots_ * padded_));
    values_.emplace(sheets_[Sheet::Values]->array());
    table_.resize(product(count_));
    deviceTable_ = workshop.buffer("brick table", uint64_t{table_.size() * sizeof(Float4)});
    wanted_ = workshop.buffer("wanted bricks", uint64_t{table_.size() + 1});
    held_.resize(product(slots_) - coarseSlots_);

    // Rows are cheap to lengthen; chunks are decoded whole, so their aprons are best shared.
    const VoxelFile* file = source.volume().file();
    const auto bricks =
        static_cast<int64_t>(std::clamp<size_t>(capacity() / 8, 1, 512 * 32 / side_));
    group_ = file && file->source->access() == Access::Chunks
                 ? Index3{std::clamp<int64_t>(std::cbrt(bricks + .5), 1, 256 / side_)}
                 : Index3{bricks, 1, 1};
    reset();
}

void BrickCache::chooseShape(const Device& device, uint64_t bytes) {
    const Index3 size = source_.volume().info().size;
    const auto slotsWith = [&](int side) {
        side_ = side;
        count_ = (size + int64_t{1}) / int64_t{side} + int64_t{1};
        padded_ = min(size, Index3{side}) + 2 * apron;
        const uint64_t tables = (sizeof(Float4) + 1) * product(count_) + 1;
        return static_cast<int64_t>((bytes - std::min(bytes, tables)) /
                                    (product(padded_) * source_.texelBytes()));
    };
    // Large bricks spend less on aprons and tables, but one ray's must fit many times over.
    int side = 32;
    while (product(thinned(size, side)) > 1 << 20) side *= 2;
    int64_t slots = slotsWith(side);
    while (side > 8 && slots < 8 * (count_.x + count_.y + count_.z) && product(count_) < 1 << 17 &&
           slots < product(count_))
        slots = slotsWith(side /= 2);
    // With too few, the manager refuses the textures, and says what they need.
    slots_ = arrange(device, std::min(std::max<int64_t>(slots, 8), product(count_) * 5 / 4 + 8),
                     padded_);

    for (coarseStep_ = std::max<int64_t>(overviewStep(size), 2);; coarseStep_ *= 2) {
        coarseCount_ = thinned(count_, coarseStep_);
        coarseSlots_ = product(coarseCount_);
        if (std::cmp_less_equal(coarseSlots_, std::max<int64_t>(product(slots_) / 8, 1))) break;
    }
}

PagesView BrickCache::view() const {
    return {deviceTable_->pointer<Float4>(), wanted_->pointer<Byte>(), toInt3(count_), 1.f / side_};
}

Index3 BrickCache::placeOf(int brick) const { return unflattened(brick, count_); }

Index3 BrickCache::cornerOf(Index3 brick) const { return brick * int64_t{side_} - apron; }

TexelRegion BrickCache::slot(size_t index) const {
    return {toInt3(unflattened(static_cast<int64_t>(index), slots_) * padded_), toInt3(padded_)};
}

Float4 BrickCache::entry(size_t slotIndex, Index3 brick, int64_t step) const {
    // A thinned volume's first voxel lies on the whole one's.
    const float scale = 1.f / step;
    const Float3 offset =
        convert<float>(slot(slotIndex).first - toInt3(cornerOf(brick))) + .5f * (1 - scale);
    return {offset.x, offset.y, offset.z, scale};
}

Float4 BrickCache::coarseEntry(int brick) const {
    const Index3 coarse = placeOf(brick) / coarseStep_;
    return entry((coarse.z * coarseCount_.y + coarse.y) * coarseCount_.x + coarse.x, coarse,
                 coarseStep_);
}

void BrickCache::fill(Sheet sheet, size_t slotIndex, const Voxels& from, Index3 first) const {
    uploadBox(*sheets_.at(sheet), slot(slotIndex), from, first);
    if (sheet == Sheet::Values) stretch_.apply(*values_, slot(slotIndex));
}

void BrickCache::reset() {
    for (const Sheet sheet : source_.sheets()) {
        const Voxels coarse = source_.readThinned(sheet, coarseStep_);
        for (size_t i = 0; i < coarseSlots_; ++i) {
            const Index3 corner = cornerOf(unflattened(static_cast<int64_t>(i), coarseCount_));
            fill(sheet, i, gatherVoxels(coarse, corner, padded_), Index3{0});
        }
    }
    for (int brick = 0; brick < std::ssize(table_); ++brick) table_[brick] = coarseEntry(brick);
    deviceTable_->upload(table_);
    wanted_->zero();
    std::ranges::fill(held_, -1);
    loads_ = 0;
}

std::vector<int> BrickCache::takeWanted() {
    std::vector<int> bricks;
    Byte any = 0;
    wanted_->download(&any, 1);
    if (any == 0) return bricks;
    const auto flags = wanted_->download<Byte>();
    wanted_->zero();
    for (int brick = 0; brick < std::ssize(table_); ++brick)
        if (flags[brick + 1] != 0) bricks.push_back(brick);
    return bricks;
}

void BrickCache::load(std::vector<int> bricks, Progress& progress) {
    const auto groupOf = [&](int brick) {
        const Index3 group = placeOf(brick) / group_;
        return std::tuple{group.z, group.y, group.x};
    };
    std::ranges::stable_sort(bricks, {}, groupOf);
    try {
        for (auto first = bricks.begin(), end = first; first != bricks.end(); first = end) {
            progress.advance(0);
            end = std::ranges::upper_bound(first, bricks.end(), groupOf(*first), {}, groupOf);
            loadTogether({first, end});
        }
    } catch (...) {
        reset();  // slots that the device's table still names may have been overwritten
        throw;
    }
    deviceTable_->upload(table_);
}

void BrickCache::loadTogether(std::span<const int> bricks) {
    Index3 low = placeOf(bricks[0]), high = low;
    for (const int brick : bricks) {
        low = min(low, placeOf(brick));
        high = max(high, placeOf(brick));
    }
    const auto slotFor = [&](size_t i) { return (loads_ + i) % capacity(); };
    for (const Sheet sheet : source_.sheets()) {
        const Voxels box =
            source_.read(sheet, cornerOf(low), (high - low) * int64_t{side_} + padded_);
        for (size_t i = 0; i < bricks.size(); ++i)
            fill(sheet, coarseSlots_ + slotFor(i), box,
                 (placeOf(bricks[i]) - low) * int64_t{side_});
    }
    for (size_t i = 0; i < bricks.size(); ++i) {
        if (const int evicted = std::exchange(held_[slotFor(i)], bricks[i]); evicted >= 0)
            table_[evicted] = coarseEntry(evicted);
        table_[bricks[i]] = entry(coarseSlots_ + slotFor(i), placeOf(bricks[i]), 1);
    }
    loads_ += bricks.size();
}

}  // namespace lucivox
