#pragma once

// A march map holds one byte for each block and each octant of directions. It tells a ray either
// how many blocks it may leap, or how long a stride it may take through this one.

namespace lucivox {

/// Code `emptyCode + n`: the cube of n blocks a side that starts here, heading on, can be skipped.
inline constexpr int emptyCode = 128;
/// A smaller code is a stride, in these parts of a voxel.
inline constexpr float strideCodesPerVoxel = 16;

/// In voxels. No stride reaches past the neighbouring blocks, which are at least this wide.
inline constexpr float longestStride = 4;
/// A plugin's slack doubles this to the usual half voxel once a quarter of the light is left.
inline constexpr float shortestStride = .25f;

}  // namespace lucivox
