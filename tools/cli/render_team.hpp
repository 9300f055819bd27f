#pragma once

#include "render_options.hpp"

namespace lucivox::cli {

/// Runs `work`, with a team in its options where an MPI launcher started several processes with
/// the same output. A member that fails ends the job for all.
void withTeam(RenderOptions options, const std::function<void(const RenderOptions&)>& work);

/// Chooses how a team shares the work, and says so. Returns whether its members take turns at the
/// frames; otherwise the renderer is set to share each image.
[[nodiscard]] bool shareWork(Team& team, Renderer& renderer, const Scene& scene,
                             bool numberedFrames);

}  // namespace lucivox::cli
