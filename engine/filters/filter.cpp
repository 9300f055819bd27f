#include <lucivox/filters/filter.hpp>

#include <blosc.h>
#include <isa-l/crc.h>
#include <lz4.h>
#include <zstd.h>
extern "C" {
#include <lzf.h>
}

#include <algorithm>
#include <climits>
#include <vector>

#include <lucivox/core/handle.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/volume/vectorise.hpp>

namespace lucivox {
namespace {

using Stored = std::span<const std::byte>;
using Room = std::span<std::byte>;

std::string_view asText(Stored bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void requireSound(bool sound, std::string_view codec) {
    if (!sound) fail("the {} data is damaged, truncated or larger than its chunk", codec);
}

size_t undoBlosc(Stored stored, Room out) {
    size_t claimed = 0;
    requireSound(blosc_cbuffer_validate(stored.data(), stored.size(), &claimed) == 0, "Blosc");
    const int length = blosc_decompress_ctx(stored.data(), out.data(), out.size(), 1);
    requireSound(length > 0, "Blosc");
    return length;
}

size_t undoZstd(Stored stored, Room out) {
    thread_local const Handle<ZSTD_DCtx*, ZSTD_freeDCtx> context{ZSTD_createDCtx()};
    if (!context) throw std::bad_alloc{};
    const size_t length =
        ZSTD_decompressDCtx(context.get(), out.data(), out.size(), stored.data(), stored.size());
    requireSound(ZSTD_isError(length) == 0, "Zstandard");
    return length;
}

size_t undoLz4(Stored block, Room out) {
    const int length = LZ4_decompress_safe(
        reinterpret_cast<const char*>(block.data()), reinterpret_cast<char*>(out.data()),
        static_cast<int>(std::min<size_t>(block.size(), INT_MAX)),
        static_cast<int>(std::min<size_t>(out.size(), INT_MAX)));
    requireSound(length > 0, "LZ4");
    return length;
}

/// Takes a block off the front of `stored`, after its big-endian length.
Stored takeBlock(Stored& stored) {
    const auto length = loadNumber<uint32_t>(asText(stored), 0, std::endian::big);
    requireBytes(stored.size(), 4, length);
    const auto block = stored.subspan(4, length);
    stored = stored.subspan(4 + block.size());
    return block;
}

/// Takes off the head that HDF5's LZ4 filters share, cuts `out` to size and returns a block's size.
size_t takeBlocksHead(Stored& stored, Room& out) {
    const auto total = loadNumber<uint64_t>(asText(stored), 0, std::endian::big);
    const auto blockBytes = loadNumber<uint32_t>(asText(stored), 8, std::endian::big);
    requireSound(total <= out.size() && blockBytes > 0, "LZ4");
    stored = stored.subspan(12);
    out = out.first(total);
    return blockBytes;
}

size_t undoLz4Blocks(Stored stored, Room out) {
    const size_t blockBytes = takeBlocksHead(stored, out);
    for (size_t at = 0; at < out.size(); at += blockBytes) {
        const auto room = out.subspan(at, std::min(blockBytes, out.size() - at));
        if (const auto block = takeBlock(stored); block.size() == room.size())
            std::ranges::copy(block, room.begin());
        else
            requireSound(undoLz4(block, room) == room.size(), "LZ4");
    }
    return out.size();
}

template <size_t Width>
void interleave(const std::byte* __restrict from, std::byte* __restrict to, size_t count) {
    vectorised([=] {
        for (size_t i = 0; i < count; ++i)
            for (size_t byte = 0; byte < Width; ++byte)
                to[i * Width + byte] = from[byte * count + i];
    });
}

size_t undoShuffle(Stored stored, Room out, size_t width) {
    requireSound(stored.size() <= out.size() && width > 0, "shuffled");
    const size_t count = stored.size() / width;
    switch (width) {
        case 2: interleave<2>(stored.data(), out.data(), count); break;
        case 4: interleave<4>(stored.data(), out.data(), count); break;
        default:
            for (size_t i = 0; i < count; ++i)
                for (size_t byte = 0; byte < width; ++byte)
                    out[i * width + byte] = stored[byte * count + i];
    }
    std::ranges::copy(stored.subspan(count * width), out.begin() + count * width);
    return stored.size();
}

/// A block holds bit 0 of every number, then bit 1, and so on.
void undoBitPlanes(Stored block, Room out, size_t width) {
    const size_t planeBytes = block.size() / width / 8;
    for (size_t group = 0; group < planeBytes; ++group) {
        for (size_t byte = 0; byte < width; ++byte) {
            uint64_t square = 0;
            for (size_t bit = 0; bit < 8; ++bit)
                square |= static_cast<uint64_t>(block[(8 * byte + bit) * planeBytes + group])
                          << 8 * bit;
            // Transposes 8 x 8 bits, by swapping the off-diagonal corners of ever larger squares.
            for (const auto& [shift, mask] : {std::pair{7, 0x00aa'00aa'00aa'00aaULL},
                                              {14, 0x0000'cccc'0000'ccccULL},
                                              {28, 0x0000'0000'f0f0'f0f0ULL}}) {
                const uint64_t differing = (square ^ square >> shift) & mask;
                square ^= differing ^ differing << shift;
            }
            for (size_t i = 0; i < 8; ++i)
                out[(8 * group + i) * width + byte] = static_cast<std::byte>(square >> 8 * i);
        }
    }
}

size_t undoBitShuffle(const ChunkFilter& filter, Stored stored, Room out) {
    const bool compressed = filter.kind == ChunkFilter::Kind::BitShuffleLz4;
    const size_t groupBytes = 8 * filter.width;
    constexpr size_t usualBlockBytes = 8192;
    size_t blockBytes =
        filter.blockLength > 0 ? filter.blockLength * filter.width : usualBlockBytes;
    if (compressed)
        blockBytes = takeBlocksHead(stored, out);
    else
        out = out.first(std::min(out.size(), stored.size()));
    requireSound(groupBytes > 0 && blockBytes % groupBytes == 0, "bit-shuffled");

    const size_t shuffledBytes = out.size() - out.size() % groupBytes;
    std::vector<std::byte> expanded;
    for (size_t at = 0; at < shuffledBytes; at += blockBytes) {
        const auto room = out.subspan(at, std::min(blockBytes, shuffledBytes - at));
        if (compressed) {
            const auto block = takeBlock(stored);
            constexpr size_t largestLz4Ratio = 256;
            expanded.resize(std::min(room.size(), largestLz4Ratio * block.size()));
            requireSound(undoLz4(block, expanded) == room.size(), "LZ4");
            undoBitPlanes(expanded, room, filter.width);
        } else {
            undoBitPlanes(stored.first(room.size()), room, filter.width);
            stored = stored.subspan(room.size());
        }
    }
    requireSound(stored.size() == out.size() - shuffledBytes, "bit-shuffled");
    std::ranges::copy(stored, out.begin() + shuffledBytes);
    return out.size();
}

size_t undoDelta(Stored stored, Room out, VoxelType type) {
    requireSound(stored.size() <= out.size(), "delta");
    visitType(type, [&]<class T>(T) {
        // Unsigned, because differences wrap around.
        using Sum = std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>,
                                       std::type_identity<T>>::type;
        Sum sum{}, difference{};
        for (size_t at = 0; at + sizeof sum <= stored.size(); at += sizeof sum) {
            std::memcpy(&difference, &stored[at], sizeof sum);
            sum += difference;
            std::memcpy(&out[at], &sum, sizeof sum);
        }
    });
    return stored.size();
}

/// Over big-endian words, with sums from 1 to 65535 unless all is zero, as HDF5 has it.
uint32_t fletcher32(Stored bytes) {
    const auto fold = [](uint64_t sum) { return sum == 0 ? 0 : (sum - 1) % 65535 + 1; };
    constexpr size_t bytesBeforeOverflow = 1 << 20;
    uint64_t low = 0, high = 0;
    for (size_t at = 0; at < bytes.size(); low = fold(low), high = fold(high)) {
        for (const size_t end = std::min(at + bytesBeforeOverflow, bytes.size()); at < end;
             at += 2) {
            low += static_cast<uint64_t>(bytes[at]) << 8 |
                   (at + 1 < end ? static_cast<uint64_t>(bytes[at + 1]) : 0);
            high += low;
        }
    }
    return high << 16 | low;
}

Stored undoChecksum(ChunkFilter::Kind kind, Stored stored) {
    requireSound(stored.size() >= 4 && stored.size() <= INT_MAX, "checksummed");
    const auto data = stored.first(stored.size() - 4);
    auto* const bytes = reinterpret_cast<unsigned char*>(const_cast<std::byte*>(data.data()));
    const uint32_t sum = kind == ChunkFilter::Kind::Crc32c
                             ? ~crc32_iscsi(bytes, static_cast<int>(data.size()), ~0U)
                             : fletcher32(data);
    if (sum != loadNumber<uint32_t>(asText(stored), data.size(), std::endian::little))
        fail("the data is damaged: it does not match its checksum");
    return data;
}

}  // namespace

Stored undoFilter(const ChunkFilter& filter, Stored stored, Room out) {
    using enum ChunkFilter::Kind;
    switch (filter.kind) {
        case Deflate: return out.first(inflateChunk(deflateWrapper(asText(stored)), stored, out));
        case Blosc: return out.first(undoBlosc(stored, out));
        case Zstd: return out.first(undoZstd(stored, out));
        case Lz4:
            return out.first(undoLz4(stored.subspan(std::min<size_t>(4, stored.size())), out));
        case Lz4Blocks: return out.first(undoLz4Blocks(stored, out));
        case Lzf: {
            requireSound(!stored.empty(), "LZF");
            const size_t length =
                lzf_decompress(stored.data(), stored.size(), out.data(), out.size());
            requireSound(length > 0, "LZF");
            return out.first(length);
        }
        case Shuffle: return out.first(undoShuffle(stored, out, filter.width));
        case BitShuffle:
        case BitShuffleLz4: return out.first(undoBitShuffle(filter, stored, out));
        case Delta: return out.first(undoDelta(stored, out, filter.type));
        default: return undoChecksum(filter.kind, stored);
    }
}

}  // namespace lucivox
