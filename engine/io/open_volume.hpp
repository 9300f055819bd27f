#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// What a reader cannot tell from the file alone. Empty members are left to the reader.
struct OpenOptions {
    std::string dataset;  ///< a series, HDF5 dataset or array
    std::string raw;      ///< a headerless file's layout, such as "256x256x128,uint16,big,skip=512"
    std::string affine;   ///< which of a NIfTI file's matrices to use: "sform" or "qform"
    std::optional<glm::dvec3> spacing;  ///< replaces the file's voxel size

    bool operator==(const OpenOptions&) const = default;
};

/// Opens a file or folder with the reader plugin that recognises it, and reads the header.
/// Errors, here and from the source later, name the file and the cause. Threads may share it.
[[nodiscard]] std::unique_ptr<VolumeSource> openVolume(const std::filesystem::path& path,
                                                       const OpenOptions& options = {},
                                                       Progress& progress = Progress::unwatched());

struct FormatSummary {
    std::string name, description;
    std::vector<std::string> extensions;  ///< lower case, such as ".nii.gz"
};

/// The installed readers, from their manifests: none is loaded.
[[nodiscard]] std::vector<FormatSummary> listFormats();

}  // namespace lucivox
