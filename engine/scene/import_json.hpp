#pragma once

#include <lucivox/scene/presets.hpp>

namespace lucivox {

/// From our own JSON, ParaView's, or Slicer's .vp.json. There is at least one.
[[nodiscard]] std::vector<Preset> parseJsonPresets(std::string_view text);

/// From a categorical preset of ParaView's.
[[nodiscard]] std::vector<Label> parseJsonLabels(std::string_view text);

}  // namespace lucivox
