#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lucivox::tiff {

/// The file's name with each number as '#', such as "scan_z#.tif".
[[nodiscard]] std::string namePattern(const std::filesystem::path& file);

/// How the files of one pattern fill a volume.
struct FileGrid {
    int64_t slices = 1, channels = 1, frames = 1;
    std::vector<size_t> order;  ///< of the files: by frame, then channel, then slice
    std::string gap;            ///< a note, where the slices' numbers skip some
};

/// Numbers after "c", "ch" or "w" count channels and those after "t" time, unless a flat picture's
/// name has no other number to count slices by. `files` are in natural order.
[[nodiscard]] FileGrid gridOfNames(const std::vector<std::filesystem::path>& files, bool flat);

}  // namespace lucivox::tiff
