#include "model/readout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include <lucivox/io/text.hpp>
#include <lucivox/render/scene_space.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/volume/probe.hpp>

namespace lucivox::viewer {
namespace {

std::string describeValue(const Layer& layer, double value) {
    if (kindOf(layer) == LayerKind::Intensity)
        return std::string{trim(fmt::format("{:.6g} {}", value, valueUnitOf(layer)))};
    const std::vector<Label> labels = labelsOf(layer);
    const auto label = std::ranges::find(labels, std::llround(value), &Label::id);
    const bool named = label != labels.end() && !label->name.empty();
    return named ? fmt::format("{} ({:.0f})", label->name, value)
                 : fmt::format("label {:.0f}", value);
}

/// To about a tenth of a voxel.
std::string describePosition(const VolumeInfo& info, const glm::dvec3& point) {
    const int decimals =
        std::max(0, 1 - static_cast<int>(std::round(std::log10(smallestSpacing(info)))));
    const auto part = [&](double value) {
        return decimals > 6 ? fmt::format("{:.4g}", value)
                            : fmt::format("{:.{}f}", value, decimals);
    };
    return std::string{trim(fmt::format("{}, {}, {} {}", part(point.x), part(point.y),
                                        part(point.z), info.lengthUnit))};
}

}  // namespace

Readout readoutAt(const Scene& scene, size_t chosen, const glm::dvec3& point) {
    Readout readout{describePosition(scene.layers[chosen].volume->info(), point)};
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const Layer& layer = scene.layers[i];
        const VolumeInfo& info = layer.volume->info();
        const glm::dvec3 index = floor(worldToIndex(info, point) + .5);
        if (clamp(index, glm::dvec3{0}, glm::dvec3{info.size} - 1.0) != index) continue;
        const auto value = valueAt(layer.volume->region(index, Index3{1}), info, glm::dvec3{0});
        if (i == chosen)
            readout.index = fmt::format("{:.0f}, {:.0f}, {:.0f}", index.x, index.y, index.z);
        if (layer.visible) readout.values.push_back(describeValue(layer, *value));
    }
    return readout;
}

}  // namespace lucivox::viewer
