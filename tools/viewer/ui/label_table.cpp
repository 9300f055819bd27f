#include <lucivox/io/text.hpp>
#include <lucivox/scene/defaults.hpp>

#include "model/scene_edits.hpp"
#include "ui/fields.hpp"
#include "ui/look_files.hpp"
#include "ui/transfer_editor.hpp"

#include <cmath>

namespace lucivox::viewer {
namespace {

/// Returns whether it was edited.
bool drawLabelCell(Label& shown, float width) {
    const IdScope scope{static_cast<size_t>(shown.id)};
    const float start = cursorPlace().x;
    bool edited =
        iconButton(shown.visible ? icons::eye : icons::eyeShut, shown.visible ? "Hide" : "Show");
    if (edited) shown.visible = !shown.visible;
    ImGui::SameLine(0, dp(2));
    ImGui::SetNextItemWidth(ImGui::GetFrameHeight());
    edited |= colorField("color", *shown.color);
    ImGui::SameLine(0, dp(6));
    const std::string id = std::to_string(shown.id);
    paintText(cursorPlace() + Point{0, ImGui::GetFrameHeight() / 2}, {0, .5}, id, colors::dim,
              Typeface::Small);
    ImGui::Dummy({std::max(dp(32), textSize(id, Typeface::Small).x), 1});
    ImGui::SameLine(0, dp(4));
    ImGui::SetNextItemWidth(std::max(start + width - cursorPlace().x - dp(68), dp(20)));
    edited |= textField("name", shown.name, "Unnamed");
    ImGui::SameLine(0, dp(4));
    ImGui::SetNextItemWidth(dp(64));
    edited |= slider("opacity", shown.opacity, {0, 1});
    tooltip("Opacity");
    return edited;
}

}  // namespace

void drawLabelTable(Context& ui, std::string& search) {
    Layer& layer = ui.work.layer();
    std::vector<Label> labels = labelsOf(layer);
    const std::string wanted = lowerCase(trim(search));
    std::erase_if(labels, [&](const Label& one) {
        return one.id == 0 || (lowerCase(one.name).find(wanted) == std::string::npos &&
                               std::to_string(one.id) != wanted);
    });

    label("Labels", colors::text, Typeface::Bold);
    ImGui::SameLine();
    label(std::to_string(labels.size()), colors::dim);
    ImGui::SameLine(0, dp(16));
    ImGui::SetNextItemWidth(dp(200));
    ImGui::InputTextWithHint("##search", "Search by name or id", &search);
    for (const bool visible : {true, false}) {
        ImGui::SameLine();
        const bool pressed = button(visible ? "Show all" : "Hide all");
        tooltip("All that are listed");
        if (!pressed) continue;
        for (Label& one : labels) one.visible = visible;
        setLabels(layer, labels);
    }

    ImGui::SameLine();
    if (button("Import…")) browseForLabels(ui);
    tooltip("Names and colours, from a table of 3D Slicer, FreeSurfer, ITK-SNAP or BIDS");

    ImGui::BeginChild("labels");
    const float gap = dp(20);
    const size_t columns = std::max<size_t>(1, static_cast<size_t>(roomLeft().x / dp(340)));
    const float width =
        std::floor((roomLeft().x + gap - dp(4)) / static_cast<float>(columns)) - gap;
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>((labels.size() + columns - 1) / columns));
    while (rows.Step()) {
        const size_t end = std::min(rows.DisplayEnd * columns, labels.size());
        for (size_t i = rows.DisplayStart * columns; i < end; ++i) {
            if (i % columns != 0) ImGui::SameLine(0, gap);
            if (drawLabelCell(labels[i], width)) setLabels(layer, {labels[i]});
        }
    }
    ImGui::EndChild();
}

}  // namespace lucivox::viewer
