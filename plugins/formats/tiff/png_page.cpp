#include "png_page.hpp"

#include <spng.h>

#include <algorithm>
#include <array>

#include <lucivox/core/handle.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox::tiff {
namespace {

void checkPng(int status) {
    if (status != SPNG_OK) fail("is a damaged or truncated PNG file: {}", spng_strerror(status));
}

/// A file whose chunks before the pixels have been read.
struct PngDecoder {
    explicit PngDecoder(const Bytes& file) {
        if (!context) throw std::bad_alloc{};
        constexpr size_t largestChunk = 16 << 20;
        checkPng(spng_set_chunk_limits(context.get(), largestChunk, 4 * largestChunk));
        checkPng(spng_set_png_buffer(context.get(), file.data.get(), file.size));
        checkPng(spng_get_ihdr(context.get(), &head));
        if (indexed()) checkPng(spng_get_plte(context.get(), &palette));

        constexpr std::array samplesByColourType{1, 0, 3, 1, 2, 0, 4};
        rows = {.width = checkedCount("columns", head.width, maxAxisLength),
                .height = checkedCount("rows", head.height, maxAxisLength),
                .samples = samplesByColourType.at(head.color_type),
                .bits = head.bit_depth};
        header.format = {rows.width, rows.height, rows.samples,
                         rows.bits == 16 ? VoxelType::U16 : VoxelType::U8, rows.samples >= 3};
        header.labels = std::any_of(
            palette.entries, palette.entries + palette.n_entries,
            [](auto entry) { return entry.red != entry.green || entry.red != entry.blue; });
        if (checkedProduct(rows.rowBytes(), rows.height) / maxDeflateRatio > file.size)
            fail("is damaged: its {} bytes cannot hold {} pixels", file.size, header.format.text());
    }

    [[nodiscard]] bool indexed() const { return head.color_type == SPNG_COLOR_TYPE_INDEXED; }

    Handle<spng_ctx*, spng_ctx_free> context{spng_ctx_new(0)};
    spng_ihdr head{};
    spng_plte palette{};
    Rows rows;
    PngHeader header;
};

}  // namespace

PngHeader readPngHeader(const Bytes& file) { return PngDecoder{file}.header; }

void readPngWindow(const Bytes& file, const PageFormat& format, const Window& window,
                   std::byte* out) {
    PngDecoder png{file};
    if (png.header.format != format) fail("has changed since it was opened");
    const size_t bytes = png.rows.rowBytes() * png.rows.height;
    // Interlacing fills packed bytes a few bits at a time, so those must start as zeros.
    const std::unique_ptr<std::byte[]> pixels{png.rows.bits < 8 ? new std::byte[bytes]()
                                                                : new std::byte[bytes]};
    checkPng(spng_decode_image(png.context.get(), pixels.get(), bytes, SPNG_FMT_PNG, 0));
    png.rows.data = pixels.get();
    copyRows(png.rows, window, format.type, out);

    // Optimisers store some slices of a grey series with a palette or fewer bits.
    if (png.header.labels || (!png.indexed() && png.rows.bits >= 8)) return;
    const int brightest = (1 << png.rows.bits) - 1;
    for (auto& value : std::span(reinterpret_cast<uint8_t*>(out), window.width * window.height))
        value = png.indexed() ? png.palette.entries[value].red : value * (255 / brightest);
}

}  // namespace lucivox::tiff
