#include "ui/bars.hpp"

#include <cmath>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/volume/samples.hpp>

#include "model/numbers.hpp"
#include "model/readout.hpp"
#include "ui/fields.hpp"
#include "ui/file_commands.hpp"
#include "ui/help.hpp"

namespace lucivox::viewer {
namespace {

void inputsMenu(const char* name, const std::vector<std::string>& inputs, Context& ui,
                Actions& actions) {
    if (!ImGui::BeginMenu(name, !inputs.empty())) return;
    for (size_t i = 0; i < inputs.size(); ++i) {
        const IdScope scope{i};
        const std::string shown = fitted(inputs[i], dp(560));
        const Point corner = cursorPlace();
        if (ImGui::Selectable("##input", false, 0, textSize(shown)))
            actions.request([&ui, input = inputs[i]] { openInputs(ui, {input}); });
        paintText(corner, {0, 0}, shown, colors::text);
    }
    if (&inputs == &ui.work.recent.paths()) {
        ImGui::Separator();
        if (ImGui::MenuItem("Clear the list")) actions.request([&ui] { ui.work.recent.clear(); });
    }
    ImGui::EndMenu();
}

void drawMenu(const char* menu, Context& ui, Actions& actions) {
    if (!ImGui::BeginMenu(menu)) return;
    for (const Action& action : actions.all()) {
        if (!action.menu || std::string_view{action.menu} != menu) continue;
        if (action.startsGroup) ImGui::Separator();
        if (ImGui::MenuItem(action.name, action.keyName().c_str(),
                            action.checked && action.checked(), actions.allows(action)))
            actions.request(action);
        if (&action != &actions.named("Open…")) continue;
        inputsMenu("Open recent", ui.work.recent.paths(), ui, actions);
        inputsMenu("Open a sample", sampleNames(), ui, actions);
    }
    ImGui::EndMenu();
}

/// A button for an action, with an icon or with text.
void actionButton(Actions& actions, std::string_view name, const char* face) {
    const Action& action = actions.named(name);
    const IdScope scope{action.name};
    const auto style = action.checked && action.checked() && actions.allows(action)
                           ? ButtonStyle::Chosen
                           : ButtonStyle::Quiet;
    const bool isIcon = (face[0] & 0x80) != 0;
    ImGui::BeginDisabled(!actions.allows(action));
    if (isIcon ? iconButton(face, {}, style) : button(face, style)) actions.request(action);
    tooltip(fmt::format("{}  ({})", action.name, action.keyName()));
    ImGui::EndDisabled();
    ImGui::SameLine(0, dp(2));
}

void divider() {
    const Point top = cursorPlace() + dp(7, 5);
    painter().AddRectFilled(top, top + dp(1, 16), colors::hover);
    ImGui::Dummy(dp(15, 1));
    ImGui::SameLine(0, dp(2));
}

/// Paints a dim name and its value, and returns where the next may start.
float paintFact(Point place, std::string_view name, std::string_view value, float least) {
    paintText(place, {0, .5}, name, colors::dim, Typeface::Small);
    place.x += textSize(name, Typeface::Small).x + dp(6);
    paintText(place, {0, .5}, value, colors::text, Typeface::Small);
    return place.x + std::max(textSize(value, Typeface::Small).x + dp(18), least);
}

void paintReadout(Context& ui, Point place) {
    if (!ui.pointed) {
        const VolumeInfo& info = ui.work.layer().volume->info();
        const glm::dvec3 spacing = info.spacing();
        place.x = paintFact(place, "Size",
                            fmt::format("{} × {} × {}", info.size.x, info.size.y, info.size.z), 0);
        paintFact(
            place, "Spacing",
            info.spacingKnown || ui.work.layer().open.spacing
                ? fmt::format("{} × {} × {}", formatQuantity(spacing.x), formatQuantity(spacing.y),
                              formatQuantity(spacing.z, info.lengthUnit))
                : "unknown",
            0);
        return;
    }
    const Readout readout = readoutAt(ui.work.scene(), ui.work.selected, *ui.pointed);
    place.x = paintFact(place, "Position", readout.position, dp(156));
    if (!readout.index.empty()) place.x = paintFact(place, "Index", readout.index, dp(96));
    std::string values;
    for (const std::string& value : readout.values)
        values += (values.empty() ? "" : "  ·  ") + value;
    if (!values.empty()) paintFact(place, "Value", values, 0);
}

std::string describeFrame(const PaneFrame& frame, const Scene& scene) {
    std::string time = formatQuantity(frame.seconds * 1e3, "ms");
    if (frame.coarse || hasPreviews(scene)) return "Coarse level  ·  " + time;
    if (frame.detail < 1) return fmt::format("Draft {:.0f}%  ·  {}", frame.detail * 100, time);
    if (frame.passCount > 1)
        return fmt::format("Pass {} of {}  ·  {}", frame.passes, frame.passCount, time);
    return time;
}

}  // namespace

void drawTopBar(Context& ui, Actions& actions) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {dp(8), (ImGui::GetWindowHeight() - ImGui::GetFontSize()) / 2});
    const bool open = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (!open) return;
    const Point bar = ImGui::GetWindowSize();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(12, 10));
    for (const char* menu : {"File", "Edit", "View", "Camera", "Help"}) drawMenu(menu, ui, actions);
    ImGui::PopStyleVar();
    const float menusEnd = ImGui::GetCursorPosX();
    ImGui::EndMenuBar();

    // The tools lie over the menu bar, where it has no menus.
    const float height = ImGui::GetFrameHeight(), left = std::max(menusEnd, dp(326));
    ImGui::PushClipRect({0, 0}, bar, false);
    ImGui::SetCursorScreenPos({left, std::round((bar.y - height) / 2)});
    const WorldSpace space =
        ui.work.session().empty() ? WorldSpace::Ras : ui.work.session().info().space;
    actionButton(actions, "3D", "3D");
    for (size_t plane = 0; plane < sliceCount; ++plane)
        actionButton(actions, planeName(plane, WorldSpace::Ras), planeName(plane, space));
    actionButton(actions, "Four panes", icons::grid);
    divider();
    actionButton(actions, "Navigate", icons::pointer);
    actionButton(actions, "Window and level", icons::contrast);
    actionButton(actions, "Ruler", icons::ruler);
    divider();
    actionButton(actions, "Fit", icons::fit);

    const float right = bar.x - dp(176);
    ImGui::SetCursorScreenPos({std::max(cursorPlace().x, right), cursorPlace().y});
    actionButton(actions, "Undo", icons::undo);
    actionButton(actions, "Redo", icons::redo);
    divider();
    actionButton(actions, "Save", icons::save);
    actionButton(actions, "Export an image…", icons::camera);
    actionButton(actions, "Panels", icons::panels);
    painter().AddRectFilled({0, bar.y - dp(1)}, bar, colors::line);
    ImGui::PopClipRect();
}

