#pragma once

#include "layer_flags.hpp"
#include "machine_options.hpp"
#include "plugin_options.hpp"
#include "scene_flags.hpp"

namespace lucivox::cli {

/// The flags that `render`, `bench` and `view` share, as typed. Empty ones leave the scene alone.
struct SceneOptions {
    std::vector<std::string> inputs;
    OpenOptions open;

    PluginOptions plugin;
    std::string size, view, projection, background;
    std::optional<int> frame, samples;
    bool mipmaps = false;
    SceneEdits edits;
    LayerFlags layers;
    /// Whether the volumes take turns in one place of the scene, starting with the first.
    bool each = false;

    MachineOptions machine;
};

void declareSceneFlags(Command& command, SceneOptions& options,
                       Command::Need inputs = Command::Need::Required);

/// The inputs as a scene, with the flags applied that need neither the voxels nor the plugin.
[[nodiscard]] Scene describedScene(const SceneOptions& options);

/// The inputs that are not scene files, in the order in which --each takes them.
[[nodiscard]] std::vector<std::string> volumeInputs(const SceneOptions& options);

/// What the readers had to say, on standard error.
void printNotes(const Scene& scene);

/// A renderer, and a loaded scene for it.
struct Job {
    Renderer renderer;
    Scene scene;
};

/// Opens the device while it reads the inputs, applies the flags, and tells what it found.
[[nodiscard]] Job startJob(const SceneOptions& options);

}  // namespace lucivox::cli
