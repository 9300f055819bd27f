#include <lucivox/cpu/cube_faces.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace lucivox {
namespace {

struct FaceAxes {
    Float3 outward, s, t;
};

constexpr std::array<FaceAxes, 6> faceAxes{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                            {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                            {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                            {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                            {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                            {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

int faceTowards(Float3 direction) {
    const float x = std::abs(direction.x), y = std::abs(direction.y), z = std::abs(direction.z);
    if (z >= x && z >= y) return 4 + int{direction.z < 0};
    return y >= x ? 2 + int{direction.y < 0} : int{direction.x < 0};
}

/// The point of the cube from -1 to 1 in a direction, along a face's s, t and outward axes.
Float3 onCube(Float3 direction, int face) {
    const float reach =
        std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
    const Float3 point = direction * (reach > 0 ? 1 / reach : 0);
    const FaceAxes& axes = faceAxes[face];
    return {dot(point, axes.s), dot(point, axes.t), dot(point, axes.outward)};
}

}  // namespace

FacePoint facePoint(Float3 direction) {
    const int face = faceTowards(direction);
    // Rounded down, as every later step is.
    const auto fromEdge = [](double x) { return float(std::floor((x + 1) * 0x1p23)) * 0x1p-24f; };
    return {face, perAxis(fromEdge, onCube(direction, face))};
}

Float3 changeOnFace(Float3 direction, Float3 change) {
    const int face = faceTowards(direction);
    const Float3 from = onCube(direction, face);
    Float3 to = onCube(direction + change, face);
    float& overEdge = std::abs(to.x) > std::abs(to.y) ? to.x : to.y;
    overEdge += std::copysign(1 - to.z, overEdge);
    return {(to.x - from.x) / 2, (to.y - from.y) / 2, 0};
}

Int3 texelOverEdge(Int3 texel, int width) {
    // In half texels from the cube's centre, folding takes one step back and one step down.
    const FaceAxes& from = faceAxes[texel.z];
    const auto folded = [width](int index) {
        return float(std::clamp(2 * index + 1 - width, -width, width));
    };
    const Float3 centre =
        from.outward * float(width - 1) + from.s * folded(texel.x) + from.t * folded(texel.y);
    const int face = faceTowards(centre);
    const auto index = [&](Float3 axis) { return (int(dot(centre, axis)) + width - 1) / 2; };
    return {index(faceAxes[face].s), index(faceAxes[face].t), face};
}

}  // namespace lucivox
