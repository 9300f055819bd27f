#include <lucivox/volume/sculpture.hpp>

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <lucivox/volume/vectorise.hpp>

namespace lucivox {

void Sculpture::addEllipsoid(glm::vec3 centre, glm::vec3 radii, float blend) {
    shapes_.push_back({{centre, 0}, {centre, 0}, radii, blend, 1});
}

void Sculpture::carveEllipsoid(glm::vec3 centre, glm::vec3 radii, float blend) {
    shapes_.push_back({{centre, 0}, {centre, 0}, radii, blend, -1});
}

void Sculpture::addTube(std::initializer_list<Ball> path, float blend) { pushTube(path, blend, 1); }

void Sculpture::carveTube(std::initializer_list<Ball> path, float blend) {
    pushTube(path, blend, -1);
}

void Sculpture::pushTube(std::initializer_list<Ball> path, float blend, float sign) {
    for (const Ball* ball = path.begin(); ball + 1 < path.end(); ++ball)
        shapes_.push_back({ball[0], ball[1], glm::vec3{0}, blend, sign});
}

void Sculpture::Shape::apply(glm::vec3 start, int count, float* distances) const {
    const glm::vec3 p = start - from.centre, axis = to.centre - from.centre;
    const auto merge = [&, *this](auto distanceAt) {
        vectorised([=, *this] {
#pragma omp simd
            for (int i = 0; i < count; ++i) {
                const float old = distances[i] * sign,
                            added = distanceAt(p.x + static_cast<float>(i));
                const float gap = blend - std::abs(old - added), overlap = gap > 0 ? gap : 0;
                distances[i] =
                    sign * ((old < added ? old : added) - overlap * overlap / (4 * blend));
            }
        });
    };
    if (radii.x > 0) {
        // The scaled radius less one, over its gradient's length.
        const glm::vec3 once = 1.f / (radii * radii), twice = once * once;
        const float restOnce = p.y * p.y * once.y + p.z * p.z * once.z + 1e-6f;
        const float restTwice = p.y * p.y * twice.y + p.z * p.z * twice.z + 1e-6f * once.x;
        merge([=](float x) {
            const float scaled = std::sqrt(x * x * once.x + restOnce);
            return scaled * (scaled - 1) / std::sqrt(x * x * twice.x + restTwice);
        });
    } else {
        const glm::vec3 along = axis / dot(axis, axis);
        merge([=, *this](float x) {
            const float free = x * along.x + p.y * along.y + p.z * along.z;
            const float t = free < 0 ? 0 : free > 1 ? 1 : free;
            const float dx = x - axis.x * t, dy = p.y - axis.y * t, dz = p.z - axis.z * t;
            return std::sqrt(dx * dx + dy * dy + dz * dz) - from.radius -
                   (to.radius - from.radius) * t;
        });
    }
}

std::vector<float> Sculpture::slice(glm::vec3 corner, int width, int height) const {
    constexpr float far = 50, margin = 4;
    std::vector<float> distances(static_cast<size_t>(width) * height, far);
    for (const Shape& shape : shapes_) {
        const glm::vec3 reach =
            shape.radii + std::max(shape.from.radius, shape.to.radius) + shape.blend + margin;
        const glm::vec3 low = min(shape.from.centre, shape.to.centre) - reach - corner;
        const glm::vec3 high = max(shape.from.centre, shape.to.centre) + reach - corner;
        if (low.z > 0 || high.z < 0) continue;
        const int left = std::max(0, static_cast<int>(low.x)),
                  right = std::min(width, static_cast<int>(high.x));
        for (int y = std::max(0, static_cast<int>(low.y));
             y < std::min(height, static_cast<int>(high.y)); ++y)
            shape.apply(corner + glm::vec3{left, y, 0}, right - left, &distances[y * width + left]);
    }
    return distances;
}

}  // namespace lucivox
