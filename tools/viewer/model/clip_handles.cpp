#include "model/clip_handles.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace lucivox::viewer {

std::vector<ClipHandle> clipHandles(const Clip& clip, double reach) {
    using enum ClipHandle::Kind;
    std::vector<ClipHandle> handles;
    for (int face = 0; clip.box && face < 6; ++face) {
        glm::dvec3 position = (clip.box->min + clip.box->max) / 2.0;
        position[face / 2] = (face % 2 == 0 ? clip.box->min : clip.box->max)[face / 2];
        handles.push_back({BoxFace, face, position});
    }
    for (int i = 0; i < std::ssize(clip.planes); ++i) {
        const ClipPlane& plane = clip.planes[i];
        handles.push_back({PlaneShift, i, plane.point});
        handles.push_back({PlaneTurn, i, plane.point + normalize(plane.normal) * reach});
    }
    return handles;
}

void dragClipHandle(Clip& clip, const ClipHandle& handle, const Lens& lens, glm::dvec2 pixels,
                    const Box& bounds) {
    if (handle.kind == ClipHandle::Kind::BoxFace) {
        const int axis = handle.index / 2;
        glm::dvec3 direction{0};
        direction[axis] = 1;
        const double moved = handle.position[axis] + lens.slide(handle.position, direction, pixels);
        double &low = clip.box->min[axis], &high = clip.box->max[axis];
        if (handle.index % 2 == 0) {
            low = std::min(std::max(moved, bounds.min[axis]), high);
        } else {
            high = std::max(std::min(moved, bounds.max[axis]), low);
        }
        return;
    }
    ClipPlane& plane = clip.planes[handle.index];
    const glm::dvec3 normal = normalize(plane.normal);
    if (handle.kind == ClipHandle::Kind::PlaneShift) {
        plane.point += normal * lens.slide(plane.point, normal, pixels);
    } else if (const glm::dvec3 arm = handle.position + lens.worldMove(pixels) - plane.point;
               length(arm) > 0) {
        plane.normal = normalize(arm);
    }
}

std::vector<Segment> edgesOf(const Box& box) {
    const auto corner = [&](int bits) {
        return glm::mix(box.min, box.max, glm::dvec3{bits & 1, bits >> 1 & 1, bits >> 2});
    };
    std::vector<Segment> edges;
    for (int bits = 0; bits < 8; ++bits)
        for (const int axis : {1, 2, 4})
            if ((bits & axis) == 0) edges.emplace_back(corner(bits), corner(bits | axis));
    return edges;
}

std::vector<Segment> sectionOf(const Box& box, const ClipPlane& plane) {
    std::vector<glm::dvec3> corners;
    glm::dvec3 sum{0};
    for (const auto& [from, to] : edgesOf(box)) {
        const double a = dot(from - plane.point, plane.normal),
                     b = dot(to - plane.point, plane.normal);
        if ((a < 0) != (b < 0)) sum += corners.emplace_back(glm::mix(from, to, a / (a - b)));
    }
    if (corners.size() < 3) return {};
    const glm::dvec3 middle = sum / static_cast<double>(corners.size());
    const glm::dvec3 x = corners.front() - middle, y = cross(normalize(plane.normal), x);
    std::ranges::sort(corners, {}, [&](const glm::dvec3& corner) {
        return std::atan2(dot(corner - middle, y), dot(corner - middle, x));
    });
    std::vector<Segment> edges(corners.size());
    for (size_t i = 0; i < corners.size(); ++i)
        edges[i] = {corners[i], corners[(i + 1) % corners.size()]};
    return edges;
}

}  // namespace lucivox::viewer
