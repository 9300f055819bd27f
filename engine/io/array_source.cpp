#include <lucivox/io/array_source.hpp>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <map>
#include <vector>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/checked_source.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox {
namespace {

/// Small enough to still be in the cache when it is picked from.
constexpr int64_t pieceBytes = 256 << 10;

int64_t offsetOf(const ArrayLayout& layout, Index3 voxel, int channel, int frame) {
    return checkedSum(
        layout.offset, checkedProduct(voxel.x, layout.step.x),
        checkedProduct(voxel.y, layout.step.y), checkedProduct(voxel.z, layout.step.z),
        checkedProduct(channel, layout.channelStep), checkedProduct(frame, layout.frameStep));
}

/// A selection's numbers in a stream.
struct StridedBox {
    StridedBox(const ArrayLayout& layout, VoxelType voxelType, const Selection& selection)
        : type{voxelType},
          width{static_cast<int64_t>(byteSize(type))},
          start{offsetOf(layout, selection.first, selection.channel, selection.frame)},
          size{selection.size},
          step{glm::max(layout.step, Index3{width})},
          swapped{layout.order != std::endian::native && width > 1} {}

    [[nodiscard]] int64_t bytes() const { return size.x * size.y * size.z * width; }
    [[nodiscard]] int64_t end() const {
        const Index3 reach = (size - int64_t{1}) * step;
        return start + reach.x + reach.y + reach.z + width;
    }
    [[nodiscard]] bool contiguous() const { return end() - start == bytes(); }

    VoxelType type;
    int64_t width, start;
    Index3 size, step;
    bool swapped;
};

void forEachPiece(const ByteStream& stream, int64_t count,
                  const std::function<void(int64_t)>& work) {
    if (!stream.sequential()) {
        parallelFor(count, work);
        return;
    }
    for (int64_t piece = 0; piece < count; ++piece) work(piece);
}

void pickRow(const StridedBox& box, const std::byte* from, std::byte* to, int64_t count) {
    copyNumbers(from, box.step.x, std::span(to, count * box.width), box.width);
    if (box.swapped) swapBytes(std::span(to, count * box.width), box.width);
}

/// A little data that claims to expand enormously must prove it before any memory is spent.
void refuseFalseBomb(ByteStream& stream, const StridedBox& box, Progress& progress) {
    constexpr int64_t large = 512 << 20;
    constexpr uint64_t suspectRatio = 200;
    if (!stream.sequential() || box.bytes() < large ||
        box.bytes() / suspectRatio < stream.sizeLimit() / maxDeflateRatio)
        return;
    std::byte last{};
    stream.read(box.end() - 1, {&last, 1}, progress);
}

Voxels readContiguous(ByteStream& stream, const StridedBox& box, Progress& progress) {
    if (const auto whole = box.swapped ? Bytes{} : stream.mapped(); whole.data) {
        auto part = whole.slice(box.start, box.bytes());
        if (reinterpret_cast<uintptr_t>(part.data.get()) % box.width == 0)
            return {box.type, box.size, std::move(part.data)};
    }
    refuseFalseBomb(stream, box, progress);
    auto memory = allocateBytes(box.bytes());
    progress.begin("Reading", box.bytes());
    // Compressed data spreads a long read over the cores itself. Otherwise each thread takes a
    // huge page, or they would queue for the same page fault.
    const int64_t share = stream.sequential() ? 64 << 20 : 2 << 20;
    forEachPiece(stream, (box.bytes() + share - 1) / share, [&](int64_t index) {
        const std::span piece(memory.get() + index * share,
                              std::min(share, box.bytes() - index * share));
        stream.read(box.start + index * share, piece, progress);
        if (box.swapped) swapBytes(piece, box.width);
        progress.advance(std::ssize(piece));
    });
    return {box.type, box.size, std::move(memory)};
}

/// Reads the box and, in the same pass, the `planes` - 1 whose numbers follow each of its own.
std::vector<Voxels> readStrided(ByteStream& stream, const StridedBox& box, int64_t planes,
                                Progress& progress) {
    refuseFalseBomb(stream, box, progress);
    std::vector<Voxels> voxels;
    std::vector<std::byte*> outputs;
    for (int64_t plane = 0; plane < planes; ++plane) {
        auto memory = allocateBytes(box.bytes());
        outputs.push_back(memory.get());
        voxels.push_back({box.type, box.size, std::move(memory)});
    }
    const auto spanOf = [&](int64_t columns) {
        return (columns - 1) * box.step.x + planes * box.width;
    };
    constexpr int64_t smallGap = 4096;  // reading across it costs less than another read
    const int64_t columnsAtOnce = std::clamp<int64_t>(pieceBytes / box.step.x, 1, box.size.x);
    const bool joinRows =
        columnsAtOnce == box.size.x && box.step.y - spanOf(box.size.x) <= smallGap;
    const int64_t rowsAtOnce = joinRows ? std::max<int64_t>(pieceBytes / box.step.y, 1) : 1;

    progress.begin("Reading", box.size.z);
    forEachPiece(stream, box.size.z, [&](int64_t z) {
        std::vector<std::byte> buffer;
        for (int64_t y = 0; y < box.size.y; y += rowsAtOnce) {
            const int64_t rows = std::min(rowsAtOnce, box.size.y - y);
            for (int64_t x = 0; x < box.size.x; x += columnsAtOnce) {
                const int64_t columns = std::min(columnsAtOnce, box.size.x - x);
                buffer.resize((rows - 1) * box.step.y + spanOf(columns));
                stream.read(box.start + x * box.step.x + y * box.step.y + z * box.step.z, buffer,
                            progress);
                for (int64_t row = 0; row < rows; ++row) {
                    const int64_t at = ((z * box.size.y + y + row) * box.size.x + x) * box.width;
                    for (int64_t plane = 0; plane < planes; ++plane)
                        pickRow(box, &buffer[row * box.step.y + plane * box.width],
                                outputs[plane] + at, columns);
                }
            }
        }
        progress.advance();
    });
    return voxels;
}

class ArraySource final : public VolumeSource {
public:
    ArraySource(VolumeInfo info, SharedStream stream, const ArrayLayout& layout)
        : info_{std::move(info)}, stream_{std::move(stream)}, layout_{layout} {}

