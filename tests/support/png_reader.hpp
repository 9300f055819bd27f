#pragma once

#include <lucivox/core/error.hpp>
#include <lucivox/io/byte_stream.hpp>
#include <lucivox/io/png_file.hpp>
#include <lucivox/render/image.hpp>

namespace lucivox::test {

/// Decoded by a library that shares nothing with our encoder.
template <class Picture = Image>
Picture readPng(const std::filesystem::path& path) {
    PngFile png{openFile(path)->mapped()};
    Picture image{{png.width, png.height}};
    if (png.samples != 4 || png.bits != 2 * sizeof image.pixels[0])
        fail("{}: is not RGBA of that depth", path.string());
    png.decode(reinterpret_cast<std::byte*>(image.pixels.data()));
    return image;
}

}  // namespace lucivox::test
