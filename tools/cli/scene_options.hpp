#pragma once

#include <lucivox/render/renderer.hpp>

#include "command_line.hpp"
#include "layer_flags.hpp"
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
    SceneEdits edits;
    LayerFlags layers;
    /// Whether the volumes take turns in one place of the scene, starting with the first.
    bool each = false;

    std::string backend = "auto", memory;
    std::optional<int> threads;
};

void declareSceneFlags(Command& command, SceneOptions& options,
                       Command::Need inputs = Command::Need::Required);

/// On the device, and within the memory, that the flags ask for.
[[nodiscard]] Renderer startRenderer(const SceneOptions& options);

/// The inputs as a scene, with the flags applied that need neither the voxels nor the plugin.
[[nodiscard]] Scene describedScene(const SceneOptions& options);

/// Applies the flags that need the voxels.
void applyLooks(const SceneOptions& options, Scene& scene);

/// The inputs that are not scene files.
[[nodiscard]] std::vector<std::string> volumeInputs(const SceneOptions& options);

/// Both print on standard error: what the readers had to say, and the device in use.
void printNotes(const Scene& scene);
void printBackend(const Renderer& renderer);

/// A renderer, and a loaded scene for it.
struct Job {
    Renderer renderer;
    Scene scene;
};

/// Opens the device while it reads the inputs, applies the flags, and tells what it found.
[[nodiscard]] Job startJob(const SceneOptions& options);

/// Fails where writing `output` would destroy an input, or is bound to fail.
void checkOutput(const std::filesystem::path& output, const SceneOptions& options,
                 const Scene& scene);

}  // namespace lucivox::cli
