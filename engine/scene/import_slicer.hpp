#pragma once

#include <lucivox/scene/presets.hpp>

namespace lucivox {

/// What Slicer's two formats share. The defaults are Slicer's.
struct VolumeProperty {
    bool shade = false;
    double ambient = .1, diffuse = .7, specular = .2, specularPower = 10;
    TransferFunction transfer;
    std::vector<OpacityPoint> gradientOpacity;

    [[nodiscard]] Preset asPreset() const;
};

/// From the text of a .vp file, or of a continuous colour table.
[[nodiscard]] Preset parseSlicerPreset(std::string_view text);

}  // namespace lucivox
