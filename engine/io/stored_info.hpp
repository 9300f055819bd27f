#pragma once

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// What OME-Zarr has no place for, as JSON: the full affine, real values, content and labels.
[[nodiscard]] std::string storedInfo(const VolumeInfo& info);

/// Fails where the JSON is not of that form.
void applyStoredInfo(const std::string& json, VolumeInfo& info);

}  // namespace lucivox
