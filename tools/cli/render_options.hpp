#pragma once

#include "scene_options.hpp"

namespace lucivox::cli {

struct RenderOptions {
    SceneOptions scene;
    std::string output, saveScene;
    int bits = 8;
    std::optional<int> still;
    bool resume = false, watch = false;
};

/// Writes what the options ask of a loaded scene: its file, and its picture or its film.
void renderScene(const RenderOptions& options, Renderer& renderer, Scene scene, Progress& progress);

/// Renders, and again whenever a file that describes the picture is saved, until it is cancelled.
void renderOnEachSave(const RenderOptions& options, Progress& progress);

/// Whether the output's name has a place for each input's own.
[[nodiscard]] bool namesEachInput(const std::string& output);

/// One picture or film for each volume among the inputs. It goes on past those that fail.
void renderBatch(const RenderOptions& options, Progress& progress);

}  // namespace lucivox::cli
