#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <random>

#include <lucivox/core/parallel.hpp>
#include <lucivox/io/inflate_ahead.hpp>

#include "io/support/stored_bytes.hpp"
#include "support/errors.hpp"

namespace lucivox::test {
namespace {

/// Rows of noise between a pattern, which is only ever copied from the row before.
std::string scanLike(size_t size) {
    std::minstd_rand random{size};
    std::string bytes(size, '\0');
    for (size_t i = 0; i < size; ++i)
        bytes[i] =
            static_cast<char>(i % 1000 < 200 ? std::min<size_t>(i % 1000, 100) : random() % 24);
    return bytes;
}

std::string readPart(ByteStream& stream, uint64_t offset, size_t count) {
    std::string bytes(count, '\0');
    stream.read(offset, std::as_writable_bytes(std::span{bytes}));
    return bytes;
}

void inflateAll(const std::string& compressed, size_t size) {
    const auto stream = inflateStream(deflateWrapper(compressed), Bytes::own(compressed));
    readPart(*stream, 0, size);
    stream->finish(size);
}

// Long strings are compared with ==, so that a failure does not print them.

TEST(InflateStream, ReadsLongDataForwardsAndBackwards) {
    const auto plain = scanLike(20 << 20);
    const auto stream = inflateStream(Deflate::Gzip, Bytes::own(deflated(plain, Deflate::Gzip, 1)));
    EXPECT_TRUE(readPart(*stream, 0, plain.size()) == plain);
    stream->finish(plain.size());
    for (const size_t offset : {19'900'001, 5, 9'000'000, 20'000'000})
        EXPECT_TRUE(readPart(*stream, offset, 900'000) == plain.substr(offset, 900'000)) << offset;
}

TEST(InflateStream, GivesTheSameBytesOnManyCores) {
    const auto plain = scanLike(12 << 20);
    const auto compressed = Bytes::own(deflated(plain, Deflate::Zlib, 1));
    constexpr int cores = 6;
    setThreadCount(cores);
    tbb::task_arena{cores}.execute([&] {
        EXPECT_EQ(threadCount(), cores);
        EXPECT_TRUE(inflateStream(Deflate::Zlib, compressed)->head(plain.size() + 1) == plain);
    });
    setThreadCount(0);
}

TEST(InflateStream, CopesWithDataWhoseNatureChanges) {
    const auto noise = scanLike(2 << 20);
    // What is already compressed is stored, and holds blocks that are not the stream's own.
    const auto plain =
        noise + std::string(14 << 20, '\0') + deflated(noise, Deflate::Bare, 1) + noise;
    for (const auto wrapper : {Deflate::Zlib, Deflate::Bare}) {
        const auto stream = inflateStream(wrapper, Bytes::own(deflated(plain, wrapper, 1)));
        EXPECT_TRUE(stream->head(plain.size() + 1) == plain);
    }
}

TEST(InflateStream, JoinsGzipMembersAndIgnoresPadding) {
    const auto part = scanLike(1'500'000);
    const auto member = deflated(part, Deflate::Gzip, 1);
    const auto file = member + deflated("") + member + member + std::string(99, '\0');
    EXPECT_TRUE(unzipped(memoryStream(Bytes::own(file)))->head(5'000'000) == part + part + part);
}

TEST(InflateStream, NamesTruncationAndAWrongChecksum) {
    const auto plain = scanLike(5000);
    for (const auto wrapper : {Deflate::Gzip, Deflate::Zlib}) {
        auto compressed = deflated(plain, wrapper);
        for (const size_t kept : {size_t{3}, compressed.size() / 2, compressed.size() - 1})
            EXPECT_THAT([&] { inflateAll(compressed.substr(0, kept), 5000); },
                        failsWith("truncated"));
        compressed[compressed.size() - (wrapper == Deflate::Gzip ? 5 : 1)] ^= 1;
        EXPECT_THAT([&] { inflateAll(compressed, 5000); }, failsWith("checksum"));
    }
}

TEST(InflatedAhead, RecoversBytesCopiedFromBeforeItsStart) {
    const auto plain = scanLike(2 << 20);
    const auto data = deflated(plain, Deflate::Bare);
    const auto first = findDeflateBlock(data, 100'000).value_or(0),
               end = findDeflateBlock(data, 700'000).value_or(0);

    std::string output(plain.size(), '\0');
    const auto bytes = std::as_writable_bytes(std::span{output});
    const auto before = std::make_unique<Inflater>();
    before->start(data, 0);
    const size_t start = before->inflate(bytes, first);
    ASSERT_TRUE(before->atBlock(first));

    InflatedAhead ahead;
    EXPECT_FALSE(ahead.decode(data, first, end + 1));
    ASSERT_TRUE(ahead.decode(data, first, end));
    EXPECT_GT(ahead.decodedTwice(), 1'000'000);
    ahead.resolve(&bytes[start], 0, ahead.size());
    EXPECT_TRUE(plain.starts_with(output.substr(0, start + ahead.size())));
}

TEST(InflateChunk, RefusesToExpandPastItsRoom) {
    const auto compressed = Bytes::own(deflated(std::string(1000, 'x'), Deflate::Zlib));
    std::vector<std::byte> room(1000);
    EXPECT_EQ(inflateChunk(Deflate::Zlib, compressed.span(), room), 1000);
    room.pop_back();
    EXPECT_THAT([&] { inflateChunk(Deflate::Zlib, compressed.span(), room); },
                failsWith("more than the 999"));
}

}  // namespace
}  // namespace lucivox::test
