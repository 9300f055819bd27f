#pragma once

#include <lucivox/figure/overlay.hpp>
#include <lucivox/kernels/plugin_info.hpp>
#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// Down the image's right side: a bar for each visible intensity, then a legend for each label map.
void drawColorBars(Overlay& overlay, const Scene& scene, Look look);

}  // namespace lucivox
