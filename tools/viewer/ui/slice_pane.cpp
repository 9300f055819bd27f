#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>
#include <lucivox/figure/annotations.hpp>

#include "model/numbers.hpp"
#include "ui/panes.hpp"

namespace lucivox::viewer {
namespace {

class SlicePane : public Pane {
public:
    using Pane::Pane;

private:
    /// Where another plane crosses this one, on the screen.
    struct Trace {
        size_t plane;
        Point direction;
    };

    [[nodiscard]] Slices& slices() const { return session().slices; }
    [[nodiscard]] glm::dvec3 normal() const { return slices().planes.at(index()).back; }
    [[nodiscard]] const VolumeInfo& grid() const { return ui().work.layer().volume->info(); }
    [[nodiscard]] bool showsCrosshair() const { return session().layout == Layout::Four; }

    void scroll(int steps) const {
        slices().scroll(index(), steps, grid(), boundsOf(session().scene));
    }

    /// A bar along the right edge that shows, and sets, how deep the slice lies.
    void drawControls(const PaneCanvas& canvas) override {
        const Point size{dp(12), canvas.size.y - dp(80)};
        const glm::dvec2 ends = extentAlong(boundsOf(session().scene), normal());
        if (size.y < dp(20)) return;
        ImGui::SetCursorScreenPos(canvas.corner + Point{canvas.size.x - size.x, dp(40)});
        ImGui::InvisibleButton("depth", size);
        const auto depth = [&] { return dot(normal(), slices().crosshair); };
        if (ImGui::IsItemActive()) {
            const double share = std::clamp((mousePlace().y - itemCorner().y) / size.y, 0.f, 1.f);
            const double move = std::lerp(ends.y, ends.x, share) - depth();
            scroll(static_cast<int>(std::lround(move / sliceSpacing(grid(), normal()))));
        }
        const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
        const auto share =
            static_cast<float>(std::clamp((ends.y - depth()) / (ends.y - ends.x), 0.0, 1.0));
        const Point top = itemCorner() + dp(6, 0), thumb = top + Point{0, size.y * share};
        painter().AddRectFilled(top - dp(1, 0), top + Point{dp(1), size.y},
                                faded(colors::dim, lit ? 110 : 45));
        painter().AddRectFilled(thumb - dp(2, 9), thumb + dp(2, 9),
                                lit ? colors::text : colors::planes.at(index()), dp(2));
    }

    [[nodiscard]] std::vector<Trace> traces(const PaneCanvas& canvas) const {
        std::vector<Trace> found;
        const Camera::Axes axes = canvas.lens.camera.axes();
        for (size_t plane = 0; showsCrosshair() && plane < sliceCount; ++plane)
            if (const glm::dvec3 along = cross(normal(), slices().planes.at(plane).back);
                length(along) > 1e-3)
                found.push_back(
                    {plane, normalize(Point{dot(along, axes.right), -dot(along, axes.up)})});
        return found;
    }

    /// The dots on the crosshair that turn the other two planes.
    [[nodiscard]] std::vector<std::pair<size_t, Point>> grips(const PaneCanvas& canvas) const {
        std::vector<std::pair<size_t, Point>> found;
        const float reach = .36f * std::min(canvas.size.x, canvas.size.y);
        for (const Trace& trace : traces(canvas))
            for (const float side : {-reach, reach})
                found.emplace_back(trace.plane,
                                   *canvas.place(slices().crosshair) + trace.direction * side);
        return found;
    }

    [[nodiscard]] bool pointsAtGrip(const PaneCanvas& canvas) const {
        return ui().showsOverlays && ui().tool == Tool::Navigate &&
               std::ranges::any_of(grips(canvas), [](const auto& grip) {
                   return distance(grip.second, mousePlace()) < dp(9);
               });
    }

