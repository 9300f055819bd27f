#pragma once

#include <lucivox/io/format_manifest.hpp>

namespace lucivox {

struct Recognition {
    FormatManifest format;
    std::vector<std::filesystem::path> files;  ///< see OpenRequest
};

/// Finds the reader for a file, by content and then by extension, or for a folder, by a marker and
/// then by the most matching files. Fails where there is none.
[[nodiscard]] Recognition recognise(const std::filesystem::path& path, const OpenOptions& options,
                                    const std::vector<FormatManifest>& formats);

/// openVolume() with manifests that have been read already.
[[nodiscard]] std::unique_ptr<VolumeSource> openAmong(const std::vector<FormatManifest>& formats,
                                                      const std::filesystem::path& path,
                                                      const OpenOptions& options,
                                                      Progress& progress);

}  // namespace lucivox
