#pragma once

#include <lucivox/volume/volume_info.hpp>

#include "data_set.hpp"

namespace lucivox::dicom {

/// The names and colours that a segmentation gives its segments.
[[nodiscard]] std::vector<LabelInfo> segmentsOf(const DataSet& data);

}  // namespace lucivox::dicom
