#pragma once

#include <lucivox/kernels/sample.hpp>

namespace lucivox {

/// One texel of a texture that a plugin fills before it draws.
struct Preparation {
    Real3 place;             ///< the texel's centre, from 0 to 1 across the texture
    const LayerView& layer;  ///< the first; `place * layer.size` is the same spot in its texels
    const TextureView* target;

    /// For a plugin with several: whether this is the texture being filled.
    LUCIVOX_KERNEL bool fills(const TextureView& member) const { return &member == target; }

    /// The layer at texel coordinates, in the data's units and as a level.
    LUCIVOX_KERNEL Real value(const Real3& texel) const {
        return layer.value(fetchValue(layer.voxels, texel));
    }
    LUCIVOX_KERNEL Real level(const Real3& texel) const {
        return layer.level(fetchValue(layer.voxels, texel));
    }
};

}  // namespace lucivox
