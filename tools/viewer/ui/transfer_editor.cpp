#include "ui/transfer_editor.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/log_scale.hpp>
#include <lucivox/scene/presets.hpp>

#include "model/numbers.hpp"

#include "model/scene_edits.hpp"
#include "model/transfer_edits.hpp"
#include "ui/fields.hpp"
#include "ui/look_files.hpp"

namespace lucivox::viewer {
namespace {

constexpr float barPoints = 16;
/// Keeps the points at opacity 0 and 1 inside the plot.
constexpr float plotMargin = 8;

}  // namespace

const TransferFunction& TransferEditor::current() {
    const std::pair as{ui_.work.selected, ui_.work.look()};
    if (currentAs_ != as || currentFor_ != ui_.work.scene().layers) {
        if (currentAs_ != as) chosen_.reset();
        currentAs_ = as;
        currentFor_ = ui_.work.scene().layers;
        // The panes report what is wrong with a layer, such as an unknown colour map.
        current_ = {{{0, glm::dvec3{0}}, {1, glm::dvec3{1}}}, {{0, 0}, {1, 1}}};
        ui_.work.attempt(
            [&] { current_ = controlPointsOf(ui_.work.scene(), as.first, as.second); });
    }
    return current_;
}

float TransferEditor::yOf(double opacity) const {
    const auto share = static_cast<float>(fineScale_ ? std::cbrt(opacity) : opacity);
    return plot_.corner().y + dp(plotMargin) + (1 - share) * (plot_.size().y - dp(plotMargin));
}

double TransferEditor::opacityAt(float y) const {
    const double share = std::clamp((yOf(0) - y) / (yOf(0) - yOf(1)), 0.f, 1.f);
    return fineScale_ ? share * share * share : share;
}

Point TransferEditor::placeOf(const TransferFunction& transfer, Grip grip) const {
    if (grip.isColor)
        return {plot_.xOf(transfer.color[grip.index].value), barTop() + dp(barPoints) / 2};
    const OpacityPoint& point = transfer.opacity[grip.index];
    return {plot_.xOf(point.value), yOf(point.opacity)};
}

std::vector<TransferEditor::Grip> TransferEditor::gripsOf(const TransferFunction& transfer) const {
    std::vector<Grip> grips;
    grips.reserve(transfer.opacity.size() + transfer.color.size());
    for (size_t i = 0; i < transfer.opacity.size(); ++i) grips.push_back({false, i});
    for (size_t i = 0; i < transfer.color.size(); ++i) grips.push_back({true, i});
    std::erase_if(grips, [&](Grip grip) {
        const float x = placeOf(transfer, grip).x - plot_.corner().x;
        return x < 0 || x > plot_.size().x;
    });
    return grips;
}

void TransferEditor::draw() {
    TransferFunction transfer = current();
    const Layer& layer = ui_.work.layer();
    if (chosen_ &&
        chosen_->index >= (chosen_->isColor ? transfer.color.size() : transfer.opacity.size()))
        chosen_.reset();
    drawHeader(transfer);

    const Point corner = cursorPlace(), room = roomLeft();
    const float inspector = room.x > dp(560) ? dp(212) : 0;
    const Point scaleRoom = dp(30, 0);
    plot_.place(corner + scaleRoom, room - scaleRoom - Point{inspector, dp(barPoints + 24)}, layer,
                transfer.range());
    respond(transfer);
    plot_.paintHistogram(*layer.volume);
    plot_.paintAxis(barTop() + dp(barPoints + 5), valueUnitOf(layer));
    paintCurve(layer.log ? withLogRamps(transfer) : transfer);
    paintGrips(transfer);

    if (inspector > 0) {
        ImGui::SetCursorScreenPos(corner + Point{room.x - inspector + dp(16), 0});
        ImGui::BeginChild("inspector");
        drawInspector(transfer);
        ImGui::EndChild();
    }
    if (transfer != current_)
        setTransfer(ui_.work.scene(), ui_.work.selected, ui_.work.look(), transfer);
}

void TransferEditor::drawHeader(TransferFunction& transfer) {
    label("Transfer function", colors::text, Typeface::Bold);
    ImGui::SameLine(0, dp(16));
    ImGui::SetNextItemWidth(dp(110));
    drawPresets(transfer);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(dp(140));
    if (const auto picked = colormapField("colormap", transfer.color)) {
        // Over the values that the opacity shapes, unless it is the same for all.
        const glm::dvec2 shaped = TransferFunction{.opacity = transfer.opacity}.range();
        transfer.color =
            stretched({colormap(*picked)}, {0, 1}, shaped.x < shaped.y ? shaped : transfer.range(),
                      ui_.work.layer().log)
                .color;
        chosen_.reset();
    }
    tooltip("Colour map");
    ImGui::SameLine();
    if (iconButton(icons::magic, "Judge it afresh from the data")) {
        resetTransfer(ui_.work.scene(), ui_.work.selected, ui_.work.look());
        transfer = current();
        plot_.reveal(ui_.work.layer(), transfer.range());
        chosen_.reset();
    }
    ImGui::SameLine(0, dp(2));
    if (iconButton(icons::fit, "Show all values")) plot_.reveal(ui_.work.layer(), transfer.range());
    ImGui::SameLine(0, dp(2));
    if (button("Fine", fineScale_ ? ButtonStyle::Chosen : ButtonStyle::Quiet))
        fineScale_ = !fineScale_;
    tooltip("Stretches the low opacities, where haze is made");
}

void TransferEditor::drawPresets(TransferFunction& transfer) {
    if (!beginDropdown("presets", "Presets")) return;
    static const auto presets = [] {
        std::vector<std::pair<std::string, Preset>> all;
        for (const std::string& name : presetNames()) all.emplace_back(name, preset(name));
        return all;
    }();
    ImGui::Dummy({dp(520), 0});
    for (size_t i = 0; i < presets.size(); ++i) {
        const IdScope scope{i};
        const auto& [name, choice] = presets[i];
        const Point corner = cursorPlace();
        if (entry(name, false)) {
            ui_.work.attempt([&] {
                applyPreset(ui_.work.scene(), ui_.work.selected, ui_.work.schema(), choice);
            });
            transfer = current();
            plot_.reveal(ui_.work.layer(), transfer.range());
            chosen_.reset();
        }
        paintRamp(corner + dp(120, 3), dp(60, 14), choice.transfer.color);
        paintText(corner + dp(192, 10), {0, .5},
                  fitted(choice.description, dp(328), Typeface::Small), colors::dim,
                  Typeface::Small);
    }
    ImGui::Separator();
    if (const IdScope scope{"import"};
        entry("Import…", false, "From Lucivox, ParaView or 3D Slicer"))
        browseForPreset(ui_);
    if (const IdScope scope{"save"}; entry("Save as…", false)) browseToSavePreset(ui_, transfer);
    endDropdown();
}

void TransferEditor::drawInspector(TransferFunction& transfer) {
    const Layer& layer = ui_.work.layer();
    if (ui_.work.look() == Look::Matter) {
        row("Depth",
            "The thickness of matter that has the opacity shown. A smaller one makes everything "
            "denser");
        numberField("unit", transfer.unit,
                    {1e-30, 1e30, layer.volume->info().lengthUnit, transfer.unit / 100});
        transfer.unit = std::max(transfer.unit, typicalLength(layer.volume->info()) * 1e-6);
    }
    if (!chosen_) {
        ImGui::PushFont(fontOf(Typeface::Small));
        paragraph(
            "Drag a point, or the whole curve. Double-click adds a point; right-click removes it.");
        ImGui::PopFont();
        return;
    }
    const size_t index = chosen_->index;
    const auto valueRow = [&](auto& points) {
        double value = points[index].value;
        row("Value");
        if (numberField("value", value,
                        {.unit = valueUnitOf(layer), .speed = plot_.speedAt(value)}))
            movePoint(points, index, value);
    };
    if (chosen_->isColor) {
        valueRow(transfer.color);
        row("Colour");
        colorField("color", transfer.color[index].color);
    } else {
        valueRow(transfer.opacity);
        row("Opacity");
        slider("opacity", transfer.opacity[index].opacity, {0, 1});
    }
    row("");
    if (button("Remove", ButtonStyle::Plain, roomLeft().x)) remove(transfer, *chosen_);
}

void TransferEditor::remove(TransferFunction& transfer, Grip grip) {
    grip.isColor ? removePoint(transfer.color, grip.index)
                 : removePoint(transfer.opacity, grip.index);
    chosen_.reset();
    pointed_.reset();
}

void TransferEditor::addPoint(TransferFunction& transfer) {
    const double value = plot_.valueAt(mousePlace().x);
    chosen_ = mousePlace().y > barTop()
                  ? Grip{true, insertPoint(transfer.color, {value, transfer.colorAt(value)})}
                  : Grip{false, insertPoint(transfer.opacity, {value, opacityAt(mousePlace().y)})};
    pointed_ = chosen_;
    grabOffset_ = {};
}

void TransferEditor::respond(TransferFunction& transfer) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(plot_.corner() - dp(6, 0));
    ImGui::InvisibleButton("plot", plot_.size() + dp(12, barPoints + 10),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    const bool hovered = ImGui::IsItemHovered(), began = ImGui::IsItemActivated();
    if (!ImGui::IsItemActive() || began) {
        pointed_.reset();
        float nearest = dp(10);
        for (const Grip grip : hovered ? gripsOf(transfer) : std::vector<Grip>{}) {
            const float away = distance(placeOf(transfer, grip), mousePlace());
            if (away < nearest) pointed_ = grip;
            nearest = std::min(nearest, away);
        }
    }
    if (pointed_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

    if (began) {
        chosen_ = pointed_;
        if (pointed_) grabOffset_ = placeOf(transfer, *pointed_) - mousePlace();
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            if (!pointed_) {
                addPoint(transfer);
            } else if (pointed_->isColor) {
                ImGui::OpenPopup("point colour");
            }
        }
    } else if (ImGui::IsItemActive() && mouseMove() != Point{0}) {
        const Point place = mousePlace() + grabOffset_;
        const double value = plot_.valueAt(
            std::clamp(place.x, plot_.corner().x + 1, plot_.corner().x + plot_.size().x - 1));
        if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || io.KeyShift) {
            plot_.pan(mouseMove().x);
        } else if (!pointed_) {
            for (auto& point : transfer.color)
                point.value = plot_.shifted(point.value, mouseMove().x);
            for (auto& point : transfer.opacity)
                point.value = plot_.shifted(point.value, mouseMove().x);
        } else if (pointed_->isColor) {
            movePoint(transfer.color, pointed_->index, value);
        } else {
            movePoint(transfer.opacity, pointed_->index, value);
            transfer.opacity[pointed_->index].opacity = opacityAt(place.y);
        }
    }
    if (hovered && io.MouseWheel != 0) plot_.zoom(mousePlace().x, std::exp(.2 * io.MouseWheel));
    if (pointed_ && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) remove(transfer, *pointed_);
    if (chosen_ && ui_.key == KeyPress{GLFW_KEY_DELETE} && !io.WantTextInput &&
        !ui_.dialogs.showing())
        remove(transfer, *chosen_);

