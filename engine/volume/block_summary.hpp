#pragma once

#include <glm/ext/vector_float2.hpp>
#include <map>
#include <vector>

#include <lucivox/core/team.hpp>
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

    /// The middle one of the blocks' spreads, flat blocks aside: the scale of the gradients,
    /// if every voxel were multiplied by `factor`.
    [[nodiscard]] float typicalSpread(float factor) const;
    /// Of the whole volume.
    [[nodiscard]] glm::vec2 range() const;

    /// How many blocks of a side cover a volume.
    [[nodiscard]] static Index3 countFor(Index3 size, int side);
    /// The least side at which a volume has at most so many blocks, if one has.
    [[nodiscard]] static int sideFor(Index3 size, uint64_t mostBlocks = UINT64_MAX);
    /// Whether such voxels can be summarised as they are: those of 16 bits or less, and floats.
    [[nodiscard]] static bool takes(VoxelType type) {
        return byteSize(type) <= 2 || type == VoxelType::F32;
    }
};

/// Summarises a volume that arrives in slabs of whole slices, in order. In a team, each member is
/// given only its own.
class BlockSummariser {
public:
    BlockSummariser(Index3 size, int side, Team* team = nullptr);

    /// The first slice that it needs, and the end of them.
    [[nodiscard]] std::pair<int64_t, int64_t> slicesNeeded() const;

    /// `slab` starts at slice `z`.
    void add(const Voxels& slab, int64_t z);
    [[nodiscard]] BlockSummary finish();

private:
    Index3 size_;
    Team* team_;
    BlockSummary summary_;
    int64_t firstLayer_ = 0, nextLayer_ = 0, endLayer_ = 0;  ///< of blocks, along z
    std::map<int64_t, Voxels> slices_;                       ///< those that are still needed
};

}  // namespace lucivox
