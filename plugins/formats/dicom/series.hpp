#pragma once

#include <lucivox/io/format_plugin.hpp>

#include "image.hpp"

namespace lucivox::dicom {

/// Planes of one series that agree in size, spacing and orientation, and the files they point to.
struct Series {
    std::vector<std::unique_ptr<Image>> images;
    std::vector<const Plane*> planes;
};

/// The series that a file belongs to, or the wanted one of a folder. Fails if a file of it is
/// damaged. Fills in the datasets of `info`.
[[nodiscard]] Series findSeries(const OpenRequest& request, VolumeInfo& info);

}  // namespace lucivox::dicom
