#include <cmath>
#include <utility>

#include <lucivox/scene/automatic_transfer.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/presets.hpp>

#include "model/scene_edits.hpp"
#include "ui/fields.hpp"
#include "ui/side_panel.hpp"
#include "ui/transfer_editor.hpp"

namespace lucivox::viewer {

void WindowEditor::drawHeader(glm::dvec2& range) {
    const Layer& layer = ui_.work.layer();
    label("Window", colors::text, Typeface::Bold);
    ImGui::SameLine(0, dp(16));
    ImGui::SetNextItemWidth(dp(130));
    if (beginDropdown("presets", "Presets")) {
        std::vector<std::pair<const char*, glm::dvec2>> presets{
            {"Automatic", automaticWindow(*layer.volume)}, {"All values", valueLimits(layer)}};
        if (isCt(*layer.volume))
            presets.insert(presets.end(), {{"Brain", {0, 80}},
                                           {"Soft tissue", {-160, 240}},
                                           {"Liver", {-20, 140}},
                                           {"Lung", {-1350, 150}},
                                           {"Bone", {-500, 1300}}});
        for (const auto& [name, values] : presets) {
            const IdScope scope{name};
            if (entry(name, values == range)) plot_.reveal(layer, range = values);
        }
        endDropdown();
    }

    double level = (range.x + range.y) / 2, width = range.y - range.x;
    bool edited = false;
    for (const auto& [name, value] : {std::pair{"Level", &level}, {"Width", &width}}) {
        ImGui::SameLine(0, dp(16));
        label(name, colors::dim);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(dp(96));
        edited |=
            numberField(name, *value, {.unit = valueUnitOf(layer), .speed = plot_.speedAt(level)});
    }
    if (edited && width > 0) range = {level - width / 2, level + width / 2};
}

void WindowEditor::draw() {
    Scene& scene = ui_.work.scene();
    const Layer& layer = ui_.work.layer();
    const Window shown = windowOf(scene, ui_.work.selected);
    if (shown.colormap != std::exchange(rampName_, shown.colormap)) {
        ramp_ = colormap("gray");
        ui_.work.attempt([&] { ramp_ = colormap(shown.colormap); });
    }
    glm::dvec2 range = *shown.range;
    drawHeader(range);

    plot_.place(cursorPlace(), roomLeft() - dp(0, 40), layer, range);
    const Point corner = plot_.corner(), end = corner + plot_.size();
    ImGui::InvisibleButton("plot", plot_.size() + dp(0, 22));
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
        const auto near = [&](double value) {
            return std::abs(plot_.xOf(value) - mousePlace().x) < dp(8);
        };
        heldEnds_ = {near(range.x) || !near(range.y), !near(range.x)};
    } else if (ImGui::GetIO().KeyShift) {
        plot_.pan(mouseMove().x);
    } else if (const glm::dvec2 moved{plot_.shifted(range.x, heldEnds_.x * mouseMove().x),
                                      plot_.shifted(range.y, heldEnds_.y * mouseMove().x)};
               (moved.y > moved.x) == (range.y > range.x)) {
        range = moved;
    }
    if (ImGui::IsItemHovered()) {
        if (heldEnds_.x != heldEnds_.y) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        plot_.zoom(mousePlace().x, std::exp(.2 * ImGui::GetIO().MouseWheel));
    }

    plot_.paintHistogram(*layer.volume);
    plot_.paintAxis(end.y + dp(27), valueUnitOf(layer));
    const float low = std::round(plot_.xOf(range.x)), high = std::round(plot_.xOf(range.y));
    const float top = end.y + dp(6), bottom = top + dp(16);
    painter().PushClipRect(corner, {end.x, bottom}, true);
    painter().AddRectFilled({corner.x, top}, {low, bottom}, packed(ramp_.front().color));
    painter().AddRectFilled({high, top}, {end.x, bottom}, packed(ramp_.back().color));
    paintRamp({low, top}, {high - low, bottom - top}, ramp_);
    painter().AddRectFilled({low, corner.y}, {high, end.y}, faded(colors::accent, 36));
    painter().AddLine({low, end.y}, {high, corner.y}, faded(colors::text, 150), dp(1));
    for (const float x : {low, high}) {
        const Point middle{x, (corner.y + end.y) / 2};
        painter().AddRectFilled({x - dp(1), corner.y}, {x + dp(1), end.y}, colors::accent);
        painter().AddRectFilled(middle - dp(4, 12), middle + dp(4, 12), colors::accent, dp(4));
    }
    painter().PopClipRect();

    if (range != *shown.range)
        setWindow(scene, ui_.work.selected, ui_.work.look(),
                  {range, layer.window.colormap, layer.window.opacity});
}

}  // namespace lucivox::viewer