    if (!ImGui::BeginPopup("point colour")) return;
    if (chosen_ && chosen_->isColor) colorPicker(transfer.color[chosen_->index].color);
    ImGui::EndPopup();
}

void TransferEditor::paintCurve(const TransferFunction& transfer) const {
    const Point corner = plot_.corner(), end = corner + plot_.size();
    for (const double opacity : fineScale_ ? std::vector{.01, .1, .5, 1.} : std::vector{.5, 1.}) {
        const float y = std::round(yOf(opacity));
        painter().AddRectFilled({corner.x, y}, {end.x, y + 1}, rgb(0xFFFFFF, 12));
        paintText({corner.x - dp(6), y}, {1, .5}, formatQuantity(opacity), colors::dim,
                  Typeface::Small);
    }

    // Columns, so that the curve is right whatever bends it between its points.
    std::vector<ImVec2> curve;
    auto next = transfer.opacity.begin();
    for (int column = 0; column < static_cast<int>(plot_.size().x); ++column) {
        const float x = corner.x + static_cast<float>(column);
        const double value = plot_.valueAt(x + .5f);
        const glm::dvec3 color = transfer.colorAt(value);
        const float y = yOf(transfer.opacityAt(value));
        painter().AddRectFilledMultiColor({x, y}, {x + 1, end.y}, packed(color, .42),
                                          packed(color, .42), packed(color, .1), packed(color, .1));
        painter().AddRectFilled({x, barTop()}, {x + 1, barTop() + dp(barPoints)}, packed(color));
        for (; next != transfer.opacity.end() && next->value <= value; ++next)
            if (column > 0) curve.emplace_back(plot_.xOf(next->value), yOf(next->opacity));
        if (column % 4 == 0 || x + 2 > end.x) curve.emplace_back(x + .5f, y);
    }
    painter().AddPolyline(curve.data(), static_cast<int>(curve.size()), colors::text, 0,
                          dp(1) * 1.5f);
}

void TransferEditor::paintGrips(const TransferFunction& transfer) const {
    for (const Grip grip : gripsOf(transfer)) {
        const Point place = round(placeOf(transfer, grip));
        const bool lit = grip == chosen_ || grip == pointed_;
        if (!grip.isColor) {
            painter().AddCircleFilled(place, dp(lit ? 8 : 7), colors::canvas);
            painter().AddCircleFilled(place, dp(lit ? 6 : 5),
                                      grip == chosen_ ? colors::text : colors::accent);
            continue;
        }
        // The many points of a colour map would hide it.
        constexpr size_t mostShown = 12;
        if (!lit && transfer.color.size() > mostShown) continue;
        const Point half = dp(lit ? 6 : 5, barPoints / 2 + 2);
        painter().AddRectFilled(place - half - dp(1, 1), place + half + dp(1, 1), colors::canvas,
                                dp(4));
        painter().AddRectFilled(place - half, place + half,
                                grip == chosen_ ? colors::accent : colors::text, dp(3));
        painter().AddRectFilled(place - half + dp(2, 2), place + half - dp(2, 2),
                                packed(transfer.color[grip.index].color), dp(1));
    }
}

}  // namespace lucivox::viewer
