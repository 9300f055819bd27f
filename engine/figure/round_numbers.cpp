#include <lucivox/figure/round_numbers.hpp>

#include <fmt/format.h>

#include <cmath>

namespace lucivox {

double roundBelow(double limit) {
    const double generous = limit * (1 + 1e-9);
    const double power = std::pow(10.0, std::floor(std::log10(generous)));
    return power * (generous >= 5 * power ? 5 : generous >= 2 * power ? 2 : 1);
}

std::vector<double> ticksWithin(glm::dvec2 range, bool log) {
    if (!(range.y > range.x)) return {range.x};
    const bool decades = log && range.x > 0 && range.y >= 100 * range.x;
    const glm::dvec2 ends = decades ? glm::dvec2{std::log10(range.x), std::log10(range.y)} : range;
    const double span = ends.y - ends.x;
    const double step = decades ? std::ceil(span / 4) : roundBelow(span / 2);
    const double first = std::ceil(ends.x / step - 1e-9);
    std::vector<double> ticks;
    for (int i = 0; i < 8 && first + i <= ends.y / step + 1e-9; ++i)
        ticks.push_back(decades ? std::pow(10.0, (first + i) * step) : (first + i) * step);
    return ticks.size() < 2 ? std::vector{range.x, range.y} : ticks;
}

std::string figureNumber(double value) {
    const std::string_view minus = "−";
    const double size = std::abs(value);
    const std::string sign{value < 0 ? minus : ""};
    if (size == 0 || (size >= 1e-3 && size < 1e6)) return fmt::format("{}{:.9g}", sign, size);
    const int exponent = std::floor(std::log10(size * (1 + 1e-12)));
    return fmt::format("{}{:.9g}e{}{}", sign, size / std::pow(10.0, exponent),
                       exponent < 0 ? minus : "", std::abs(exponent));
}

}  // namespace lucivox
