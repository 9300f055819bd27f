#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// One of the series, datasets or arrays in a file.
struct DatasetChoice {
    std::string name;
    int64_t size = 0;  ///< in any unit, such as voxels
};

/// The index of the one called `wanted` (a leading '/' or, if that is clear, letter case aside), or
/// of the first largest where `wanted` is empty. Sets `dataset` and `datasets` in `info`, and adds
/// a note if it had to choose.
[[nodiscard]] size_t chooseDataset(const std::vector<DatasetChoice>& choices,
                                   std::string_view wanted, VolumeInfo& info);

}  // namespace lucivox
