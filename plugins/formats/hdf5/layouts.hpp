#pragma once

#include "file.hpp"

namespace lucivox::hdf5 {

/// A volume and the datasets that hold it.
struct Layout {
    VolumeInfo info;
    ArrayAxes axes{};
    /// One dataset with everything, or one for each channel of each frame (empty if it is missing).
    std::vector<std::string> datasets;
    bool unsignedAsSigned = false;
};

/// These give nothing where the file is of another kind.
[[nodiscard]] std::optional<Layout> imarisLayout(File& file, const std::vector<Entry>& arrays,
                                                 std::string_view wanted);
[[nodiscard]] std::optional<Layout> bigDataViewerLayout(File& file,
                                                        const std::vector<Entry>& arrays,
                                                        std::string_view wanted,
                                                        const std::filesystem::path& xml);

/// The HDF5 file that a BigDataViewer XML file describes.
[[nodiscard]] std::filesystem::path bigDataViewerData(const std::filesystem::path& xml);

/// Any one dataset, with what ilastik, NeXus, netCDF, ITK or Fiji's attributes say of it.
[[nodiscard]] Layout datasetLayout(File& file, const std::vector<Entry>& arrays,
                                   std::string_view wanted);

/// The first text of an attribute; empty where there is none.
[[nodiscard]] inline std::string textOf(const Attributes& attributes, const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() || found->second.texts.empty() ? "" : found->second.texts[0];
}

}  // namespace lucivox::hdf5
