#pragma once

#include <lucivox/render/texel_source.hpp>
#include <lucivox/render/workshop.hpp>

namespace lucivox {

/// A texture for a sheet, with undefined contents.
[[nodiscard]] std::shared_ptr<const Texture> makeSheet(Workshop& workshop,
                                                       const TexelSource& source, Sheet sheet,
                                                       Int3 size);

/// Copies a box of `voxels`, from `first` on, to `place` in a texture.
void uploadBox(const Texture& texture, const TexelRegion& place, const Voxels& voxels,
               Index3 first);

/// A GPU rounds what it interpolates to 16 bits, so such values are multiplied to span them all.
struct Stretch {
    int factor = 1;
    std::optional<Kernel> kernel;

    void apply(const Surface& values, const TexelRegion& place) const;
};

}  // namespace lucivox
