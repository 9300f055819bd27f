#pragma once

#include <string>

#include <lucivox/volume/volume_source.hpp>

namespace lucivox::tiff {

/// The shape of one picture, in a TIFF or a PNG file.
struct PageFormat {
    int64_t width = 0, height = 0;
    int samples = 1;
    VoxelType type = VoxelType::U8;
    bool colour = false;

    bool operator==(const PageFormat&) const = default;

    /// Such as "512x512 uint16".
    [[nodiscard]] std::string text() const;
};

struct Page {
    PageFormat format;
    uint64_t directory = 0;  ///< its offset in a TIFF file; 0 in a PNG file
    uint64_t skip = 0;       ///< how far its pixels lie past those of that directory
    bool thumbnail = false;
};

/// A rectangle of one sample of a page.
struct Window {
    int64_t x = 0, y = 0, width = 0, height = 0;
    int sample = 0;
};

/// Whole decoded rows of a page or a tile, with the samples of a pixel side by side.
struct Rows {
    const std::byte* data = nullptr;
    int64_t x = 0, y = 0, width = 0, height = 0;  ///< within the page
    int samples = 1;
    int bits = 8;  ///< of a sample; those that are no whole bytes are packed, high bit first

    [[nodiscard]] int64_t rowBytes() const { return (width * samples * bits + 7) / 8; }
};

/// Copies what `rows` hold of `window` to its place in `out`, which is the whole window.
void copyRows(const Rows& rows, const Window& window, VoxelType type, std::byte* out);

}  // namespace lucivox::tiff
