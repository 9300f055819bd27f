#pragma once

// The sections of the side panel. Each needs a scene to be open.

#include "ui/actions.hpp"

namespace lucivox::viewer {

void drawLayerList(Context& ui, Actions& actions);
void drawLayerSection(Context& ui);
void drawRenderingSection(Context& ui);
void drawSliceSection(Context& ui);
void drawClippingSection(Context& ui);
void drawLightingSection(Context& ui);
void drawCameraSection(Context& ui);

/// The lowest and highest value of a layer; never the same.
[[nodiscard]] glm::dvec2 valueLimits(const Layer& layer);

}  // namespace lucivox::viewer
