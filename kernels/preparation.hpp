#pragma once

#include <lucivox/kernels/sample.hpp>

namespace lucivox {

/// The direction through a place, from 0 to 1, on a cubemap's face (+x, -x, +y, -y, +z, -z).
LUCIVOX_KERNEL Real3 directionOnFace(int face, const Real3& place) {
    const Real s = 2.f * place.x - 1.f, t = 2.f * place.y - 1.f;
    const float sign = face % 2 == 0 ? 1 : -1;
    if (face < 2) return {sign, -t, -sign * s};
    return face < 4 ? Real3{s, sign, sign * t} : Real3{sign * s, -t, sign};
}

/// One texel of a texture that a plugin fills before it draws.
struct Preparation {
    Real3 place;             ///< the texel's centre, from 0 to 1; in a cubemap, its direction
    const LayerView& layer;  ///< the first; `place * layer.size` is the same spot in its texels
    const TextureView* target;
    Mask active;

    /// For a plugin with several: whether this is the texture being filled.
    LUCIVOX_KERNEL bool fills(const TextureView& member) const { return &member == target; }

    /// The layer at texel coordinates, in the data's units and as a level.
    LUCIVOX_KERNEL Real value(const Real3& texel) const {
        return layer.value(VoxelField{layer, active}.linear(texel));
    }
    LUCIVOX_KERNEL Real level(const Real3& texel) const {
        return layer.level(VoxelField{layer, active}.linear(texel));
    }
};

}  // namespace lucivox
