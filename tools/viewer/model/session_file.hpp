#pragma once

#include <filesystem>

#include "model/session.hpp"

namespace lucivox::viewer {

/// Writes a scene file that `lucivox render` draws as the main pane is shown at `size`. The rest
/// of the session goes under the file's "viewer" key.
void writeSession(const Session& session, glm::ivec2 size, const std::filesystem::path& path);

/// What a scene file holds under "viewer".
struct SavedPanes {
    Layout layout = Layout::Volume;
    int loneSlice = 0;
    std::optional<Slices> slices;
    /// Where the file's own scene is a slice: the 3D pane's, with its volumes not loaded.
    std::optional<Scene> volumeScene;
};

[[nodiscard]] SavedPanes readPanes(const std::filesystem::path& path);

/// Loads the volumes of `scene`, and puts the saved panes around it. Where the scene is no longer
/// the slice that they describe, as after an edit by hand, the scene wins. The camera of the
/// result may be incomplete.
[[nodiscard]] Session loadSession(const Scene& scene, const SavedPanes& panes, Progress& progress);

}  // namespace lucivox::viewer
