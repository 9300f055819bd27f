#pragma once

#include "image.hpp"

namespace lucivox::dicom {

/// Places the frames of `image.pixels` in the patient, whether by functional groups, a dose grid,
/// a mosaic or plain attributes.
void findPlanes(const DataSet& data, Image& image);

/// The unit vector along row x column.
[[nodiscard]] glm::dvec3 normalOf(const glm::dmat2x3& directions);

}  // namespace lucivox::dicom
