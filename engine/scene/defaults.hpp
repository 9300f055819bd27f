#pragma once

#include <lucivox/kernels/plugin_info.hpp>
#include <lucivox/scene/scene.hpp>

// What a scene's empty members stand for. All of these need the layers' volumes loaded.

namespace lucivox {

[[nodiscard]] LayerKind kindOf(const Layer& layer);

/// The layer's own name, else its file's, with the channel's where there are several.
[[nodiscard]] std::string nameOf(const Layer& layer);

/// What the layer's values are measured in.
[[nodiscard]] std::string valueUnitOf(const Layer& layer);

/// The layer's window, with a range and a colour map.
[[nodiscard]] Window windowOf(const Scene& scene, size_t layer);

/// The complete transfer function through which a plugin of that look draws an intensity layer.
[[nodiscard]] TransferFunction transferOf(const Scene& scene, size_t layer, Look look);

/// The same before a log scale bends its ramps: the points that a user edits.
[[nodiscard]] TransferFunction controlPointsOf(const Scene& scene, size_t layer, Look look);

/// The layer's opacity. By default, layers that would hide another are seen through.
[[nodiscard]] double opacityOf(const Scene& scene, size_t layer, Look look);

/// One entry, with a colour, for each id in the volume, ascending. 0 is never visible.
[[nodiscard]] std::vector<Label> labelsOf(const Layer& layer);

}  // namespace lucivox
