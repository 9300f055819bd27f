#pragma once

#include <spng.h>

#include <lucivox/core/files.hpp>
#include <lucivox/core/handle.hpp>
#include <lucivox/figure/figure.hpp>

#include "support/errors.hpp"
#include "support/temporary_folder.hpp"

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

/// A patient's volume of 40 x 16 x 16 voxels of 0.5 mm, whose values rise along x from 0 to 39.
inline Scene rampScene() {
    std::vector<float> values(40 * 16 * 16);
    for (size_t i = 0; i < values.size(); ++i) values[i] = i % 40;
    VolumeInfo info{.space = WorldSpace::Ras, .spacingKnown = true, .lengthUnit = "mm"};
    for (int axis = 0; axis < 3; ++axis) info.indexToWorld[axis][axis] = .5;
    const Voxels voxels = copyVoxels(values.data(), VoxelType::F32, {40, 16, 16});
    return {.layers = {{.kind = LayerKind::Intensity,
                        .volume = std::make_shared<Volume>(voxels, info)}},
            .size = {96, 64}};
}

class FigureFixture : public testing::Test {
protected:
    Renderer renderer{Device::open(Backend::Cpu)};
    Scene scene = rampScene();
    TemporaryFolder folder;
};

}  // namespace lucivox::test
