#pragma once

// Presets and label tables in files, for the selected layer.

#include "ui/context.hpp"

namespace lucivox::viewer {

/// Where the file holds several presets, it asks which.
void browseForPreset(Context& ui);
void browseToSavePreset(Context& ui, const TransferFunction& transfer);

/// Where the table could be Slicer's or FreeSurfer's, it asks whose.
void browseForLabels(Context& ui);

}  // namespace lucivox::viewer
