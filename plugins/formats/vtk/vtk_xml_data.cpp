#include "vtk_xml_data.hpp"

#include <lz4.h>
#include <lzma.h>

#include <algorithm>
#include <array>
#include <mutex>

#include <lucivox/io/compression.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox {
namespace {

/// Decodes base64 at any offset. Padding decodes as zeros, so every four letters are three bytes.
class Base64Stream final : public ByteStream {
public:
    Base64Stream(SharedStream letters, uint64_t start)
        : letters_{std::move(letters)}, start_{start} {
        requireBytes(letters_->sizeLimit(), start, 0);
    }

    [[nodiscard]] uint64_t sizeLimit() const override {
        return (letters_->sizeLimit() - start_) / 4 * 3;
    }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& progress) override {
        if (offset >= sizeLimit() || out.empty()) return 0;
        const size_t count = std::min(out.size(), sizeLimit() - offset);
        const size_t groups = (offset % 3 + count + 2) / 3;
        std::vector<std::byte> buffer(4 * groups);
        letters_->read(start_ + offset / 3 * 4, buffer, progress);
        uint32_t seen = 0;
        for (size_t group = 0; group < groups; ++group) {
            const auto value = [&](size_t i) {
                return values[static_cast<size_t>(buffer[4 * group + i])];
            };
            const uint32_t bits = value(0) << 18U | value(1) << 12U | value(2) << 6U | value(3);
            seen |= bits;
            buffer[3 * group] = static_cast<std::byte>(bits >> 16U);
            buffer[3 * group + 1] = static_cast<std::byte>(bits >> 8U);
            buffer[3 * group + 2] = static_cast<std::byte>(bits);
        }
        if (seen >> 24U != 0) fail("its base64 data is damaged or truncated");
        std::ranges::copy(std::span{buffer}.subspan(offset % 3, count), out.begin());
        return count;
    }

    [[nodiscard]] bool isPadding(uint64_t offset) const {
        std::byte letter{};
        letters_->read(start_ + offset / 3 * 4 + offset % 3 + 1, {&letter, 1});
        return letter == std::byte{'='};
    }

private:
    static constexpr auto values = [] {
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<uint32_t, 256> table{};
        table.fill(UINT32_MAX);
        table['='] = 0;
        for (uint32_t i = 0; i < alphabet.size(); ++i) table[alphabet[i]] = i;
        return table;
    }();

    SharedStream letters_;
    uint64_t start_;
};

size_t expandBlock(VtkEncoding::Compressor compressor, std::span<const std::byte> in,
                   std::span<std::byte> out) {
    if (compressor == VtkEncoding::Compressor::Zlib) return inflateChunk(Deflate::Zlib, in, out);
    if (compressor == VtkEncoding::Compressor::Lz4)
        return std::max(
            0, LZ4_decompress_safe(reinterpret_cast<const char*>(in.data()),
                                   reinterpret_cast<char*>(out.data()), static_cast<int>(in.size()),
                                   static_cast<int>(out.size())));
    uint64_t memoryLimit = 256 << 20;
    size_t consumed = 0, produced = 0;
    const auto status = lzma_stream_buffer_decode(
        &memoryLimit, 0, nullptr, reinterpret_cast<const uint8_t*>(in.data()), &consumed, in.size(),
        reinterpret_cast<uint8_t*>(out.data()), &produced, out.size());
    return status == LZMA_OK ? produced : 0;
}

/// Blocks of one size, compressed one by one, so that threads can expand them side by side.
class BlockStream final : public ByteStream {
public:
    BlockStream(SharedStream stored, VtkEncoding::Compressor compressor,
                std::vector<int64_t> starts, uint64_t blockBytes, uint64_t size)
        : stored_{std::move(stored)},
          compressor_{compressor},
          starts_{std::move(starts)},
          blockBytes_{blockBytes},
          size_{size} {}

    [[nodiscard]] uint64_t sizeLimit() const override { return size_; }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& progress) override {
        size_t done = 0;
        while (done < out.size() && offset + done < size_) {
            const size_t block = (offset + done) / blockBytes_, at = (offset + done) % blockBytes_;
            const auto part = out.subspan(done, std::min(out.size() - done, lengthOf(block) - at));
            if (part.size() == lengthOf(block))
                expand(block, part, progress);
            else
                std::copy_n(kept(block, progress)->data() + at, part.size(), part.data());
            done += part.size();
        }
        return done;
    }

