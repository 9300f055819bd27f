#include <lucivox/volume/volume_info.hpp>

#include <glm/geometric.hpp>

namespace lucivox {

glm::dvec3 VolumeInfo::spacing() const {
    return {length(indexToWorld[0]), length(indexToWorld[1]), length(indexToWorld[2])};
}

}  // namespace lucivox
