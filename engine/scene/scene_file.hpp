#pragma once

#include <filesystem>
#include <string>

#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// A layer whose file is "input:1" stands for the first volume given beside the scene, and so on.
inline constexpr std::string_view inputPrefix = "input:";

/// Marks a parameter's text as a path, which a scene file then keeps relative to itself.
inline constexpr std::string_view filePrefix = "file:";

/// Whether an input names a scene file, or a PNG that carries a scene, and not a volume.
[[nodiscard]] bool isSceneFile(const std::filesystem::path& path);

/// The scene that `text` describes, its volumes not yet loaded. Paths are relative to `folder`.
[[nodiscard]] Scene parseScene(std::string_view text, const std::filesystem::path& folder);
[[nodiscard]] std::string formatScene(const Scene& scene, const std::filesystem::path& folder);

[[nodiscard]] Scene readScene(const std::filesystem::path& path);
void writeScene(const Scene& scene, const std::filesystem::path& path);

/// One scene for a command's inputs: the volumes fill the scene file's "input:N" places, if
/// there are any, and the rest become layers after its own. `open` applies to the volumes.
[[nodiscard]] Scene sceneFromInputs(const std::vector<std::string>& inputs,
                                    const OpenOptions& open = {});

}  // namespace lucivox
