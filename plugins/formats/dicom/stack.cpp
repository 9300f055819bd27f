#include "stack.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include <lucivox/io/geometry.hpp>

#include "planes.hpp"
#include "sort_by.hpp"
#include "time_steps.hpp"

namespace lucivox::dicom {
namespace {

constexpr double samePlaceMillimetres = 2e-3;
/// Of a step. Positions are rounded, sometimes to a tenth of a millimetre.
constexpr double positionSlack = 0.1;

std::vector<Station> stationsAlong(const std::vector<const Plane*>& planes, glm::dvec3 normal) {
    auto sorted = planes;
    const auto height = [&](const Plane* plane) { return dot(*plane->position, normal); };
    sortBy(sorted, height);
    const double nearby =
        std::max(samePlaceMillimetres, std::min(std::abs(planes[0]->pitch.value_or(0)), 5.0) / 100);
    std::vector<Station> stations;
    for (const Plane* plane : sorted) {
        if (stations.empty() || height(plane) - height(stations.back()[0]) > nearby)
            stations.emplace_back();
        stations.back().push_back(plane);
    }
    return stations;
}

std::vector<double> gapsBetween(const std::vector<double>& heights) {
    std::vector<double> gaps;
    for (size_t i = 1; i < heights.size(); ++i) gaps.push_back(heights[i] - heights[i - 1]);
    return gaps;
}

/// The fewest even steps that put a slice at every height (which start at 0), or as near as a grid
/// of a reasonable size can.
int64_t stepsThrough(const std::vector<double>& heights, double finestGap, int64_t planePixels) {
    const double total = heights.back();
    const auto fits = [&](double steps, double slack) {
        return std::ranges::all_of(heights, [&](double height) {
            const double index = height / total * steps;
            return std::abs(index - std::round(index)) <= slack;
        });
    };
    const double fewest = std::ssize(heights) - 1;
    if (fits(fewest, positionSlack) && finestGap > total / fewest / 2) return std::llround(fewest);

    constexpr double affordableVoxels = 1 << 28, affordableSlices = 4096;
    const double most =
        std::max(2 * fewest, std::min(affordableVoxels / planePixels, affordableSlices));
    // Rounded positions make the finest gap look a little smaller than it is.
    const double start = std::max(fewest, std::floor(total / finestGap * (1 - positionSlack)));
    const double end = std::min(most, std::ceil(4 * total / finestGap));
    constexpr int64_t mostTrials = 8192;
    const auto trials = static_cast<int64_t>(std::clamp<double>(end - start + 1, 0, mostTrials));
    for (const double slack : {positionSlack / 10, positionSlack})
        for (int64_t trial = 0; trial < trials; ++trial)
            if (fits(start + trial, slack) && total / (start + trial) < finestGap * 1.1)
                return std::llround(start + trial);
    return std::llround(end);
}

std::vector<Slice> slicesThrough(const std::vector<double>& heights, int64_t steps) {
    const double step = heights.back() / steps;
    std::vector<Slice> slices;
    size_t station = 0;
    for (int64_t z = 0; z <= steps; ++z) {
        const double height = z * step;
        while (station + 1 < heights.size() &&
               heights[station + 1] <= height + positionSlack * step)
            ++station;
        const double above = height - heights[station];
        const bool between = above > positionSlack * step && station + 1 < heights.size();
        slices.push_back(
            {station, between ? above / (heights[station + 1] - heights[station]) : 0});
    }
    return slices;
}

std::string gapNote(std::vector<double> gaps, size_t slices, double step) {
    const auto widest = std::ranges::max_element(gaps);
    const size_t after = widest - gaps.begin() + 1;
    const double width = *widest;
    std::ranges::sort(gaps);
    return fmt::format(
        "The slices are unevenly spaced: the gap between slices {} and {} is {:.4g} mm, where "
        "{:.4g} mm is usual. All {} keep their places, on a grid of {} slices {:.4g} mm apart "
        "that is interpolated between them.",
        after, after + 1, width, gaps[(gaps.size() - 1) / 2], gaps.size() + 1, slices, step);
}

/// Lays slices from the first station to the last, and returns the step between them.
glm::dvec3 layGrid(Stack& stack, glm::dvec3 normal, VolumeInfo& info) {
    const Plane& first = *stack.stations[0][0];
    std::vector<double> heights;
    heights.reserve(stack.stations.size());
    for (const Station& station : stack.stations)
        heights.push_back(dot(*station[0]->position - *first.position, normal));
    if (!std::isnormal(heights.back())) fail("has slice positions that are out of range");
    const auto gaps = gapsBetween(heights);
    const bool labels = info.content == Content::Labels;

    const double finestGap = std::ranges::min(gaps);
    int64_t steps = stepsThrough(heights, finestGap, info.size.x * info.size.y);
    // A segmentation leaves out its empty slices, perhaps every other one.
    if (labels && first.pitch && *first.pitch > finestGap / 256 && *first.pitch < finestGap * 0.6)
        steps = std::min<int64_t>(std::llround(steps * finestGap / *first.pitch), 2 * steps + 4096);
    stack.slices = slicesThrough(heights, steps);
    if (steps != std::ssize(gaps) && !labels)
        info.notes.push_back(gapNote(gaps, stack.slices.size(), heights.back() / steps));
    return (*stack.stations.back()[0]->position - *first.position) / static_cast<double>(steps);
}

void findShifts(Stack& stack, const glm::dmat3& steps, VolumeInfo& info) {
    const auto toIndex = inverse(steps);
    const auto origin = *stack.stations[0][0]->position;
    double largest = 0;
    for (size_t i = 0; i < stack.stations.size(); ++i) {
        const glm::dvec2 shift{toIndex * (*stack.stations[i][0]->position - origin)};
        if (length(shift) > 0.25) stack.shifts[i] = shift;
        largest = std::max(largest, length(stack.shifts[i]));
    }
    if (largest > 0)
        info.notes.push_back(fmt::format(
            "Some slices lie up to {:.3g} pixels to one side of the others, and were resampled "
            "into place.",
            largest));
}

}  // namespace

Stack stackPlanes(std::vector<const Plane*> planes, VolumeInfo& info) {
    sortBy(planes, [](const Plane* plane) { return plane->order[Instance]; });
    const Plane& any = *planes[0];
    const bool placed = any.position && any.directions;
    const auto directions = any.directions.value_or(glm::dmat2x3{1});
    const auto normal = normalOf(directions);
    info.size = {any.image->planeSize, 1};

    Stack stack;
    if (any.image->framesAreTime)
        stack.stations = {planes};
    else if (placed)
        stack.stations = stationsAlong(planes, normal);
    else
        for (const Plane* plane : planes) stack.stations.push_back({plane});
    if (any.segment == 0) arrangeTimeSteps(stack.stations, info);
    stack.shifts.resize(stack.stations.size(), glm::dvec2{0});

    const auto spacing = any.spacing.value_or(glm::dvec2{1});
    glm::dmat3 steps{directions[0] * spacing.x, directions[1] * spacing.y,
                     normal * std::abs(any.pitch.value_or(spacing.x))};
    const bool measured = placed && stack.stations.size() > 1;
    if (measured) {
        steps[2] = layGrid(stack, normal, info);
        findShifts(stack, steps, info);
    } else {
        for (size_t i = 0; i < stack.stations.size(); ++i) stack.slices.push_back({i});
    }
    info.size.z = std::ssize(stack.slices);
    info.spacingKnown =
        any.spacing && !any.image->pitchAssumed && (measured || any.pitch || info.size.z == 1);
    info.indexToWorld = affine(steps, stack.stations[0][0]->position.value_or(glm::dvec3{0}));
    if (any.spacing) info.lengthUnit = "mm";
    if (any.directions) {
        info.indexToWorld = lpsToRas(info.indexToWorld);
        info.space = WorldSpace::Ras;
    }
    if (!placed && info.size.z > 1)
        info.notes.emplace_back("The slices have no positions, so they are in numbered order.");
    return stack;
}

}  // namespace lucivox::dicom
