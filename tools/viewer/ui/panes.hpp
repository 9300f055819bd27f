#pragma once

#include "ui/context.hpp"
#include "ui/overlays.hpp"

namespace lucivox::viewer {

/// What the mouse is doing to a pane in this frame.
struct PaneGesture {
    enum class Kind { None, Main, Secondary, Pan, Turn };

    Kind kind = Kind::None;  ///< of the drag that is under way
    bool hovered = false, began = false, ended = false, doubleClicked = false;
    glm::dvec2 move{0};  ///< in pixels
    float wheel = 0;
};

/// What the panes have in common. Each takes the mouse and paints overlays in the current Region.
class Pane {
public:
    Pane(Context& ui, size_t index) : ui_{ui}, index_{index} {}
    virtual ~Pane() = default;

    void draw();

protected:
    [[nodiscard]] PaneCanvas canvas() const;
    /// Widgets that take the mouse before the image does.
    virtual void drawControls(const PaneCanvas& canvas) = 0;
    virtual void respond(const PaneCanvas& canvas, const PaneGesture& gesture) = 0;
    virtual void paint(const PaneCanvas& canvas) = 0;

    /// Changes the selected layer's window, or that of the first layer which has one.
    void dragWindow(const PaneCanvas& canvas, glm::dvec2 pixels) const;
    void paintTitle(const PaneCanvas& canvas, std::string_view name, std::string_view detail,
                    ImU32 tint) const;
    /// The magnification for a turn of the wheel.
    [[nodiscard]] static double zoomOf(float wheel) { return std::exp(.16 * wheel); }

    [[nodiscard]] Context& ui() const { return ui_; }
    [[nodiscard]] Session& session() const { return ui_.work.session(); }
    [[nodiscard]] size_t index() const { return index_; }

private:
    PaneGesture takeGesture(const PaneCanvas& canvas);
    void drawLayoutButton(const PaneCanvas& canvas) const;

    Context& ui_;
    size_t index_;
    PaneGesture::Kind dragging_ = PaneGesture::Kind::None;
};

[[nodiscard]] std::unique_ptr<Pane> makeSlicePane(Context& ui, size_t plane);
[[nodiscard]] std::unique_ptr<Pane> makeVolumePane(Context& ui);

}  // namespace lucivox::viewer
