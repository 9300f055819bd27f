#pragma once

#include <string>
#include <string_view>

namespace lucivox::viewer {

/// Three significant digits, or all of those before the point, and then the unit.
[[nodiscard]] std::string formatQuantity(double value, std::string_view unit = {});

/// The largest of 1, 2 and 5 times a power of ten that is no more than `limit`.
[[nodiscard]] double roundNumberBelow(double limit);

/// A key as a label: "ambient_light" becomes "Ambient light".
[[nodiscard]] std::string humanName(std::string_view key);

}  // namespace lucivox::viewer
