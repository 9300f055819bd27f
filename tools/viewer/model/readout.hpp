#pragma once

#include <lucivox/scene/scene.hpp>

namespace lucivox::viewer {

/// What lies at a point, as text.
struct Readout {
    std::string position;
    std::string index;                ///< in the chosen layer; empty outside it
    std::vector<std::string> values;  ///< the nearest voxel of each visible layer that is there
};

[[nodiscard]] Readout readoutAt(const Scene& scene, size_t chosen, const glm::dvec3& point);

}  // namespace lucivox::viewer
