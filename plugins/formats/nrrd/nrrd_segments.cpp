#include "nrrd_segments.hpp"

#include <glm/common.hpp>

#include <lucivox/io/text.hpp>

namespace lucivox {

void describeSegments(const NrrdHeader& header, VolumeInfo& info) {
    for (int segment = 0;; ++segment) {
        const auto key = [&](const char* name) {
            return fmt::format("Segment{}_{}", segment, name);
        };
        const auto has = [&](const char* name) { return header.segmentKeys.contains(key(name)); };
        const auto text = [&](const char* name) { return header.segmentKeys.at(key(name)); };
        const auto integer = [&](const char* name, int64_t otherwise) {
            return has(name) ? parseInteger(key(name), text(name)) : otherwise;
        };
        if (!has("ID") && !has("Name")) return;

        // Files that give neither layers nor values keep each segment in a layer of its own.
        const bool layered = info.channels > 1;
        const int64_t layer = integer("Layer", layered ? segment : 0);
        if (layer < 0 || layer >= info.channels)
            fail("{} is {}, but the last layer is {}", key("Layer"), layer, info.channels - 1);
        LabelInfo label{integer("LabelValue", layered ? 1 : segment + 1),
                        printable(text(has("Name") ? "Name" : "ID"))};
        if (has("Color")) {
            const auto parts = parseNumbers(key("Color"), text("Color"), 3);
            label.color = glm::clamp(glm::dvec3{parts[0], parts[1], parts[2]}, 0.0, 1.0);
        }
        info.channelInfo.resize(info.channels);
        info.channelInfo[layer].labels.push_back(std::move(label));
    }
}

}  // namespace lucivox
