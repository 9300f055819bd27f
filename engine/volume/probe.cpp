#include <lucivox/volume/probe.hpp>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace lucivox {

glm::dvec3 worldToIndex(const VolumeInfo& info, const glm::dvec3& position) {
    return inverse(glm::dmat3{info.indexToWorld}) * (position - glm::dvec3{info.indexToWorld[3]});
}

std::optional<double> valueAt(const Voxels& voxels, const VolumeInfo& info,
                              const glm::dvec3& index) {
    const glm::dvec3 last = glm::dvec3{voxels.size} - 1.0;
    for (int axis = 0; axis < 3; ++axis)
        if (!(std::abs(index[axis] - last[axis] / 2) <= last[axis] / 2 + 0.5)) return std::nullopt;
    const glm::dvec3 inside = clamp(index, glm::dvec3{0}, last);
    const glm::dvec3 fraction = fract(inside);
    double stored = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Index3 side{corner & 1, (corner >> 1) & 1, corner >> 2};
        const glm::dvec3 shares = mix(1.0 - fraction, fraction, glm::bvec3{side});
        const double weight = shares.x * shares.y * shares.z;
        if (weight == 0) continue;  // such a neighbour may be NaN, or past the edge
        const Index3 at = Index3{inside} + side;
        stored += weight * visitType(voxels.type, [&]<class T>(T) {
                      return static_cast<double>(
                          voxels.as<T>()[at.x + voxels.size.x * (at.y + voxels.size.y * at.z)]);
                  });
    }
    return stored * info.slope + info.intercept;
}

}  // namespace lucivox
