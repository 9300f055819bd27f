#pragma once

#include <map>
#include <string>
#include <vector>

#include <lucivox/core/handle.hpp>

#include "teem.hpp"

namespace lucivox {

struct NrrdHeader {
    Handle<Nrrd*, nrrdNuke> array{nrrdNew()};
    Handle<NrrdIoState*, nrrdIoStateNix> storage{nrrdIoStateNew()};
    std::string modality;                ///< in lower case
    bool segmentation = false;           ///< has 3D Slicer's keys for one
    std::vector<std::string> dataFiles;  ///< empty where the data is attached
    size_t length = 0;                   ///< where attached data starts
    /// The keys that start with "Segment", with their values.
    std::map<std::string, std::string> segmentKeys;
};

/// Has Teem interpret the fields at the start of a file. It opens no file and allocates no voxels.
[[nodiscard]] NrrdHeader parseNrrdHeader(std::string_view file);

}  // namespace lucivox
