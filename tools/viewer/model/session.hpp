#pragma once

#include <lucivox/kernels/plugin_info.hpp>

#include "model/slices.hpp"

namespace lucivox::viewer {

enum class Layout { Volume, Slice, Four };
inline std::vector<std::string> choices(Layout) { return {"3d", "slice", "four"}; }

/// Panes 0 to 2 are the slices.
inline constexpr size_t volumePane = sliceCount, paneCount = sliceCount + 1;

inline constexpr const char* slicePlugin = "slice";

/// All that the viewer shows and saves.
struct Session {
    /// The 3D pane's. It has no layers until something is opened, and then an exact camera.
    Scene scene;
    Slices slices;
    Layout layout = Layout::Volume;
    size_t loneSlice = 0;  ///< the one that Layout::Slice shows

    [[nodiscard]] bool empty() const { return scene.layers.empty(); }
    [[nodiscard]] bool shows(size_t pane) const;
    /// The pane that is saved and exported.
    [[nodiscard]] size_t mainPane() const {
        return layout == Layout::Slice ? loneSlice : volumePane;
    }

    /// The first layer's, which decides units and orientation letters.
    [[nodiscard]] const VolumeInfo& info() const { return scene.layers.front().volume->info(); }
    /// The diagonal of the box around the layers.
    [[nodiscard]] double diameter() const;

    [[nodiscard]] Camera camera() const;
    void setCamera(const Camera& camera) { scene.camera = Framing::exactly(camera); }

    [[nodiscard]] Lens lens(size_t pane, glm::ivec2 size) const;
    /// What a pane of that size draws.
    [[nodiscard]] Scene sceneOf(size_t pane, glm::ivec2 size) const;
};

}  // namespace lucivox::viewer
