#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace lucivox {

[[nodiscard]] std::string_view version();

/// The folder that holds this copy's bin/, include/, lib/ and share/.
[[nodiscard]] const std::filesystem::path& installFolder();

/// Where the engine's own kernel modules are.
[[nodiscard]] std::filesystem::path kernelFolder();

/// Colour maps, presets and templates.
[[nodiscard]] std::filesystem::path assetFolder();

/// The existing folders that may hold plugins, first choice first: the absolute paths in
/// LUCIVOX_PLUGIN_PATH, the user's, the installation's.
[[nodiscard]] std::vector<std::filesystem::path> pluginFolders();

enum class UserFolder { Cache, Config, Data };

/// Lucivox's folder under the XDG base directory of that kind. It may not exist yet.
[[nodiscard]] std::filesystem::path userFolder(UserFolder kind);

}  // namespace lucivox
