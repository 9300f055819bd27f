#pragma once

#include <lucivox/scene/scene.hpp>

#include "ui/widgets.hpp"

namespace lucivox::viewer {

/// A rectangle with a layer's values along it, and its histogram behind whatever is edited there.
class ValuePlot {
public:
    /// Places it for this frame. For another volume it starts over, showing the data and `wanted`.
    void place(Point corner, Point size, const Layer& layer, glm::dvec2 wanted);
    /// Shows the data, and at least these values.
    void reveal(const Layer& layer, glm::dvec2 wanted);

    void zoom(float x, double factor);
    void pan(float pixels);

    [[nodiscard]] float xOf(double value) const;
    [[nodiscard]] double valueAt(float x) const;
    /// The value that lies so many pixels to the right.
    [[nodiscard]] double shifted(double value, float pixels) const;
    /// How much one pixel changes that value.
    [[nodiscard]] double speedAt(double value) const { return shifted(value, 1) - value; }
    [[nodiscard]] Point corner() const { return corner_; }
    [[nodiscard]] Point size() const { return size_; }

    /// The ground, and the logarithm of how often each value occurs.
    void paintHistogram(const Volume& volume);
    /// Round values, with their tops at `y`.
    void paintAxis(float y, std::string_view unit) const;

private:
    void countValues(const Volume& volume, int bins);

    /// Places along the axis are values, or their logarithms.
    [[nodiscard]] double toAxis(double value) const;
    [[nodiscard]] double fromAxis(double place) const;
    [[nodiscard]] double axisPerPixel() const { return (shown_.y - shown_.x) / size_.x; }

    Point corner_{0}, size_{1};
    bool log_ = false;
    glm::dvec2 shown_{0, 1}, limits_{0, 1};  ///< places along the axis
    std::string source_;

    // What the heights were counted for.
    uint64_t serial_ = 0;
    glm::dvec2 counted_{0};
    int countedBins_ = 0;
    std::vector<std::pair<double, float>> heights_;  ///< the value where each bin ends, and 0 to 1
};

}  // namespace lucivox::viewer
