#pragma once

#include "image.hpp"

namespace lucivox::dicom {

/// The planes at one position: one for each frame, or the masks of a segmentation.
using Station = std::vector<const Plane*>;

/// A slice of the regular grid, which lies at a station or `past` of the way to the next.
struct Slice {
    size_t station = 0;
    double past = 0;
};

struct Stack {
    std::vector<Station> stations;
    std::vector<glm::dvec2> shifts;  ///< how far, in pixels, each station lies off the grid's axis
    std::vector<Slice> slices;
};

/// Orders planes in space and time, and lays a regular grid through them. Fills in the size,
/// frames and geometry of `info`.
[[nodiscard]] Stack stackPlanes(std::vector<const Plane*> planes, VolumeInfo& info);

}  // namespace lucivox::dicom
