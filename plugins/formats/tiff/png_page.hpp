#pragma once

#include <lucivox/io/bytes.hpp>

#include "page.hpp"

namespace lucivox::tiff {

inline constexpr std::string_view pngMagic = "\x89PNG";

struct PngHeader {
    PageFormat format;
    bool labels = false;  ///< it has a palette of colours, and its indices are what is read
};

[[nodiscard]] PngHeader readPngHeader(const Bytes& file);

void readPngWindow(const Bytes& file, const PageFormat& format, const Window& window,
                   std::byte* out);

}  // namespace lucivox::tiff
