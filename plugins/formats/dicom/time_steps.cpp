#include "time_steps.hpp"

#include <algorithm>
#include <map>

#include <lucivox/io/sizes.hpp>

#include "sort_by.hpp"

namespace lucivox::dicom {
namespace {

/// Keeps the values of `key` that every station has. False, with no change, where `key` does not
/// tell the planes of a station apart or no value is complete.
bool keepCompleteSteps(std::vector<Station>& stations, OrderKey key) {
    std::map<double, size_t> stationsWith;
    for (const Station& station : stations) {
        std::map<double, int> here;
        for (const Plane* plane : station) {
            if (++here[plane->order[key]] > 1) return false;
            ++stationsWith[plane->order[key]];
        }
    }
    const auto incomplete = [&](const Plane* plane) {
        return stationsWith[plane->order[key]] < stations.size();
    };
    if (std::ranges::all_of(stations[0], incomplete)) return false;
    for (Station& station : stations) std::erase_if(station, incomplete);
    return true;
}

std::optional<double> secondsBetween(const Plane& first, const Plane& second) {
    if (first.order[Echo] != second.order[Echo]) return std::nullopt;
    const Image &before = *first.image, &after = *second.image;
    if (before.frameSeconds) return before.frameSeconds;
    const double delay = second.order[TriggerMilliseconds] - first.order[TriggerMilliseconds];
    if (delay > 0) return delay / 1000;
    if (before.secondOfDay && after.secondOfDay > before.secondOfDay)
        return *after.secondOfDay - *before.secondOfDay;
    return before.repetitionSeconds;
}

}  // namespace

void arrangeTimeSteps(std::vector<Station>& stations, VolumeInfo& info) {
    const auto planeCount = [&] {
        size_t count = 0;
        for (const Station& station : stations) count += station.size();
        return count;
    };
    const auto shortest = [&] { return std::ranges::min(stations, {}, &Station::size).size(); };
    for (Station& station : stations)
        sortBy(station, [](const Plane* plane) { return std::pair{plane->order, plane->frame}; });

    if (const size_t given = planeCount(); given != shortest() * stations.size()) {
        for (const OrderKey key : {TimeIndex, Acquisition, Echo, TriggerMilliseconds})
            if (keepCompleteSteps(stations, key)) break;
        const size_t frames = shortest();
        for (Station& station : stations) station.resize(frames);
        info.notes.push_back(fmt::format(
            "Left out {} of {} images, which repeat some slices but make no whole time step.",
            given - planeCount(), given));
    }
    info.frames = checkedCount("frames", std::ssize(stations[0]), maxFrames);
    if (info.frames > 1) info.frameSeconds = secondsBetween(*stations[0][0], *stations[0][1]);
}

}  // namespace lucivox::dicom
