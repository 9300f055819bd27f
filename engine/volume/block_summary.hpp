#pragma once

#include <glm/ext/vector_float2.hpp>
#include <vector>

#include <lucivox/volume/voxels.hpp>

namespace lucivox {

/// What a renderer needs to know of each small cube of a volume in order to skip it or stride
/// through it. Block b holds every sample from index b * side - 1 to (b + 1) * side - 1.
struct BlockSummary {
    static constexpr float none = 3e38f;

    int side = 4;
    Index3 count{0};
    /// The lowest and highest finite value; (none, -none) where there is no such value.
    std::vector<glm::vec2> ranges;
    /// The largest second difference along an axis; `none` where a value is not finite.
    std::vector<float> roughness;

    Index3 groupCount{0};
    std::vector<glm::vec2> groupRanges;  ///< of groups of blocks

    /// The middle one of the blocks' spreads, flat blocks aside: the scale of the gradients.
    [[nodiscard]] float typicalSpread() const;
    /// Of the whole volume.
    [[nodiscard]] glm::vec2 range() const;

    /// As if every voxel were multiplied by a positive factor.
    void scale(float factor);
};

/// For voxels of 16 bits or less, or float.
[[nodiscard]] BlockSummary summariseBlocks(const Voxels& voxels);

}  // namespace lucivox
