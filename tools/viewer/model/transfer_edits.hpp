#pragma once

#include <algorithm>

#include <lucivox/scene/transfer_function.hpp>

// Edits to the colour or opacity points of a transfer function, which keep them in order.

namespace lucivox::viewer {

/// Returns the new point's place.
template <class Point>
size_t insertPoint(std::vector<Point>& points, const Point& point) {
    const auto place = std::ranges::upper_bound(points, point.value, {}, &Point::value);
    const auto index = place - points.begin();
    points.insert(place, point);
    return index;
}

/// A point stops at its neighbours.
template <class Point>
void movePoint(std::vector<Point>& points, size_t index, double value) {
    if (index > 0) value = std::max(value, points[index - 1].value);
    if (index + 1 < points.size()) value = std::min(value, points[index + 1].value);
    points[index].value = value;
}

/// The last two stay, as there is no ramp without them.
template <class Point>
void removePoint(std::vector<Point>& points, size_t index) {
    if (points.size() > 2) points.erase(points.begin() + static_cast<ptrdiff_t>(index));
}

}  // namespace lucivox::viewer
