#pragma once

#include <lucivox/scene/scene.hpp>

namespace lucivox {

[[nodiscard]] std::vector<std::string> colormapNames();

/// A colour map's points, from value 0 to 1. "#rrggbb" is a ramp from black to that colour.
[[nodiscard]] std::vector<ColorPoint> colormap(const std::string& name);

/// From "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1.
[[nodiscard]] glm::dvec4 parseColor(const std::string& text);

/// A transfer function that can be put on any volume.
struct Preset {
    std::string description;
    TransferFunction transfer;
    /// Whether values run from 0 to 1 over the data's range, and the unit is a share of the
    /// volume's size. Otherwise both are in the data's own units.
    bool relative = false;

    [[nodiscard]] TransferFunction fittedTo(const Volume& volume) const;
};

[[nodiscard]] std::vector<std::string> presetNames();

/// One of presetNames().
[[nodiscard]] Preset preset(const std::string& name);

/// The cube root of the volume's size in the world: a length that scales with the data.
[[nodiscard]] double typicalLength(const VolumeInfo& info);

/// The values that matter, without the rarest outliers. Never empty.
[[nodiscard]] glm::dvec2 typicalRange(const Volume& volume);

}  // namespace lucivox
