#include "ui/screen.hpp"

#include <algorithm>
#include <utility>

#include <lucivox/scene/defaults.hpp>

#include "ui/bars.hpp"
#include "ui/file_commands.hpp"
#include "ui/messages.hpp"
#include "ui/side_panel.hpp"

namespace lucivox::viewer {
namespace {

constexpr float topBarPoints = 38, statusBarPoints = 26, timeBarPoints = 40, splitterPoints = 5;

/// A strip that is dragged to size a panel. Returns the pointer's place while it is held.
std::optional<Point> splitter(const char* id, Point corner, Point size) {
    const Region region{id, corner, size, {0, 0}};
    const bool upright = size.y > size.x;
    ImGui::InvisibleButton(id, max(size, 1.f));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    const float width = dp(lit ? 2 : 1);
    const Point start = corner + Point{upright ? size.x - width : 0, 0};
    painter().AddRectFilled(start, start + (upright ? Point{width, size.y} : Point{size.x, width}),
                            lit ? colors::accent : colors::line);
    return ImGui::IsItemActive() ? std::optional{mousePlace()} : std::nullopt;
}

}  // namespace

Screen::Screen(Context& ui) : ui_{ui}, actions_{ui}, transferEditor_{ui}, windowEditor_{ui} {
    for (size_t plane = 0; plane < sliceCount; ++plane) panes_.at(plane) = makeSlicePane(ui, plane);
    panes_[volumePane] = makeVolumePane(ui);
}

glm::ivec2 Screen::marginSize() const {
    const Point panels = ui_.showsPanels ? dp(sidePoints_, bottomPoints_) : Point{0};
    return panels + Point{0, dp(topBarPoints) + dp(statusBarPoints)};
}

void Screen::draw(AppWindow& window) {
    const PixelRect view = drawPanels();
    drawView(view);
    drawBars();
    drawToasts(ui_, view.corner + view.size);
    finishFrame(window);
    placePanes(view);
    ui_.work.settleCamera();
}

PixelRect Screen::drawPanels() {
    Workspace& work = ui_.work;
    const Point size = screenSize();
    const float top = dp(topBarPoints), status = dp(statusBarPoints);
    const bool open = !work.session().empty();

    // The layout comes first, as the camera of a scene that has just been opened depends on it.
    PixelRect view{{0, top}, {size.x, size.y - top - status}};
    const bool hasPanels = open && ui_.showsPanels, hasTime = open && frameCount(work.scene()) > 1;
    const Point panels =
        hasPanels ? min(dp(sidePoints_, bottomPoints_), floor(Point{view.size} * .6f)) : Point{0};
    const float time = hasTime ? dp(timeBarPoints) : 0;
    view.corner.x += static_cast<int>(panels.x);
    view.size = max(view.size - glm::ivec2{panels.x, panels.y + time}, 8);
    placePanes(view);
    work.settleCamera();

    const Point below{view.corner.x, view.corner.y + view.size.y};
    const float strip = dp(splitterPoints), perPoint = dp(1000) / 1000;
    if (hasPanels) {
        {
            const Region side{"side",    {0, top},      {panels.x - strip, size.y - top - status},
                              dp(12, 8), colors::panel, 0};
            drawSidePanel();
        }
        {
            const Region bottom{"bottom",
                                below + Point{0, time + strip},
                                {view.size.x, panels.y - strip},
                                dp(14, 6)};
            drawBottomPanel();
        }
        if (const auto held =
                splitter("side edge", {panels.x - strip, top}, {strip, size.y - top - status}))
            sidePoints_ = std::clamp(held->x / perPoint + 2, 260.f, 640.f);
        if (const auto held = splitter("bottom edge", below + Point{0, time}, {view.size.x, strip}))
            bottomPoints_ = std::clamp((size.y - status - held->y) / perPoint + 2, 130.f, 640.f);
    }
    if (hasTime) {
        const Region bar{"time", below, {view.size.x, time}, dp(12, 7)};
        drawTimeBar(ui_, actions_);
    }
    return view;
}

void Screen::drawView(const PixelRect& view) {
    ui_.pointed.reset();
    ui_.pointedPane.reset();
    for (size_t pane = 0; pane < paneCount; ++pane) {
        if (!places_.at(pane)) continue;
        const Region region{std::array{"axial", "coronal", "sagittal", "volume"}.at(pane),
                            places_.at(pane)->corner,
                            places_.at(pane)->size,
                            {0, 0},
                            ui_.pictures.panes.at(pane).texture ? 0 : colors::canvas};
        panes_.at(pane)->draw();
    }
    if (ui_.work.session().empty()) {
        const Region region{"welcome", view.corner, view.size, {0, 0}, colors::canvas};
        drawWelcome(ui_, actions_);
    }
}

void Screen::drawBars() {
    const Point size = screenSize();
    const float top = dp(topBarPoints), status = dp(statusBarPoints);
    {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(8), (top - ImGui::GetFontSize()) / 2});
        const Region bar{"top",
                         {0, 0},
                         {size.x, top},
                         dp(10, 0),
                         colors::panel,
                         ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar |
                             ImGuiWindowFlags_NoScrollWithMouse};
        ImGui::PopStyleVar();
        drawTopBar(ui_, actions_);
    }
    {
        const Region bar{"status", {0, size.y - status}, {size.x, status}, {0, 0}};
        drawStatusBar(ui_);
    }
}

