#pragma once

#include <cstdint>
#include <glm/ext/vector_float4.hpp>
#include <glm/ext/vector_int2.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <vector>

namespace lucivox {

/// Row 0 is the top.
template <class Pixel>
struct ImageOf {
    glm::ivec2 size{0};
    std::vector<Pixel> pixels;

    ImageOf() = default;
    explicit ImageOf(glm::ivec2 extent)
        : size{extent}, pixels(static_cast<size_t>(extent.x) * extent.y) {}

    bool operator==(const ImageOf&) const = default;

    [[nodiscard]] Pixel& at(int x, int y) { return pixels[static_cast<size_t>(y) * size.x + x]; }
    [[nodiscard]] const Pixel& at(int x, int y) const {
        return pixels[static_cast<size_t>(y) * size.x + x];
    }
};

/// RGBA with straight alpha.
using Image = ImageOf<glm::u8vec4>;
using DeepImage = ImageOf<glm::u16vec4>;

/// What a plugin returned: premultiplied, unclamped, and with no background.
using FloatImage = ImageOf<glm::vec4>;

}  // namespace lucivox
