#include <lucivox/io/compression.hpp>

#include <libdeflate.h>

#include <array>

#include <lucivox/core/handle.hpp>

namespace lucivox {
namespace {

constexpr std::string_view gzipMagic = "\x1f\x8b\x08";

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

SharedStream unzipped(const SharedStream& file) {
    if (file->head(gzipMagic.size()) != gzipMagic) return file;
    return inflateStream(Deflate::Gzip, file->mapped());
}

SharedStream unzippedInMemory(const SharedStream& file) {
    auto stream = unzipped(file);
    if (!stream->sequential()) return stream;
    constexpr uint64_t limit = 256 << 20;
    const uint64_t size = stream->countBytes(limit + 1);
    if (size > limit) fail("expands to more than 256 MiB; unzip it first");
    stream->finish(size);
    return memoryStream(Bytes::own(stream->head(size)));
}

}  // namespace lucivox