void Screen::finishFrame(AppWindow& window) {
    Workspace& work = ui_.work;
    if (std::exchange(window.closeRequested, false) && !ui_.dialogs.showing())
        actions_.request(actions_.named("Quit"));
    if (!window.dropped.empty())
        actions_.request(
            [this, inputs = std::exchange(window.dropped, {})] { openDropped(ui_, inputs); });
    actions_.finishFrame();
    if (const Dialog::Outcome outcome = ui_.dialogs.draw(ui_.key)) work.attempt(outcome);

    // A drag, however long, is one step to undo.
    if (!ImGui::IsAnyItemActive()) work.document.commit();
    const std::string name = documentName(work);
    window.setTitle(name.empty() ? "Lucivox"
                                 : name + (work.document.modified() ? " *" : "") + " - Lucivox");
}

void Screen::placePanes(const PixelRect& view) {
    Session& session = ui_.work.session();
    const auto gap = static_cast<int>(dp(2));
    const glm::ivec2 first = (view.size - gap) / 2, second = view.size - gap - first;
    for (size_t pane = 0; pane < paneCount; ++pane) {
        const glm::ivec2 cell{pane % 2, pane / 2};
        const PixelRect place = session.layout == Layout::Four
                                    ? PixelRect{view.corner + cell * (first + gap),
                                                max(first + cell * (second - first), 1)}
                                    : view;
        ui_.work.paneSizes.at(pane) = place.size;
        places_.at(pane) = session.shows(pane) ? std::optional{place} : std::nullopt;
    }
}

void Screen::drawSidePanel() {
    const Layout layout = ui_.work.session().layout;
    drawLayerList(ui_, actions_);
    drawLayerSection(ui_);
    if (layout != Layout::Volume) drawSliceSection(ui_);
    if (layout == Layout::Slice) return;
    drawRenderingSection(ui_);
    drawClippingSection(ui_);
    drawLightingSection(ui_);
    drawCameraSection(ui_);
}

void Screen::drawBottomPanel() {
    if (kindOf(ui_.work.layer()) == LayerKind::Labels) {
        drawLabelTable(ui_, labelSearch_);
    } else if (ui_.work.session().layout == Layout::Slice || ui_.work.look() == Look::Section) {
        windowEditor_.draw();
    } else {
        transferEditor_.draw();
    }
}

}  // namespace lucivox::viewer
