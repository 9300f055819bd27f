#include "ui/panes.hpp"

#include <algorithm>

#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/log_scale.hpp>

#include "model/scene_edits.hpp"
#include "ui/messages.hpp"

namespace lucivox::viewer {

PaneCanvas Pane::canvas() const {
    const glm::dvec4 background = session().scene.background;
    const glm::ivec2 size = ui_.work.paneSizes.at(index_);
    return {ImGui::GetWindowPos(), size, session().lens(index_, size),
            dot(glm::dvec3{background}, {.3, .6, .1}) * background.w > .55};
}

void Pane::draw() {
    const PaneCanvas before = canvas();
    // Controls are submitted first, to win the mouse, but are painted on top.
    painter().ChannelsSplit(2);
    painter().ChannelsSetCurrent(1);
    if (ui_.showsOverlays) {
        drawLayoutButton(before);
        drawControls(before);
    }
    painter().ChannelsSetCurrent(0);

    const PaneGesture gesture = takeGesture(before);
    if (gesture.hovered || gesture.kind != PaneGesture::Kind::None) ui_.pointedPane = index_;
    respond(before, gesture);
    if (ui_.showsOverlays) paint(canvas());
    painter().ChannelsMerge();
    if (const std::string& error = ui_.pictures.panes.at(index_).error; !error.empty()) {
        paintBanner(before.corner, before.size.x, "This cannot be drawn", error);
    } else if (ui_.work.watcher && index_ == session().mainPane()) {
        if (const std::string problem = ui_.work.watcher->status().error; !problem.empty())
            paintBanner(before.corner, before.size.x, "The plugin does not compile", problem);
    }
}

PaneGesture Pane::takeGesture(const PaneCanvas& canvas) {
    using enum PaneGesture::Kind;
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(canvas.corner);
    ImGui::InvisibleButton("image", canvas.size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    PaneGesture gesture{.hovered = ImGui::IsItemHovered(),
                        .began = ImGui::IsItemActivated(),
                        .ended = dragging_ != None && !ImGui::IsItemActive()};
    if (gesture.began) {
        dragging_ = ImGui::IsMouseDown(ImGuiMouseButton_Right)                   ? Secondary
                    : ImGui::IsMouseDown(ImGuiMouseButton_Middle) || io.KeyShift ? Pan
                    : io.KeyCtrl                                                 ? Turn
                                                                                 : Main;
        gesture.doubleClicked = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    } else if (dragging_ != None) {
        gesture.move = mouseMove();
    }
    gesture.kind = dragging_;
    if (gesture.ended) dragging_ = None;
    if (gesture.hovered) gesture.wheel = io.MouseWheel;
    return gesture;
}

void Pane::drawLayoutButton(const PaneCanvas& canvas) const {
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
    const bool shared = session().layout == Layout::Four;
    ImGui::SetCursorScreenPos(canvas.corner + Point{canvas.size.x - dp(42), dp(6)});
    if (!iconButton(shared ? icons::expand : icons::grid, shared ? "Only this pane" : "Four panes"))
        return;
    session().layout = !shared                ? Layout::Four
                       : index_ == volumePane ? Layout::Volume
                                              : Layout::Slice;
    if (index_ != volumePane) session().loneSlice = index_;
}

void Pane::dragWindow(const PaneCanvas& canvas, glm::dvec2 pixels) const {
    Scene& scene = session().scene;
    const auto hasWindow = [](const Layer& layer) {
        return layer.visible && kindOf(layer) == LayerKind::Intensity;
    };
    size_t layer = ui_.work.selected;
    if (!hasWindow(scene.layers[layer]))
        layer = std::ranges::find_if(scene.layers, hasWindow) - scene.layers.begin();
    if (layer == scene.layers.size() || pixels == glm::dvec2{0}) return;

    const glm::dvec2 drag = pixels / double{std::min(canvas.size.x, canvas.size.y)};
    const Look look = ui_.work.look();
    const bool log = scene.layers[layer].log;
    if (index_ == volumePane && look != Look::Section) {
        const TransferFunction transfer = controlPointsOf(scene, layer, look);
        setTransfer(scene, layer, look,
                    stretched(transfer, transfer.range(),
                              draggedWindow(transfer.range(), drag / 3.0, log), log));
    } else {
        Window window = scene.layers[layer].window;
        window.range = draggedWindow(*windowOf(scene, layer).range, drag, log);
        setWindow(scene, layer, look, window);
    }
}

void Pane::paintTitle(const PaneCanvas& canvas, std::string_view name, std::string_view detail,
                      ImU32 tint) const {
    const Point start = canvas.corner + dp(12, 18);
    canvas.paintLabel(start, {0, .5}, name, tint, Typeface::Bold);
    canvas.paintLabel(start + dp(0, 19), {0, .5}, detail, faded(canvas.ink(), 190));
}

}  // namespace lucivox::viewer
