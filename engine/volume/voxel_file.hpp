#pragma once

#include <lucivox/volume/block_summary.hpp>
#include <lucivox/volume/statistics.hpp>
#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// Voxels that stay in their file, and all that one pass over them found out.
struct VoxelFile {
    std::shared_ptr<VolumeSource> source;  ///< of Access::Chunks or better
    int channel = 0, frame = 0;            ///< in the source
    int64_t slabDepth = 1;

    Statistics statistics;
    bool looksLikeLabels = false;
    Voxels overview;                             ///< thinned by overviewStep()
    std::shared_ptr<const BlockSummary> blocks;  ///< null for types that must first be converted

    /// Holds at most about `memory` bytes. A team shares the reading, and each gets the result.
    [[nodiscard]] static VoxelFile survey(const std::shared_ptr<VolumeSource>& source, int channel,
                                          int frame, uint64_t memory, Team* team,
                                          Progress& progress);
};

}  // namespace lucivox
