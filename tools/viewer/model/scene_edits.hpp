#pragma once

#include <lucivox/plugin/parameters.hpp>
#include <lucivox/scene/presets.hpp>

// Edits to a scene that must keep its other parts as they look. The engine derives defaults from
// one another, so filling in one member can move a second unless that is filled in too.

namespace lucivox::viewer {

/// Sets the transfer function, and keeps the layer's opacity.
void setTransfer(Scene& scene, size_t layer, Look look, TransferFunction transfer);

/// Goes back to the transfer function that is judged from the data.
void resetTransfer(Scene& scene, size_t layer, Look look);

/// Sets the window of slices and projections. Matter keeps its look.
void setWindow(Scene& scene, size_t layer, Look look, Window window);

/// Gives the layer a preset's look, and the plugin those of its parameters that it takes. Slices
/// keep their window.
void applyPreset(Scene& scene, size_t layer, const PluginSchema& plugin, const Preset& preset);

/// Changes between a linear and a logarithmic scale, and judges the look afresh for it.
void setLogScale(Scene& scene, size_t layer, Look look, bool log);

/// Fills in what would otherwise be judged afresh, and so flicker, at each time step.
void pinLooks(Scene& scene, Look look);

/// Changes plugin, keeping the parameters that both take.
void setPlugin(Scene& scene, Look before, const PluginSchema& plugin);

/// Adds labels to the layer's own, in place of any with their ids.
void setLabels(Layer& layer, const std::vector<Label>& labels);

/// These two keep each mask on the layer that it named.
void removeLayer(Scene& scene, size_t layer);
void swapLayers(Scene& scene, size_t a, size_t b);

/// Lets go of masks that are no longer label maps.
void dropInvalidMasks(Scene& scene);

/// Takes the slow first measurements of the volumes, so that no later question has to wait for
/// them. Fails where a layer cannot be the label map that it is said to be.
void measureLayers(const Scene& scene);

/// A window after a drag, in shares of a pane: right widens it, and up brightens the picture.
[[nodiscard]] glm::dvec2 draggedWindow(glm::dvec2 range, glm::dvec2 drag, bool log);

}  // namespace lucivox::viewer
