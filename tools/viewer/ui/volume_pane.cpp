#include "ui/panes.hpp"

namespace lucivox::viewer {
namespace {

class VolumePane : public Pane {
public:
    explicit VolumePane(Context& context) : Pane{context, volumePane} {}

private:
    /// Above 1, the pane is a grid of panels, and no point of the world has one place in it.
    [[nodiscard]] int shrink() const { return ui().pictures.panes[volumePane].shrink; }
    [[nodiscard]] bool showsClip() const {
        return ui().showsOverlays && ui().showsClipHandles && shrink() == 1;
    }

    [[nodiscard]] std::vector<ClipHandle> handles(const PaneCanvas& canvas) const {
        if (!showsClip()) return {};
        return clipHandles(ui().work.layer().clip, canvas.lens.pixelLength() * dp(70));
    }

    [[nodiscard]] std::optional<size_t> handleAtPointer(const PaneCanvas& canvas) const {
        std::optional<size_t> nearest;
        float best = dp(10);
        const std::vector<ClipHandle> all = handles(canvas);
        for (size_t i = 0; i < all.size(); ++i) {
            const auto place = canvas.place(all[i].position);
            if (!place || distance(*place, mousePlace()) >= best) continue;
            best = distance(*place, mousePlace());
            nearest = i;
        }
        return nearest;
    }

    void drawControls(const PaneCanvas& canvas) override {
        if (const auto side = drawGizmo(canvas, session().info().space)) ui().work.lookFrom(*side);
    }

    void respond(const PaneCanvas& canvas, const PaneGesture& gesture) override {
        using enum PaneGesture::Kind;
        const Lens& lens = canvas.lens;
        if (gesture.kind == None || gesture.began)
            handle_ = gesture.hovered ? handleAtPointer(canvas) : std::nullopt;
        if (handle_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

        const bool measuring = gesture.kind == Main && ui().tool == Tool::Ruler;
        const bool probing = gesture.hovered && (gesture.kind == None || measuring);
        ui().work.thread.pick(probing ? std::optional{canvas.pointer()} : std::nullopt);
        if (probing) ui().pointed = ui().pictures.picked;

        if (gesture.kind == Main) useTool(canvas, gesture);
        if (gesture.kind == Secondary || gesture.kind == Pan)
            session().setCamera(shifted(lens.camera, lens.worldMove(gesture.move)));
        if (gesture.kind == Turn)
            session().setCamera(turned(
                lens.camera,
                twist(lens, lens.size / 2.0, canvas.pointer() - gesture.move, canvas.pointer())));
        if (gesture.wheel != 0)
            session().setCamera(
                zoomed(lens, canvas.pointer(), zoomOf(gesture.wheel), session().diameter()));
    }

    void useTool(const PaneCanvas& canvas, const PaneGesture& gesture) {
        if (const auto all = handles(canvas); handle_ && *handle_ < all.size()) {
            if (gesture.move == glm::dvec2{0}) return;
            Clip clip = ui().work.layer().clip;
            dragClipHandle(clip, all[*handle_], canvas.lens, gesture.move,
                           boundsOf(session().scene));
            ui().setClip(clip);
        } else if (ui().tool == Tool::Window) {
            dragWindow(canvas, gesture.move);
        } else if (ui().tool == Tool::Ruler) {
            measure(canvas, gesture);
        } else if (gesture.doubleClicked) {
            ui().work.pick(canvas.pointer(), [this](const glm::dvec3& point) {
                const Camera camera = session().camera();
                session().setCamera(shifted(camera, camera.target - point));
                session().slices.crosshair = point;
            });
        } else {
            session().setCamera(turned(canvas.lens.camera, trackball(canvas.lens, gesture.move)));
        }
    }

    /// From the surface under the press to that under the release. Picks answer in order.
    void measure(const PaneCanvas& canvas, const PaneGesture& gesture) {
        if (gesture.began) {
            rulerStart_ = std::make_shared<std::optional<glm::dvec3>>();
            ui().work.pick(canvas.pointer(),
                           [start = rulerStart_](const glm::dvec3& point) { *start = point; });
        }
        if (gesture.ended && rulerStart_)
            ui().work.pick(canvas.pointer(),
                           [this, start = std::move(rulerStart_)](const glm::dvec3& point) {
                               if (*start && *start != point)
                                   ui().rulers.emplace_back(**start, point);
                           });
    }

    void paintClip(const PaneCanvas& canvas) const {
        const Clip& clip = ui().work.layer().clip;
        const Box bounds = clip.box.value_or(boundsOf(session().scene));
        if (clip.box) canvas.paintSegments(edgesOf(bounds), faded(canvas.ink(), 110));
        for (const ClipPlane& plane : clip.planes)
            canvas.paintSegments(sectionOf(bounds, plane), faded(colors::warning, 170));

        const std::vector<ClipHandle> all = handles(canvas);
        for (size_t i = 0; i < all.size(); ++i) {
            const ClipHandle& handle = all[i];
            if (handle.kind == ClipHandle::Kind::PlaneShift)
                canvas.paintSegments({{handle.position, all[i + 1].position}}, colors::warning);
            const ImU32 tint = handle.kind == ClipHandle::Kind::BoxFace
                                   ? colors::planes.at(2 - handle.index / 2)
                               : handle.kind == ClipHandle::Kind::PlaneShift ? colors::warning
                                                                             : colors::dim;
            if (const auto place = canvas.place(handle.position))
                paintHandle(*place, tint, handle_ == i);
        }
    }

    void paintCrosshair(const PaneCanvas& canvas) const {
        const Slices& slices = session().slices;
        for (size_t plane = 0; plane < sliceCount; ++plane) {
            const glm::dvec3 arm =
                slices.planes.at(plane).back * (canvas.lens.pixelLength() * dp(14));
            canvas.paintSegments({{slices.crosshair - arm, slices.crosshair + arm}},
                                 colors::planes.at(plane));
        }
    }

    void paint(const PaneCanvas& canvas) override {
        const std::string& unit = session().info().lengthUnit;
        if (canvas.lens.camera.projection == Projection::Orthographic)
            paintScaleBar(canvas, unit, shrink());
        if (shrink() > 1) return;
        if (showsClip()) paintClip(canvas);
        for (const Segment& ruler : ui().rulers) paintRuler(canvas, ruler, unit);
        if (rulerStart_ && *rulerStart_ && ui().pointed)
            paintRuler(canvas, {**rulerStart_, *ui().pointed}, unit);

        if (session().layout != Layout::Four) return;
        paintCrosshair(canvas);
        paintTitle(canvas, "3D", {}, canvas.ink());
    }

    std::optional<size_t> handle_;
    std::shared_ptr<std::optional<glm::dvec3>> rulerStart_;
};

}  // namespace

std::unique_ptr<Pane> makeVolumePane(Context& ui) { return std::make_unique<VolumePane>(ui); }

}  // namespace lucivox::viewer
