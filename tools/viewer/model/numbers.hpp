#pragma once

#include <string>
#include <string_view>

namespace lucivox::viewer {

/// Three significant digits, or all of those before the point, and then the unit.
[[nodiscard]] std::string formatQuantity(double value, std::string_view unit = {});

/// A key as a label: "ambient_light" becomes "Ambient light".
[[nodiscard]] std::string humanName(std::string_view key);

}  // namespace lucivox::viewer
