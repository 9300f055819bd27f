#pragma once

#include <lucivox/render/brick_cache.hpp>

namespace lucivox {

/// Runs kernels that read volumes in bricks, until they have read only real voxels.
struct Paging {
    using Part = TexelRegion;

    std::vector<BrickCache*> caches;

    /// Calls `launch` for a grid, and again whenever it has missed bricks and those are loaded.
    /// A part whose bricks do not fit together is split. `settled` gets each part that is right,
    /// while its bricks are still there.
    void run(const Part& grid, const std::function<void(const Part&)>& launch,
             Progress& progress = Progress::unwatched(),
             const std::function<void(const Part&)>& settled = {}) const;

    /// Whether the launches since the last call have missed any brick. It loads none.
    [[nodiscard]] bool missed() const;
};

}  // namespace lucivox
