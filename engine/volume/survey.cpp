#include <lucivox/volume/survey.hpp>

#include <algorithm>
#include <glm/common.hpp>

#include <lucivox/core/memory.hpp>
#include <lucivox/volume/probe.hpp>
#include <lucivox/volume/regions.hpp>

namespace lucivox {

Statistics survey(VolumeSource& source, Progress& progress, uint64_t budget) {
    const auto& info = source.info();
    const int64_t slab = slabDepth(source, budget > 0 ? budget : availableMemory() / 2);
    const int64_t reads = (info.size.z + slab - 1) / slab * info.channels * info.frames;
    if (reads > 1) progress.begin("Reading", reads);
    Progress ofOneRead;

    Tally tally{info.size.x * info.size.y * info.size.z * info.channels * info.frames};
    for (int frame = 0; frame < info.frames; ++frame) {
        for (int channel = 0; channel < info.channels; ++channel) {
            auto part = Selection::whole(info, channel, frame);
            for (; part.first.z < info.size.z; part.first.z += slab) {
                part.size.z = std::min(slab, info.size.z - part.first.z);
                tally.add(source.read(part, reads > 1 ? ofOneRead : progress));
                progress.advance();
            }
        }
    }
    return tally.statistics(info);
}

std::optional<double> readValueAt(VolumeSource& source, const glm::dvec3& index,
                                  Progress& progress) {
    if (any(isnan(index))) return std::nullopt;
    const auto& info = source.info();
    const auto inside = clamp(index, glm::dvec3{0}, glm::dvec3{info.size} - 1.0);
    const Index3 first{inside};
    const auto around = source.read({first, Index3{ceil(inside)} - first + int64_t{1}}, progress);
    return valueAt(around, info, index - glm::dvec3{first});
}

}  // namespace lucivox
