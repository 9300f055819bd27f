#pragma once

#include <lucivox/kernels/vectors.hpp>

namespace lucivox {

/// What a pixel covers of a texture, in texels of level 0, as Hopper GPUs were measured to judge
/// it.
struct Footprint {
    /// `dx` and `dy` are the changes across the pixel.
    Footprint(Float3 dx, Float3 dy, int maxAnisotropy);

    Float3 longAxis;
    float length = 0;  ///< of that axis
    float width = 0;   ///< what one sample covers; its logarithm is the mip level
};

/// Samples in a row along a footprint, each covering one unit of its `ratio` to 1.
struct SampleRow {
    explicit SampleRow(float lengthOverWidth);

    /// From the middle, as a fraction of the footprint's length.
    [[nodiscard]] float offset(int sample) const;
    [[nodiscard]] float weight(int sample) const;

    float ratio;
    int count;
};

}  // namespace lucivox
