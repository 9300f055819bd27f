#pragma once

#include <filesystem>

#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// Writes every channel and time step as a multiscale OME-Zarr image, holding at most about
/// `memory` bytes. The folder must not exist, and appears only once it is whole. Returns how many
/// levels.
int convertToOmeZarr(VolumeSource& source, const std::filesystem::path& folder, uint64_t memory,
                     Progress& progress = Progress::unwatched());

}  // namespace lucivox
