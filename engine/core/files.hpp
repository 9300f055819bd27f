#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lucivox {

/// The whole of a small file, such as a scene or a manifest.
[[nodiscard]] std::string readFile(const std::filesystem::path& path);

/// Writes under a temporary name and then renames, so `path` is never left half-written.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace lucivox
