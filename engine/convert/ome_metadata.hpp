#pragma once

#include <filesystem>

#include <lucivox/volume/pyramid.hpp>

namespace lucivox {

/// The shape of a level's chunks: 64^3, or as many voxels in thinner ones.
[[nodiscard]] Index3 chunkShape(Index3 size);

/// Writes the metadata of an OME-Zarr 0.4 image into an existing folder, with a folder for each
/// level. Its arrays are of time, channel, z, y and x, in chunks that Blosc has packed.
void writeOmeMetadata(const std::filesystem::path& folder, const std::vector<PyramidLevel>& levels,
                      double lowest, double highest);

}  // namespace lucivox
