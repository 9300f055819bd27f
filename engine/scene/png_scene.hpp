#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace lucivox {

/// The keyword of the iTXt chunk in which a PNG carries its scene file.
inline constexpr std::string_view pngSceneKeyword = "lucivox:scene";

/// Nothing, where the file is missing, is no PNG, or carries no scene. The pixels are not read.
[[nodiscard]] std::optional<std::string> sceneTextInPng(const std::filesystem::path& path);

}  // namespace lucivox
