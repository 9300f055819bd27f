#pragma once

#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// A box of the volume that is stored by itself.
struct VtkPiece {
    Index3 first{0};
    std::unique_ptr<VolumeSource> source;
};

/// The volume that the pieces make. They may overlap; it fails if they are too few to fill it.
[[nodiscard]] std::unique_ptr<VolumeSource> joinVtkPieces(VolumeInfo info,
                                                          std::vector<VtkPiece> pieces);

}  // namespace lucivox
