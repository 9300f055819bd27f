// usage: box-filter [auto|cuda|cpu]
// Sums the box around each pixel through a texture and a surface, and checks it by a direct sum.

#include <algorithm>
#include <random>

#include <lucivox/core/error.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/texture/module.hpp>
#include <lucivox/texture/texture.hpp>

#include "box_filter.hpp"

using namespace lucivox;

namespace {

constexpr int width = 301, height = 200, radius = 3;

std::vector<float> boxSumsOn(const Device& device, const std::vector<float>& pixels) {
    const auto desc = ArrayDesc::plain2D({width, height}, TexelFormat::of<float>());
    const Texture input = Texture::fromHost(device, desc, pixels);  // clamps at the edges
    const Surface output{Array{device, desc.withLoadStore()}};

    const KernelModule kernels = device.load(installFolder() / "lib/lucivox/examples/box_filter");
    launch(kernels.kernel("boxSum"), desc.size, BoxFilter{input.view(), output.view(), radius});
    return output.array().download<float>();
}

float directSum(const std::vector<float>& pixels, int column, int row) {
    float sum = 0;
    for (int y = row - radius; y <= row + radius; ++y)
        for (int x = column - radius; x <= column + radius; ++x)
            sum += pixels[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)];
    return sum;
}

}  // namespace

int main(int count, char** arguments) try {
    const Device device = Device::open(parseBackend(count > 1 ? arguments[1] : "auto"));
    std::vector<float> pixels(width * height);
    std::ranges::generate(pixels, [random = std::mt19937{}]() mutable { return random() % 256; });

    const std::vector<float> sums = boxSumsOn(device, pixels);
    for (int i = 0; i < width * height; ++i)
        if (sums[i] != directSum(pixels, i % width, i / width))
            fail("pixel ({}, {}) differs from the direct sum", i % width, i / width);
    fmt::print("{}: all {} sums equal the direct ones\n", device.name(), sums.size());
} catch (const std::exception& error) {
    fmt::print(stderr, "box-filter: {}\n", error.what());
    return 1;
}
