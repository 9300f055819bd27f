#pragma once

#include <glm/ext/vector_int2.hpp>
#include <optional>

namespace lucivox::viewer {

/// Learns what a pane's pixels cost, and says how many of them fit in a given time.
class Pacing {
public:
    void record(double pixels, double seconds);

    /// The largest of a few fractions of `size` that can be drawn in `seconds`.
    [[nodiscard]] glm::ivec2 draftSize(glm::ivec2 size, double seconds) const;

    /// How many rows can be drawn in `seconds`, in whole tiles of the CPU back end.
    [[nodiscard]] int rowsWithin(int width, double seconds) const;

private:
    std::optional<double> secondsPerPixel_;
};

}  // namespace lucivox::viewer
