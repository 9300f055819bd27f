#pragma once

#include <array>
#include <string>
#include <vector>

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// A number for each dimension of an array, slowest first.
using Extents = std::vector<int64_t>;

/// What a file says of one dimension of an array.
struct Dimension {
    int64_t length = 1;
    std::string name;            ///< such as "z", "channel" or "time"; may be empty or unknown
    std::optional<double> step;  ///< in `unit`
    double origin = 0;
    std::string unit;
};

[[nodiscard]] std::vector<Dimension> unnamedDimensions(const Extents& shape);

/// The dimension that serves as each of x, y, z (fastest first), channel and frame; -1 for none.
using ArrayAxes = std::array<int, 5>;

/// Gives each dimension its part, by name or else by custom (time, channel, z, y, x, unless the
/// last is as short as a colour). Sets the sizes, geometry and frame time of `info`. Spatial axes
/// stay in stored order; where their names differ from that, the matrix turns them.
ArrayAxes describeArray(const std::vector<Dimension>& dimensions, VolumeInfo& info);

}  // namespace lucivox
