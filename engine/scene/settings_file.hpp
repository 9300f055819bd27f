#pragma once

#include <filesystem>
#include <string>

namespace lucivox {

/// The text of a scene, preset or label table: at most 64 MiB of UTF-8, less any byte order mark.
[[nodiscard]] std::string readSettingsFile(const std::filesystem::path& path);

/// Whether the text starts as JSON does, with or without a comment.
[[nodiscard]] bool looksLikeJson(std::string_view text);

}  // namespace lucivox
