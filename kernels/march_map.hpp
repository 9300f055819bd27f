#pragma once

// A march map holds one byte for each block and each octant of directions. It tells a ray either
// how many blocks it may leap, or how long a stride it may take through this one. Each octant's
// grid is mirrored so that its rays head towards higher indices.

namespace lucivox {

/// Blocks form groups of this many a side, for skipping that depends on the ray.
inline constexpr int groupSide = 4;

/// Code `emptyCode + n`: the cube of n blocks a side that starts here, heading on, can be skipped.
inline constexpr int emptyCode = 128;
/// A smaller code is a stride, in these parts of a voxel.
inline constexpr float strideCodesPerVoxel = 16;

/// A block's stride is good for this many strides, and at least as far as the longest stride.
inline constexpr int longestRun = 4;
/// In voxels. No block is narrower.
inline constexpr float longestStride = 4;
/// A plugin's slack takes this past the usual half voxel once a sixteenth of the light is left.
inline constexpr float shortestStride = .125f;

}  // namespace lucivox