void drawTimeBar(Context& ui, Actions& actions) {
    Playback& playback = ui.work.playback;
    actionButton(actions, "Previous time step", icons::previous);
    actionButton(actions, "Play or pause", playback.playing ? icons::pause : icons::play);
    actionButton(actions, "Next time step", icons::next);
    ImGui::SameLine();

    int frame = playback.wanted();
    const int last = frameCount(ui.work.scene()) - 1;
    std::string text = fmt::format("{} / {}", frame, last);
    if (const auto seconds = ui.work.layer().volume->info().frameSeconds)
        text += "  ·  " + formatQuantity(*seconds * frame, "s");
    ImGui::SetNextItemWidth(std::max(roomLeft().x - dp(108), dp(40)));
    if (slider("step", frame, {.min = 0, .max = 1.0 * last, .text = text})) playback.seek(frame);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(dp(100));
    slider("rate", playback.stepsPerSecond,
           {.min = .5, .max = 60, .unit = "/ s", .logarithmic = true});
    tooltip("Time steps a second");
}

void drawStatusBar(Context& ui) {
    const Point corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    const Machine& machine = ui.work.thread.machine();
    const bool empty = ui.work.session().empty();
    std::string status = fmt::format(
        "{}  ·  {}",
        machine.backend == Backend::Cuda ? "CUDA  ·  " + machine.deviceName : machine.deviceName,
        machine.path == DisplayPath::Interop ? "Interop" : "Upload");
    const PaneFrame& frame = ui.pictures.panes.at(ui.work.session().mainPane());
    if (!empty && frame.texture)
        status = fmt::format("{}  ·  {}  ·  {}", describeFrame(frame, ui.work.scene()),
                             formatBytes(ui.pictures.memory), status);

    const float middle = corner.y + size.y / 2, width = textSize(status, Typeface::Small).x;
    const float start = corner.x + size.x - dp(12) - width;
    painter().AddRectFilled(corner, corner + Point{size.x, dp(1)}, colors::line);
    paintText({start, middle}, {0, .5}, status, colors::dim, Typeface::Small);
    painter().AddCircleFilled({start - dp(10), middle}, dp(3),
                              ui.pictures.finished() ? colors::good : colors::warning);
    ImGui::SetCursorScreenPos({start, corner.y});
    ImGui::Dummy({width, size.y});
    tooltip("Frame time, memory, back end and display path.\n" + describe(machine));

    if (empty) return;
    painter().PushClipRect(corner, {start - dp(24), corner.y + size.y}, true);
    paintReadout(ui, {corner.x + dp(12), middle});
    painter().PopClipRect();
}

}  // namespace lucivox::viewer
