#include "ui/overlays.hpp"

#include <lucivox/figure/annotations.hpp>
#include <lucivox/figure/round_numbers.hpp>

#include <algorithm>
#include <cmath>

#include "model/numbers.hpp"

namespace lucivox::viewer {

std::optional<Point> PaneCanvas::place(const glm::dvec3& point) const {
    const auto pixel = lens.project(point);
    return pixel ? std::optional{corner + Point{*pixel}} : std::nullopt;
}

void PaneCanvas::paintLabel(Point at, Point anchor, std::string_view text, ImU32 color,
                            Typeface face) const {
    for (const Point offset : {dp(-1, -1), dp(1, -1), dp(-1, 1), dp(1, 1)})
        paintText(at + offset, anchor, text, bright ? rgb(0xFFFFFF, 140) : colors::shadow, face);
    paintText(at, anchor, text, color, face);
}

void PaneCanvas::paintSegments(const std::vector<Segment>& segments, ImU32 color) const {
    for (const auto& [first, second] : segments)
        if (const auto from = place(first), to = place(second); from && to)
            painter().AddLine(*from, *to, color, dp(1));
}

void paintHandle(Point at, ImU32 color, bool lit) {
    const float radius = dp(lit ? 7 : 5);
    painter().AddCircleFilled(at, radius + dp(1.5f), colors::shadow);
    painter().AddCircleFilled(at, radius, lit ? colors::text : color);
}

void paintOrientationLetters(const PaneCanvas& canvas, WorldSpace space) {
    const Camera::Axes axes = canvas.lens.camera.axes();
    for (const Point side : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}})
        canvas.paintLabel(
            canvas.corner + canvas.size / 2.f + side * (canvas.size / 2.f - dp(16, 8)),
            (side + 1.f) / 2.f,
            directionName(axes.right * double{side.x} - axes.up * double{side.y}, space),
            faded(canvas.ink(), 210), Typeface::Bold);
}

void paintScaleBar(const PaneCanvas& canvas, std::string_view unit, int shrink) {
    const double pixel = canvas.lens.pixelLength() * shrink;
    const double length = roundBelow(pixel * std::min(dp(140), canvas.size.x / 4));
    const Point end = canvas.corner + canvas.size - dp(20, 14);
    const Point start = end - Point{std::round(length / pixel), dp(2)};
    painter().AddRectFilled(start - dp(1, 1), end + dp(1, 1), canvas.bright ? 0 : colors::shadow);
    painter().AddRectFilled(start, end, canvas.ink());
    canvas.paintLabel({(start.x + end.x) / 2, start.y - dp(3)}, {.5, 1},
                      formatQuantity(length, unit), canvas.ink());
}

void paintRuler(const PaneCanvas& canvas, const Segment& ruler, std::string_view unit) {
    const auto from = canvas.place(ruler.first), to = canvas.place(ruler.second);
    if (!from || !to) return;
    painter().AddLine(*from, *to, colors::shadow, dp(4));
    painter().AddLine(*from, *to, colors::warning, dp(2));
    for (const Point end : {*from, *to})
        painter().AddCircleFilled(end + .5f, dp(3.5f), colors::warning);
    const std::string text = formatQuantity(distance(ruler.first, ruler.second), unit);
    const Point middle = (*from + *to) / 2.f - dp(0, 16), half = textSize(text) / 2.f + dp(6, 2);
    painter().AddRectFilled(middle - half, middle + half, faded(colors::canvas, 220), dp(4));
    paintText(middle, {.5, .5}, text, colors::warning);
}

std::optional<StandardView> drawGizmo(const PaneCanvas& canvas, WorldSpace space) {
    struct End {
        StandardView view;
        int axis;
        double sign;
    };
    using enum StandardView;
    std::array<End, 6> ends{{{Right, 0, 1},
                             {Left, 0, -1},
                             {Anterior, 1, 1},
                             {Posterior, 1, -1},
                             {Superior, 2, 1},
                             {Inferior, 2, -1}}};
    const Camera::Axes axes = canvas.lens.camera.axes();
    const auto depthOf = [&](const End& end) { return end.sign * axes.forward[end.axis]; };
    std::ranges::sort(ends, std::greater{}, depthOf);

    const float arm = dp(30), radius = dp(9);
    const Point centre = canvas.corner + Point{dp(52), canvas.size.y - dp(52)};
    const auto placeOf = [&](const End& end) {
        return centre + arm * Point{end.sign * axes.right[end.axis], -end.sign * axes.up[end.axis]};
    };
    const End* pointed = nullptr;
    for (const End& end : ends)
        if (distance(placeOf(end), mousePlace()) <= radius && ImGui::IsWindowHovered())
            pointed = &end;
    bool clicked = false;
    if (pointed) {
        ImGui::SetCursorScreenPos(placeOf(*pointed) - radius);
        clicked = ImGui::InvisibleButton("gizmo", Point{2 * radius + 1});
    }

    for (const End& end : ends) {
        const Point at = placeOf(end);
        const ImU32 tint = colors::planes.at(2 - end.axis);
        const bool solid = end.sign > 0 || &end == pointed;
        if (end.sign > 0) painter().AddLine(centre, at, tint, dp(2));
        painter().AddCircleFilled(at, radius,
                                  &end == pointed ? colors::text
                                  : solid         ? tint
                                                  : faded(colors::raised, 230));
        if (!solid) painter().AddCircle(at, radius - .5f, faded(tint, 130), 0, dp(1));

        paintText(at, {.5, .5}, directionName(directionOf(end.view), space),
                  solid ? colors::canvas : tint, Typeface::Small);
    }
    return clicked ? std::optional{pointed->view} : std::nullopt;
}

}  // namespace lucivox::viewer
