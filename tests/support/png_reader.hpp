#pragma once

// A test that includes this links spng.

#include <spng.h>

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>
#include <lucivox/core/handle.hpp>
#include <lucivox/render/image.hpp>

namespace lucivox::test {

/// Decoded by a library that shares nothing with our encoder.
template <class Picture = Image>
Picture readPng(const std::filesystem::path& path) {
    const std::string bytes = readFile(path);
    const Handle<spng_ctx*, spng_ctx_free> png{spng_ctx_new(0)};
    spng_ihdr header{};
    spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
    spng_get_ihdr(png.get(), &header);
    Picture image{{header.width, header.height}};
    const size_t pixelBytes = sizeof image.pixels[0];
    if (header.bit_depth != 2 * pixelBytes ||
        spng_decode_image(png.get(), image.pixels.data(), image.pixels.size() * pixelBytes,
                          pixelBytes == 4 ? SPNG_FMT_RGBA8 : SPNG_FMT_RGBA16, 0) != 0)
        fail("{}: is not a valid PNG of that depth", path.string());
    return image;
}

}  // namespace lucivox::test
