#pragma once

// What is painted over a pane's image.

#include <lucivox/volume/volume_info.hpp>

#include "model/clip_handles.hpp"
#include "ui/widgets.hpp"

namespace lucivox::viewer {

/// A pane on the screen.
struct PaneCanvas {
    Point corner, size;
    Lens lens;
    bool bright = false;  ///< whether its background is light

    [[nodiscard]] std::optional<Point> place(const glm::dvec3& point) const;
    /// The pointer, in the pane's pixels: the middle of the one that it is on.
    [[nodiscard]] glm::dvec2 pointer() const { return mousePlace() - corner + .5f; }
    /// A colour for text that stands out from the background.
    [[nodiscard]] ImU32 ink() const { return bright ? colors::canvas : colors::text; }

    void paintLabel(Point at, Point anchor, std::string_view text, ImU32 color,
                    Typeface face = Typeface::Small) const;
    void paintSegments(const std::vector<Segment>& segments, ImU32 color) const;
};

/// A dot that can be dragged.
void paintHandle(Point at, ImU32 color, bool lit);

/// The direction that each edge faces.
void paintOrientationLetters(const PaneCanvas& canvas, WorldSpace space);

/// A round length, at the bottom right. In perspective it holds at the camera's target.
void paintScaleBar(const PaneCanvas& canvas, std::string_view unit, int shrink = 1);

void paintRuler(const PaneCanvas& canvas, const Segment& ruler, std::string_view unit);

/// The world's axes, at the bottom left. Returns the side whose end was clicked.
std::optional<StandardView> drawGizmo(const PaneCanvas& canvas, WorldSpace space);

}  // namespace lucivox::viewer
