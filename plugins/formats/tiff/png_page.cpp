#include "png_page.hpp"

#include <algorithm>

#include <lucivox/io/compression.hpp>
#include <lucivox/io/png_file.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox::tiff {
namespace {

struct PngPage {
    explicit PngPage(const Bytes& bytes)
        : file{bytes},
          rows{.width = file.width,
               .height = file.height,
               .samples = file.samples,
               .bits = file.bits} {
        header.format = {rows.width, rows.height, rows.samples,
                         rows.bits == 16 ? VoxelType::U16 : VoxelType::U8, rows.samples >= 3};
        header.labels = std::ranges::any_of(
            file.palette, [](auto color) { return color[0] != color[1] || color[0] != color[2]; });
        if (checkedProduct(rows.rowBytes(), rows.height) / maxDeflateRatio > bytes.size)
            fail("is damaged: its {} bytes cannot hold {} pixels", bytes.size,
                 header.format.text());
    }

    PngFile file;
    Rows rows;
    PngHeader header;
};

}  // namespace

PngHeader readPngHeader(const Bytes& file) { return PngPage{file}.header; }

void readPngWindow(const Bytes& file, const PageFormat& format, const Window& window,
                   std::byte* out) {
    PngPage png{file};
    if (png.header.format != format) fail("has changed since it was opened");
    const size_t bytes = png.rows.rowBytes() * png.rows.height;
    // Interlacing fills packed bytes a few bits at a time, so those must start as zeros.
    const std::unique_ptr<std::byte[]> pixels{png.rows.bits < 8 ? new std::byte[bytes]()
                                                                : new std::byte[bytes]};
    png.file.decode(pixels.get());
    png.rows.data = pixels.get();
    copyRows(png.rows, window, format.type, out);

    // Optimisers store some slices of a grey series with a palette or fewer bits.
    auto& palette = png.file.palette;
    const bool indexed = !palette.empty();
    if (png.header.labels || (!indexed && png.rows.bits >= 8)) return;
    palette.resize(256);
    const int brightest = (1 << png.rows.bits) - 1;
    for (auto& value : std::span(reinterpret_cast<uint8_t*>(out), window.width * window.height))
        value = indexed ? palette[value][0] : value * (255 / brightest);
}

}  // namespace lucivox::tiff
