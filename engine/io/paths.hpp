#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace lucivox {

/// The regular files in a folder and `depth` levels of subfolders, in natural order. Hidden files
/// and folders (`.DS_Store`, `._x`) are left out. Fails past 200,000 entries.
[[nodiscard]] std::vector<std::filesystem::path> listFiles(const std::filesystem::path& folder,
                                                           int depth = 0);

/// `path` if it exists, or else the file in its folder whose name differs only in letter case.
[[nodiscard]] std::optional<std::filesystem::path> findFile(const std::filesystem::path& path);

}  // namespace lucivox
