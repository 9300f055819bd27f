#include <lucivox/io/compression.hpp>

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <vector>

#include <lucivox/core/handle.hpp>

namespace lucivox {
namespace {

constexpr std::string_view gzipMagic = "\x1f\x8b\x08";

/// ISA-L is as fast as libdeflate, and can stop and resume: its state is a plain struct.
class InflateStream final : public ByteStream {
public:
    InflateStream(Deflate wrapper, Bytes compressed)
        : wrapper_{wrapper}, compressed_{std::move(compressed)} {
        startMember();
    }

    [[nodiscard]] uint64_t sizeLimit() const override { return compressed_.size * maxDeflateRatio; }
    [[nodiscard]] bool sequential() const override { return true; }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& progress) override {
        resumeBefore(offset);
        std::vector<std::byte> skipped(std::min(offset - now_.produced, stepBytes));
        while (now_.produced < offset) {
            const size_t count = std::min(skipped.size(), offset - now_.produced);
            if (produce(std::span{skipped}.first(count)) == 0) return 0;
            progress.advance(0);
        }
        size_t done = 0;
        while (done < out.size()) {
            const size_t count = produce(out.subspan(done, std::min(out.size() - done, stepBytes)));
            if (count == 0) break;
            done += count;
        }
        return done;
    }

    /// The checksum follows the data. What may be a bomb after the voxels is not followed far.
    void finish(uint64_t offset) override {
        std::vector<std::byte> rest(stepBytes);
        for (uint64_t past = 0; past < markSpacing; past += rest.size()) {
            if (readSome(offset + past, rest, Progress::unwatched()) == rest.size()) continue;
            if (memberEnded()) return;
            fail("is truncated: the compressed data ends before its checksum");
        }
    }

private:
    struct Position {
        inflate_state state;
        uint64_t consumed, produced;
    };
    static constexpr uint64_t stepBytes = 256 << 10;
    static constexpr uint64_t markSpacing = 16 << 20;  // a mark takes 0.5% of this

    [[nodiscard]] bool memberEnded() const { return now_.state.block_state == ISAL_BLOCK_FINISH; }

    void startMember() {
        isal_inflate_init(&now_.state);
        constexpr std::array flags{ISAL_DEFLATE, ISAL_ZLIB, ISAL_GZIP};
        now_.state.crc_flag = flags.at(static_cast<size_t>(wrapper_));
    }

    void resumeBefore(uint64_t offset) {
        const auto after = std::ranges::upper_bound(marks_, offset, {}, &Position::produced);
        if (after != marks_.begin()) {
            const auto& mark = *std::prev(after);
            if (now_.produced > offset || now_.produced < mark.produced) now_ = mark;
        } else if (now_.produced > offset) {
            now_.consumed = now_.produced = 0;
            startMember();
        }
    }

    /// Returns 0 only at the end of the data.
    size_t produce(std::span<std::byte> out) {
        if (now_.produced >= (marks_.size() + 1) * markSpacing) marks_.push_back(now_);
        auto& state = now_.state;
        for (;;) {
            const auto rest = compressed_.text().substr(now_.consumed);
            if (memberEnded()) {
                if (wrapper_ != Deflate::Gzip || !rest.starts_with(gzipMagic)) return 0;
                startMember();
            }
            const auto offered = static_cast<uint32_t>(std::min<size_t>(rest.size(), 1U << 30));
            state.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(rest.data()));
            state.avail_in = offered;
            state.next_out = reinterpret_cast<uint8_t*>(out.data());
            state.avail_out = static_cast<uint32_t>(out.size());
            if (const int status = isal_inflate(&state); status != ISAL_DECOMP_OK) {
                now_.produced = UINT64_MAX;  // the next read must not go on from this state
                fail("the compressed data is damaged{}",
                     status == ISAL_INCORRECT_CHECKSUM ? ": its checksum is wrong" : "");
            }
            const size_t count = out.size() - state.avail_out;
            now_.consumed += offered - state.avail_in;
            now_.produced += count;
            if (count > 0 || (offered == state.avail_in && !memberEnded())) return count;
        }
    }

    Deflate wrapper_;
    Bytes compressed_;
    Position now_{};
    std::vector<Position> marks_;
};

}  // namespace

Deflate deflateWrapper(std::string_view bytes) {
    return bytes.starts_with(gzipMagic) ? Deflate::Gzip : Deflate::Zlib;
}

size_t inflateChunk(Deflate wrapper, std::span<const std::byte> compressed,
                    std::span<std::byte> out) {
    const Handle<libdeflate_decompressor*, libdeflate_free_decompressor> inflater{
        libdeflate_alloc_decompressor()};
    if (!inflater) throw std::bad_alloc{};
    constexpr std::array functions{libdeflate_deflate_decompress, libdeflate_zlib_decompress,
                                   libdeflate_gzip_decompress};
    size_t count = 0;
    const auto status = functions.at(static_cast<size_t>(wrapper))(
        inflater.get(), compressed.data(), compressed.size(), out.data(), out.size(), &count);
    if (status == LIBDEFLATE_INSUFFICIENT_SPACE)
        fail("the compressed data expands to more than the {} bytes expected", out.size());
    if (status != LIBDEFLATE_SUCCESS) fail("the compressed data is damaged or truncated");
    return count;
}

Stream inflateStream(Deflate wrapper, Bytes compressed) {
    return std::make_shared<InflateStream>(wrapper, std::move(compressed));
}

Stream unzipped(const Stream& file) {
    if (file->head(gzipMagic.size()) != gzipMagic) return file;
    return inflateStream(Deflate::Gzip, file->mapped());
}

Stream unzippedInMemory(const Stream& file) {
    auto stream = unzipped(file);
    if (!stream->sequential()) return stream;
    constexpr uint64_t limit = 256 << 20;
    const uint64_t size = stream->countBytes(limit + 1);
    if (size > limit) fail("expands to more than 256 MiB; unzip it first");
    stream->finish(size);
    return memoryStream(Bytes::own(stream->head(size)));
}

}  // namespace lucivox
