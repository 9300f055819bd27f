#pragma once

#include <glm/ext/vector_double2.hpp>
#include <string>
#include <vector>

namespace lucivox {

/// The largest of 1, 2 or 5 times a power of ten that does not exceed `limit`.
[[nodiscard]] double roundBelow(double limit);

/// A few round values within an ascending range, or else its ends.
[[nodiscard]] std::vector<double> ticksWithin(glm::dvec2 range, bool log);

/// As a figure prints it: "0.25", "−1000", "2e−6".
[[nodiscard]] std::string figureNumber(double value);

}  // namespace lucivox
