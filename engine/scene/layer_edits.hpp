#pragma once

#include <lucivox/kernels/plugin_info.hpp>
#include <lucivox/scene/scene.hpp>

// Changes that mean the same whether a layer has a transfer function or only a window.

namespace lucivox {

/// Stretches the layer's look over these values.
void setRange(Layer& layer, glm::dvec2 range);

/// The range that setRange() would leave the look unchanged with. It needs the volumes.
[[nodiscard]] glm::dvec2 rangeOf(const Scene& scene, size_t layer, Look look);

/// Replaces the colours, and keeps the opacities.
void setColormap(Layer& layer, const std::string& name);

/// Points every layer of the file `from` at `to`, to be loaded again.
void replaceFile(Scene& scene, const std::string& from, const std::string& to);

}  // namespace lucivox
