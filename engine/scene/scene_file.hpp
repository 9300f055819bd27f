#pragma once

#include <filesystem>
#include <string>

#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// Whether an input names a scene file and not a volume.
[[nodiscard]] bool isSceneFile(const std::filesystem::path& path);

/// The scene that `text` describes, its volumes not yet loaded. Paths are relative to `folder`.
[[nodiscard]] Scene parseScene(std::string_view text, const std::filesystem::path& folder);
[[nodiscard]] std::string formatScene(const Scene& scene, const std::filesystem::path& folder);

[[nodiscard]] Scene readScene(const std::filesystem::path& path);
void writeScene(const Scene& scene, const std::filesystem::path& path);

/// One scene for a command's inputs: each volume is a layer, after those of the scene file, if
/// there is one. `open` applies to the volumes.
[[nodiscard]] Scene sceneFromInputs(const std::vector<std::string>& inputs,
                                    const OpenOptions& open = {});

}  // namespace lucivox
