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

/// Whether the output's name has a place for each input's own.
[[nodiscard]] bool namesEachInput(const std::string& output);

/// One picture or film for each volume among the inputs. It goes on past those that fail.
void renderBatch(const RenderOptions& options, Progress& progress);

}  // namespace lucivox::cli