    void respond(const PaneCanvas& canvas, const PaneGesture& gesture) override {
        using enum PaneGesture::Kind;
        hovered_ = gesture.hovered;
        if (gesture.hovered || gesture.kind != None)
            ui().pointed = canvas.lens.pointAt(canvas.pointer());
        if (gesture.kind == None || gesture.began)
            onGrip_ = gesture.hovered && pointsAtGrip(canvas);
        if (onGrip_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

        if (gesture.kind == Main) useTool(canvas, gesture);
        if (gesture.kind == Secondary) dragWindow(canvas, gesture.move);
        if (gesture.kind == Pan)
            slices().planes.at(index()).centre -= canvas.lens.worldMove(gesture.move);
        if (gesture.kind == Turn && gesture.move != glm::dvec2{0}) {
            const auto turn = trackball(canvas.lens, gesture.move / -2.0);
            for (size_t plane = 0; plane < sliceCount; ++plane) slices().tilt(plane, turn);
        }

        if (gesture.wheel == 0) return;
        if (ImGui::GetIO().KeyCtrl) {
            slices().zoom(index(), canvas.lens, canvas.pointer(), zoomOf(gesture.wheel),
                          session().diameter());
        } else {
            // Touchpads turn the wheel by fractions.
            wheel_ += gesture.wheel * (ImGui::GetIO().KeyShift ? 10.f : 1.f);
            if (const auto steps = static_cast<int>(wheel_)) scroll(steps);
            wheel_ -= std::trunc(wheel_);
        }
    }

    void useTool(const PaneCanvas& canvas, const PaneGesture& gesture) {
        const glm::dvec3 point = *ui().pointed;
        if (ui().tool == Tool::Window) {
            dragWindow(canvas, gesture.move);
        } else if (ui().tool == Tool::Ruler) {
            std::vector<Segment>& rulers = ui().rulers;
            if (gesture.began || rulers.empty()) rulers.emplace_back(point, point);
            rulers.back().second = point;
            if (gesture.ended && rulers.back().first == point) rulers.pop_back();
        } else if (onGrip_) {
            const Turn turn = twist(canvas.lens, *canvas.lens.project(slices().crosshair),
                                    canvas.pointer() - gesture.move, canvas.pointer());
            for (size_t plane = 0; plane < sliceCount; ++plane)
                if (plane != index() && turn.radians != 0) slices().tilt(plane, turn);
        } else if (!showsCrosshair()) {
            slices().planes.at(index()).centre -= canvas.lens.worldMove(gesture.move);
        } else if (gesture.began || gesture.move != glm::dvec2{0}) {
            // Only the move within the plane is taken, so that rounding never shifts this slice.
            const Box bounds = boundsOf(session().scene);
            const glm::dvec3 move = clamp(point, bounds.min, bounds.max) - slices().crosshair;
            slices().crosshair += move - normal() * dot(normal(), move);
        }
    }

    void paint(const PaneCanvas& canvas) override {
        const VolumeInfo& info = session().info();
        const Point centre = floor(*canvas.place(slices().crosshair));
        const float far = length(canvas.size) + distance(centre, canvas.corner);
        for (const Trace& trace : traces(canvas))
            for (const float side : {-1.f, 1.f})
                painter().AddLine(centre + trace.direction * side * dp(10),
                                  centre + trace.direction * side * far,
                                  faded(colors::planes.at(trace.plane), 150), dp(1));
        if ((hovered_ || onGrip_) && ui().tool == Tool::Navigate)
            for (const auto& [plane, place] : grips(canvas))
                paintHandle(place, colors::planes.at(plane),
                            onGrip_ && distance(place, mousePlace()) < dp(9));

        const double depth = dot(normal(), slices().crosshair),
                     reach = sliceSpacing(grid(), normal()) / 2;
        for (const Segment& ruler : ui().rulers)
            if (std::abs(dot(normal(), ruler.first) - depth) <= reach &&
                std::abs(dot(normal(), ruler.second) - depth) <= reach)
                paintRuler(canvas, ruler, info.lengthUnit);

        const std::string side = directionName(depth < 0 ? -normal() : normal(), info.space);
        paintTitle(canvas, planeName(index(), info.space),
                   fmt::format("{} {}", side, formatQuantity(std::abs(depth), info.lengthUnit)),
                   colors::planes.at(index()));
        paintOrientationLetters(canvas, info.space);
        paintScaleBar(canvas, info.lengthUnit);
    }

    bool hovered_ = false, onGrip_ = false;
    float wheel_ = 0;
};

}  // namespace

std::unique_ptr<Pane> makeSlicePane(Context& ui, size_t plane) {
    return std::make_unique<SlicePane>(ui, plane);
}

}  // namespace lucivox::viewer
