#include "model/pacing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace lucivox::viewer {
namespace {

/// That of a slow CPU, until there is a measurement.
constexpr double firstGuess = 1e-6;

}  // namespace

void Pacing::record(double pixels, double seconds) {
    // Quick to slow down, as a late frame is felt more than a coarse one.
    const double cost = std::max(seconds, 1e-6) / pixels;
    secondsPerPixel_ = !secondsPerPixel_ || cost < *secondsPerPixel_ / 4
                           ? cost
                           : std::lerp(*secondsPerPixel_, cost, cost > *secondsPerPixel_ ? .7 : .4);
}

glm::ivec2 Pacing::draftSize(glm::ivec2 size, double seconds) const {
    const double whole = secondsPerPixel_.value_or(firstGuess) * size.x * size.y;
    if (whole <= seconds) return size;
    // Steps of half the pixels, so that the same few textures serve a whole drag.
    const double halvings = std::min(std::ceil(std::log2(whole / seconds)), 9.0);
    return max(glm::ivec2{round(glm::dvec2{size} * std::exp2(-halvings / 2))}, 1);
}

int Pacing::rowsWithin(int width, double seconds) const {
    constexpr int tileRows = 16;
    const double tiles = seconds / (secondsPerPixel_.value_or(firstGuess) * width * tileRows);
    return tileRows * static_cast<int>(std::clamp(tiles, 1.0, 4096.0));
}

}  // namespace lucivox::viewer
