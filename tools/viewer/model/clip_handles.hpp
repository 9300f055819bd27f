#pragma once

#include <lucivox/scene/scene.hpp>

#include "model/lens.hpp"

namespace lucivox::viewer {

/// A point of a clip that can be dragged in the 3D pane.
struct ClipHandle {
    enum class Kind {
        BoxFace,     ///< `index` is twice the axis, plus one for the high side
        PlaneShift,  ///< `index` is the plane's
        PlaneTurn,
    };

    Kind kind;
    int index;
    glm::dvec3 position;
};

/// A PlaneTurn handle stands `reach` from the PlaneShift handle that comes just before it.
[[nodiscard]] std::vector<ClipHandle> clipHandles(const Clip& clip, double reach);

/// Follows a drag of `pixels`. A face of the box stops at the opposite one, and at `bounds`.
void dragClipHandle(Clip& clip, const ClipHandle& handle, const Lens& lens, glm::dvec2 pixels,
                    const Box& bounds);

using Segment = std::pair<glm::dvec3, glm::dvec3>;

[[nodiscard]] std::vector<Segment> edgesOf(const Box& box);

/// The edges of the polygon in which a plane cuts a box.
[[nodiscard]] std::vector<Segment> sectionOf(const Box& box, const ClipPlane& plane);

}  // namespace lucivox::viewer
