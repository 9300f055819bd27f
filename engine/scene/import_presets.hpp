#pragma once

#include <filesystem>

#include <lucivox/scene/presets.hpp>

namespace lucivox {

/// Every preset in a file: ours, ParaView's JSON, or Slicer's .vp, .vp.json or continuous colour
/// table. The content tells which. There is at least one, and each has a name.
[[nodiscard]] std::vector<Preset> readPresets(const std::filesystem::path& path);

/// A built-in preset by its name, the only one in a file, or one of several as "FILE:NAME".
[[nodiscard]] Preset findPreset(const std::string& nameOrFile);

/// The file that findPreset() would read, or nothing for a built-in preset.
[[nodiscard]] std::optional<std::string> presetFile(const std::string& nameOrFile);

}  // namespace lucivox