private:
    using Block = std::shared_ptr<std::vector<std::byte>>;

    [[nodiscard]] size_t lengthOf(size_t block) const {
        return std::min(blockBytes_, size_ - block * blockBytes_);
    }

    void expand(size_t block, std::span<std::byte> out, Progress& progress) const {
        std::vector<std::byte> compressed(starts_[block + 1] - starts_[block]);
        stored_->read(starts_[block], compressed, progress);
        if (expandBlock(compressor_, compressed, out) != out.size())
            fail("block {} of its compressed data is damaged", block);
    }

    /// A block that is read in parts is expanded once, while it is among the latest few.
    Block kept(size_t block, Progress& progress) {
        auto& slot = slots_.at(block % slots_.size());
        const std::scoped_lock lock{slot.mutex};
        if (!slot.bytes || slot.block != block) {
            auto bytes = std::make_shared<std::vector<std::byte>>(lengthOf(block));
            expand(block, *bytes, progress);
            slot.bytes = std::move(bytes);
            slot.block = block;
        }
        return slot.bytes;
    }

    struct Slot {
        std::mutex mutex;
        size_t block = 0;
        Block bytes;
    };

    SharedStream stored_;
    VtkEncoding::Compressor compressor_;
    std::vector<int64_t> starts_;
    uint64_t blockBytes_, size_;
    std::array<Slot, 16> slots_;
};

std::vector<int64_t> readCounts(ByteStream& stream, int64_t offset, int64_t count,
                                const VtkEncoding& encoding) {
    const int64_t size = checkedProduct(count, encoding.countWidth);
    requireBytes(stream.sizeLimit(), offset, size);
    std::string bytes(size, '\0');
    stream.read(offset, std::as_writable_bytes(std::span{bytes}));
    std::vector<int64_t> counts;
    for (size_t at = 0; at < bytes.size(); at += encoding.countWidth)
        counts.push_back(encoding.countWidth == 4
                             ? loadNumber<uint32_t>(bytes, at, encoding.order)
                             : checkedSum(loadNumber<int64_t>(bytes, at, encoding.order)));
    return counts;
}

}  // namespace

StreamAt vtkArrayData(SharedStream stored, int64_t offset, const VtkEncoding& encoding,
                      int64_t bytes) {
    std::shared_ptr<Base64Stream> base64;
    if (encoding.base64)
        stored = base64 = std::make_shared<Base64Stream>(stored, std::exchange(offset, 0));
    // Writers may encode the counts and the data together, or each with its own padding.
    const auto dataAfter = [&](int64_t counts) {
        const int64_t end = checkedSum(offset, checkedProduct(counts, encoding.countWidth));
        return base64 && end % 3 != 0 && base64->isPadding(end) ? end + 3 - end % 3 : end;
    };
    if (encoding.compressor == VtkEncoding::Compressor::None) {
        if (const int64_t stated = readCounts(*stored, offset, 1, encoding)[0]; stated < bytes)
            fail("its array has {} bytes, but its extent needs {}", stated, bytes);
        return {stored, dataAfter(1)};
    }

    constexpr int64_t leadingCounts = 3;  // the blocks, the size of each, and that of the last
    const int64_t blocks = readCounts(*stored, offset, 1, encoding)[0];
    const auto counts = readCounts(*stored, offset, leadingCounts + blocks, encoding);
    const int64_t blockBytes = counts[1], lastBytes = counts[2] == 0 ? blockBytes : counts[2];
    if (blocks == 0 || blockBytes == 0 || lastBytes > blockBytes ||
        checkedProduct(blocks - 1, blockBytes) + lastBytes != bytes)
        fail("its {} compressed blocks of {} bytes do not make the {} that its extent needs",
             blocks, blockBytes, bytes);
    std::vector<int64_t> starts{dataAfter(leadingCounts + blocks)};
    const int64_t bestRatio =
        encoding.compressor == VtkEncoding::Compressor::Lzma ? 8192 : maxDeflateRatio;
    for (int64_t block = 0; block < blocks; ++block) {
        const int64_t from = counts[leadingCounts + block],
                      to = block + 1 < blocks ? blockBytes : lastBytes;
        if (to / bestRatio > from || !std::in_range<int>(std::max(from, to)))
            fail("a compressed block of {} bytes cannot be expanded to {}", from, to);
        starts.push_back(checkedSum(starts.back(), from));
    }
    requireBytes(stored->sizeLimit(), 0, starts.back());
    return {std::make_shared<BlockStream>(std::move(stored), encoding.compressor, std::move(starts),
                                          blockBytes, bytes)};
}

}  // namespace lucivox
