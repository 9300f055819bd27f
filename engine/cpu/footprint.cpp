#include <lucivox/cpu/footprint.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace lucivox {
namespace {

/// The hardware takes no square root: this is from 8% under to 9% over the true length.
float roughLength(Float3 vector) {
    const float x = std::abs(vector.x), y = std::abs(vector.y), z = std::abs(vector.z);
    const float most = std::max({x, y, z}), least = std::min({x, y, z});
    return most + 11.f / 32 * (x + y + z - most - least) + least / 4;
}

}  // namespace

Footprint::Footprint(Float3 dx, Float3 dy, int maxAnisotropy) {
    constexpr float diagonal = 11.f / 16;
    for (const Float3 axis : {dx, dy, (dx + dy) * diagonal, (dx - dy) * diagonal})
        if (roughLength(axis) > length) {
            longAxis = axis;
            length = roughLength(axis);
        }
    width = length;
    if (maxAnisotropy > 1 && length > 0)
        width = std::clamp(std::abs(cross(dx, dy).z) / length, length / maxAnisotropy, length);
}

SampleRow::SampleRow(float lengthOverWidth)
    : ratio{lengthOverWidth}, count{2 * int(std::ceil(ratio / 2))} {}

float SampleRow::offset(int sample) const {
    const float spacing = ratio < 2 ? 2 - 2 / ratio : 1;
    return (sample - .5f * (count - 1)) * spacing / ratio;
}

float SampleRow::weight(int sample) const {
    const bool atEnd = sample == 0 || sample == count - 1;
    return (atEnd ? (ratio - (count - 2)) / 2 : 1) / ratio;
}

}  // namespace lucivox
