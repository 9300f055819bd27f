#pragma once

#include <glm/ext/vector_int2.hpp>

#include <lucivox/texture/texture.hpp>

namespace lucivox {

/// A surface to draw into, with room for sums where they are needed.
struct Canvas {
    Surface surface;
    std::optional<Buffer> sums;

    Canvas(const Device& device, glm::ivec2 size, TexelType type, bool summed)
        : surface{Array{device, ArrayDesc::plain2D({size.x, size.y}, {type, 4}).withLoadStore()}} {
        if (summed) sums.emplace(device, uint64_t{sizeof(Float4)} * size.x * size.y);
    }

    [[nodiscard]] bool suits(glm::ivec2 size, TexelType type, bool summed) const {
        const Array& array = surface.array();
        return array.size().x == size.x && array.size().y == size.y &&
               array.format().type == type && sums.has_value() == summed;
    }
};

}  // namespace lucivox
