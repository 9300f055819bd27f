#include <lucivox/io/array_source.hpp>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <vector>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/checked_source.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox {
namespace {

/// Small enough to still be in the cache when it is swapped or picked from.
constexpr int64_t pieceBytes = 512 << 10;

/// A selection's numbers in a stream.
struct StridedBox {
    int64_t start, width;
    Index3 size, step;

    [[nodiscard]] int64_t bytes() const { return size.x * size.y * size.z * width; }
    [[nodiscard]] bool contiguous() const {
        return (size.x == 1 || step.x == width) && (size.y == 1 || step.y == size.x * width) &&
               (size.z == 1 || step.z == size.x * size.y * width);
    }
};

void forEachPiece(const ByteStream& stream, int64_t count,
                  const std::function<void(int64_t)>& work) {
    if (!stream.sequential()) {
        parallelFor(count, work);
        return;
    }
    for (int64_t piece = 0; piece < count; ++piece) work(piece);
}

template <size_t Width>
void pickEvery(int64_t step, const std::byte* from, std::byte* to, int64_t count) {
    for (int64_t i = 0; i < count; ++i) std::memcpy(to + i * Width, from + i * step, Width);
}

void pickRow(const StridedBox& box, const std::byte* from, std::byte* to, int64_t count) {
    if (box.step.x == box.width) {
        std::memcpy(to, from, count * box.width);
        return;
    }
    constexpr std::array byWidth{pickEvery<1>, pickEvery<2>, pickEvery<4>, pickEvery<8>};
    byWidth.at(std::countr_zero<uint64_t>(box.width))(box.step.x, from, to, count);
}

using PieceDone = std::function<void(std::span<std::byte>)>;

void readContiguous(ByteStream& stream, const StridedBox& box, std::byte* out, Progress& progress,
                    const PieceDone& done) {
    // One huge page a thread, or they would queue for the same page fault.
    const int64_t length = stream.sequential() ? pieceBytes : 2 << 20;
    forEachPiece(stream, (box.bytes() + length - 1) / length, [&](int64_t piece) {
        const int64_t at = piece * length;
        const std::span part(out + at, std::min(length, box.bytes() - at));
        stream.read(box.start + at, part, progress);
        done(part);
    });
}

void readStrided(ByteStream& stream, const StridedBox& box, std::byte* out, Progress& progress,
                 const PieceDone& done) {
    const auto spanOf = [&](int64_t columns) { return (columns - 1) * box.step.x + box.width; };
    // Reading across a small gap costs less than another read.
    constexpr int64_t smallGap = 4096;
    const int64_t columnsAtOnce = std::clamp<int64_t>(pieceBytes / box.step.x, 1, box.size.x);
    const bool joinRows =
        columnsAtOnce == box.size.x && box.step.y - spanOf(box.size.x) <= smallGap;
    const int64_t rowsAtOnce = joinRows ? std::max<int64_t>(pieceBytes / box.step.y, 1) : 1;
    const int64_t rowBytes = box.size.x * box.width;

    forEachPiece(stream, box.size.z, [&](int64_t z) {
        std::byte* const slice = out + z * box.size.y * rowBytes;
        std::vector<std::byte> buffer;
        for (int64_t y = 0; y < box.size.y; y += rowsAtOnce) {
            const int64_t rows = std::min(rowsAtOnce, box.size.y - y);
            for (int64_t x = 0; x < box.size.x; x += columnsAtOnce) {
                const int64_t columns = std::min(columnsAtOnce, box.size.x - x);
                buffer.resize((rows - 1) * box.step.y + spanOf(columns));
                stream.read(box.start + x * box.step.x + y * box.step.y + z * box.step.z, buffer,
                            progress);
                for (int64_t row = 0; row < rows; ++row)
                    pickRow(box, &buffer[row * box.step.y],
                            slice + (y + row) * rowBytes + x * box.width, columns);
            }
            done({slice + y * rowBytes, static_cast<size_t>(rows * rowBytes)});
        }
    });
}

int64_t offsetOf(const ArrayLayout& layout, Index3 voxel, int channel, int frame) {
    return checkedSum(
        layout.offset, checkedProduct(voxel.x, layout.step.x),
        checkedProduct(voxel.y, layout.step.y), checkedProduct(voxel.z, layout.step.z),
        checkedProduct(channel, layout.channelStep), checkedProduct(frame, layout.frameStep));
}

class ArraySource final : public VolumeSource {
public:
    ArraySource(VolumeInfo info, Stream stream, const ArrayLayout& layout)
        : info_{std::move(info)}, stream_{std::move(stream)}, layout_{layout} {}

    [[nodiscard]] const VolumeInfo& info() const override { return info_; }

    Voxels read(const Selection& selection, Progress& progress) override {
        auto voxels = readArray(*stream_, layout_, info_.type, selection, progress);
        const int64_t last = offsetOf(layout_, selection.first + selection.size - int64_t{1},
                                      selection.channel, selection.frame);
        if (const uint64_t end = layout_.end(info_); last + byteSize(info_.type) == end)
            stream_->finish(end);
        return voxels;
    }

private:
    VolumeInfo info_;
    Stream stream_;
    ArrayLayout layout_;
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
    const StridedBox box{
        .start = offsetOf(layout, selection.first, selection.channel, selection.frame),
        .width = static_cast<int64_t>(byteSize(type)),
        .size = selection.size,
        .step = glm::max(layout.step, Index3{1})};
    const bool swapped = layout.order != std::endian::native && box.width > 1;
    if (const auto whole = box.contiguous() && !swapped ? stream.mapped() : Bytes{}; whole.data) {
        auto part = whole.slice(box.start, box.bytes());
        if (reinterpret_cast<uintptr_t>(part.data.get()) % box.width == 0)
            return {type, box.size, std::move(part.data)};
    }
    auto memory = allocateBytes(box.bytes());
    progress.begin("Reading", box.bytes());
    const auto copy = box.contiguous() ? readContiguous : readStrided;
    copy(stream, box, memory.get(), progress, [&](std::span<std::byte> piece) {
        if (swapped) swapBytes(piece, box.width);
        progress.advance(std::ssize(piece));
    });
    return {type, box.size, std::move(memory)};
}

std::unique_ptr<VolumeSource> arraySource(VolumeInfo info, Stream stream,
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
