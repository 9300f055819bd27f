#pragma once

#include <lucivox/scene/scene.hpp>

#include "command_line.hpp"

namespace lucivox::cli {

/// What flags do to a scene as a whole. They need no volumes.
using SceneEdits = std::vector<std::function<void(Scene&)>>;

void declareCameraFlags(Command& command, SceneEdits& edits);
void declareLightFlags(Command& command, SceneEdits& edits);
void declareAnnotationFlags(Command& command, SceneEdits& edits);
void declareFilmFlags(Command& command, SceneEdits& edits);

}  // namespace lucivox::cli
