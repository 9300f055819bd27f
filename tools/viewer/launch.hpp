#pragma once

// What `lucivox view` hands to the viewer, which is a module so that no other command loads OpenGL.

#include <functional>
#include <string>

#include <lucivox/render/renderer.hpp>

namespace lucivox::viewer {

/// The viewer's own flags, as typed. Empty ones are left to the viewer.
struct ViewerFlags {
    std::string screenshot, layout, display, scale;
    std::optional<int> benchmarkFrames;
    bool noPanels = false;
};

struct Launch {
    ViewerFlags flags;
    std::vector<std::string> inputs;
    /// The inputs' scene, with no volumes loaded, and no layers where there are no inputs.
    Scene scene;
    /// Whether the scene's size is a wish for the view's.
    bool sized = false;
    /// A plugin's source file, to be compiled again whenever it is saved.
    std::string pluginSource;

    /// Opens the device, and applies the flags that need its plugins.
    std::function<Renderer(Scene&)> startRenderer;
    /// Applies the flags that need the voxels.
    std::function<void(Scene&)> applyLooks;
};

/// Shows the window until it is closed.
using Entry = void(const Launch&);
inline constexpr const char* entryName = "lucivox_view";

}  // namespace lucivox::viewer