    [[nodiscard]] const VolumeInfo& info() const override { return info_; }
    [[nodiscard]] Access access() const override {
        if (!stream_->sequential()) return Access::Anywhere;
        return std::cmp_equal(layout_.step.x, byteSize(info_.type)) ? Access::Slices
                                                                    : Access::Whole;
    }

    Voxels read(const Selection& selection, Progress& progress) override {
        const StridedBox box{layout_, info_.type, selection};
        const bool sameBox = selection.first == last_.first && selection.size == last_.size;
        last_ = selection;
        if (auto ready = ahead_.extract(box.start); ready && sameBox) return ready.mapped();
        ahead_.clear();

        const int64_t planes = planesToRead(box, sameBox);
        const auto voxels = planes == 1 && box.contiguous()
                                ? std::vector{readContiguous(*stream_, box, progress)}
                                : readStrided(*stream_, box, planes, progress);
        if (const int64_t end = layout_.end(info_); box.end() + (planes - 1) * box.width == end)
            stream_->finish(end);
        for (int64_t plane = 1; plane < planes; ++plane)
            ahead_[box.start + plane * box.width] = voxels[plane];
        return voxels[0];
    }

private:
    /// Interleaved channels or frames would each cost a pass over the whole array. So a colour's
    /// are read together, and so are more once a second one is asked for.
    [[nodiscard]] int64_t planesToRead(const StridedBox& box, bool sameBox) const {
        const int64_t interleaved = box.step.x / box.width;
        if (interleaved == 1 || (interleaved > 4 && !sameBox)) return 1;
        const int64_t before = (box.start - layout_.offset) % box.step.x / box.width;
        const int64_t left = (layout_.end(info_) - box.end()) / box.width + 1;
        const auto room = static_cast<int64_t>(std::min(availableMemory() / 4, uint64_t{1} << 30));
        constexpr int64_t mostPlanes = 256;
        return std::min({interleaved - before, left, 1 + room / box.bytes(), mostPlanes});
    }

    VolumeInfo info_;
    SharedStream stream_;
    ArrayLayout layout_;
    Selection last_;
    std::map<int64_t, Voxels> ahead_;  ///< other planes of the box `last_`, by their offset
};

}  // namespace

ArrayLayout ArrayLayout::packed(const VolumeInfo& info, std::string_view axes, int64_t offset,
                                std::endian order) {
    checkSizes(info);
    ArrayLayout layout{.offset = offset, .order = order};
    const std::array steps{&layout.step.x, &layout.step.y, &layout.step.z, &layout.channelStep,
                           &layout.frameStep};
    const std::array<int64_t, 5> lengths{info.size.x, info.size.y, info.size.z, info.channels,
                                         info.frames};
    auto step = static_cast<int64_t>(byteSize(info.type));
    for (const char name : axes) {
        const size_t axis = std::string_view{"xyzct"}.find(name);
        *steps.at(axis) = step;
        step = checkedProduct(step, lengths.at(axis));
    }
    return layout;
}

int64_t ArrayLayout::end(const VolumeInfo& info) const {
    return checkedSum(offsetOf(*this, info.size - int64_t{1}, info.channels - 1, info.frames - 1),
                      byteSize(info.type));
}

Voxels readArray(ByteStream& stream, const ArrayLayout& layout, VoxelType type,
                 const Selection& selection, Progress& progress) {
    const StridedBox box{layout, type, selection};
    return box.contiguous() ? readContiguous(stream, box, progress)
                            : readStrided(stream, box, 1, progress)[0];
}

std::unique_ptr<VolumeSource> arraySource(VolumeInfo info, SharedStream stream,
                                          const ArrayLayout& layout) {
    checkSizes(info);
    if (const uint64_t end = layout.end(info); end > stream->sizeLimit())
        fail("is truncated: it {} {} bytes, but {}x{}x{} {} voxels{} need {}",
             stream->sequential() ? "can expand to at most" : "has", stream->sizeLimit(),
             info.size.x, info.size.y, info.size.z, typeName(info.type),
             info.channels > 1 || info.frames > 1 ? " in all channels and frames" : "", end);
    return std::make_unique<ArraySource>(std::move(info), std::move(stream), layout);
}

}  // namespace lucivox
