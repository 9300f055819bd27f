#include <lucivox/scene/log_scale.hpp>

#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

bool isAboveZero(glm::dvec2 range) { return range.x > 0 && range.y > 0; }

template <class Point, class Result>
void addLogPoints(std::vector<Point>& points, Result Point::* result) {
    std::vector<Point> finer;
    for (const Point& to : points) {
        if (!finer.empty() && finer.back().value > 0 && finer.back().*result != to.*result) {
            const Point from = finer.back();
            // Each of n chords of a ramp that is L long in ln(value) strays by L / 8n^2 of it.
            const int pieces = std::ceil(std::sqrt(125 * std::log(to.value / from.value)));
            for (int i = 1; i < pieces; ++i) {
                const double share = static_cast<double>(i) / pieces;
                finer.push_back({valueAlong({from.value, to.value}, share, true),
                                 from.*result + (to.*result - from.*result) * share});
            }
        }
        finer.push_back(to);
    }
    points = std::move(finer);
}

}  // namespace

double valueAlong(glm::dvec2 range, double share, bool log) {
    return log && isAboveZero(range) ? range.x * std::pow(range.y / range.x, share)
                                     : std::lerp(range.x, range.y, share);
}

double shareAlong(glm::dvec2 range, double value, bool log) {
    if (range.x == range.y) return 0;
    return log && isAboveZero(range) && value > 0
               ? std::log(value / range.x) / std::log(range.y / range.x)
               : (value - range.x) / (range.y - range.x);
}

TransferFunction stretched(TransferFunction transfer, glm::dvec2 from, glm::dvec2 to, bool log) {
    if (!log) return transfer.remapped(from, to);
    const auto move = [&](auto& points) {
        for (auto& point : points)
            point.value = valueAlong(to, shareAlong(from, point.value, true), true);
        if ((to.y < to.x) != (from.y < from.x)) std::ranges::reverse(points);
    };
    move(transfer.color);
    move(transfer.opacity);
    return transfer;
}

TransferFunction withLogRamps(TransferFunction transfer) {
    addLogPoints(transfer.color, &ColorPoint::color);
    addLogPoints(transfer.opacity, &OpacityPoint::opacity);
    return transfer;
}

glm::dvec2 positiveRange(const Volume& volume) {
    const Statistics& statistics = volume.statistics();
    if (!(statistics.max > 0))
        fail("a log scale needs values above 0, but the largest is {}", statistics.max);
    const auto positive = std::ranges::upper_bound(statistics.sample, 0.0);
    const auto count = statistics.sample.end() - positive;
    const double high = count < 20 ? statistics.max : positive[count * 9999 / 10000];
    const double low = count == 0 ? high : std::max(positive[count / 100], high * 1e-6);
    return {low < high ? low : high / 10, high};
}

}  // namespace lucivox
