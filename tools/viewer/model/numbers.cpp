#include "model/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace lucivox::viewer {

std::string formatQuantity(double value, std::string_view unit) {
    const double size = std::abs(value);
    // Adding zero turns -0 into 0.
    const std::string number = size >= 100 && size < 1e7 ? fmt::format("{:.0f}", value)
                                                         : fmt::format("{:.3g}", value + 0.0);
    return unit.empty() ? number : fmt::format("{}{}{}", number, unit == "°" ? "" : " ", unit);
}

std::string humanName(std::string_view key) {
    std::string name{key};
    std::ranges::replace(name, '_', ' ');
    if (!name.empty())
        name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}

}  // namespace lucivox::viewer
