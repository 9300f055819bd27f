#pragma once

#include <lucivox/kernels/vectors.hpp>

namespace lucivox {

struct FacePoint {
    int face = 0;
    Float3 at;  ///< from 0 to 1 across the face; z is unused
};

/// Where a direction meets the cube. On an edge, z wins over y, and y over x.
[[nodiscard]] FacePoint facePoint(Float3 direction);

/// How far `direction` + `change` lands from `direction`, in the coordinates of the latter's face,
/// with the other faces unfolded into its plane.
[[nodiscard]] Float3 changeOnFace(Float3 direction, Float3 change);

/// The texel of another face (z) that stands in for one just over an edge of its own.
[[nodiscard]] Int3 texelOverEdge(Int3 texel, int width);

}  // namespace lucivox
