#pragma once

#include <lucivox/scene/scene.hpp>

namespace lucivox {

[[nodiscard]] std::vector<std::string> colormapNames();

[[nodiscard]] std::string colormapDescription(const std::string& name);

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

    std::string name;
    /// Whether the unit counts diagonals of a voxel instead, as ParaView's does.
    bool unitInCells = false;
    bool log = false;                           ///< as Layer::log
    std::optional<glm::dvec2> gradientOpacity;  ///< as Layer::gradientOpacity
    ParameterValues params;                     ///< shading, for the plugins that take it
    std::vector<std::string> notes;             ///< what an import could not carry over

    [[nodiscard]] TransferFunction fittedTo(const Volume& volume) const;

    /// Gives a loaded layer this look. `params` are left to the caller, who knows the plugin.
    void applyTo(Layer& layer) const;
};

/// The text of a preset file of our own.
[[nodiscard]] Preset parsePreset(std::string_view text);
[[nodiscard]] std::string formatPreset(const Preset& preset);

[[nodiscard]] std::vector<std::string> presetNames();

/// One of presetNames().
[[nodiscard]] Preset preset(const std::string& name);

/// The cube root of the volume's size in the world: a length that scales with the data.
[[nodiscard]] double typicalLength(const VolumeInfo& info);

/// The values that matter, without the rarest outliers. Never empty.
[[nodiscard]] glm::dvec2 typicalRange(const Volume& volume);

}  // namespace lucivox
