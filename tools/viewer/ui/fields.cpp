#include "ui/fields.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <lucivox/scene/presets.hpp>

#include "model/numbers.hpp"
#include "ui/gui.hpp"

namespace lucivox::viewer {
namespace {

constexpr ImU32 fillColor = faded(colors::accent, 70);

struct FieldBox {
    Point corner = cursorPlace(), size{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};

    /// Paints the part between two shares of its width.
    void fill(double from, double to, ImU32 color) const {
        const auto x = [&](double share) {
            return std::round(corner.x + size.x * static_cast<float>(std::clamp(share, 0.0, 1.0)));
        };
        painter().PushClipRect({x(from), corner.y}, {x(to), corner.y + size.y}, true);
        painter().AddRectFilled(corner, corner + size, ImGui::GetColorU32(color), dp(4));
        painter().PopClipRect();
    }

    void mark(double share, ImU32 color) const {
        const float half = dp(1);
        const float x = std::round(
            corner.x + std::clamp(size.x * static_cast<float>(share), dp(2), size.x - dp(2)));
        painter().AddRectFilled({x - half, corner.y + dp(3)}, {x + half, corner.y + size.y - dp(3)},
                                ImGui::GetColorU32(color), half);
    }

    void caption(std::string_view text) const {
        paintText(corner + size / 2.f, {.5, .5}, fitted(text, size.x - dp(4)), colors::text);
    }
};

std::string captionOf(double value, const NumberStyle& style) {
    return style.text.empty() ? formatQuantity(value, style.unit) : style.text;
}

/// Runs one of ImGui's number widgets for its behaviour, and returns whether it is being typed in.
/// Until then it shows nothing but its frame, and the caller paints the value.
bool isTypedInto(const char* id, auto widget) {
    const IdScope scope{id};
    const bool wasTyping = ImGui::GetStateStorage()->GetBool(ImGui::GetID("typing"));
    ImGui::PushStyleColor(ImGuiCol_Text, wasTyping ? colors::text : 0);
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 1);
    widget("##number");
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(3);
    const bool nowTyping = ImGui::IsItemActive() && ImGui::GetIO().WantTextInput;
    ImGui::GetStateStorage()->SetBool(ImGui::GetID("typing"), nowTyping);
    if (nowTyping != wasTyping) redrawWithin(0);
    return wasTyping;
}

constexpr ImGuiSliderFlags numberFlags =
    ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;

}  // namespace

bool slider(const char* id, double& value, const NumberStyle& style) {
    const FieldBox box;
    const double before = value;
    const bool typing = isTypedInto(id, [&](const char* name) {
        ImGui::SliderScalar(name, ImGuiDataType_Double, &value, &style.min, &style.max, "%.6g",
                            numberFlags | (style.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    });
    if (!std::isfinite(value)) value = before;
    if (typing) return value != before;
    const double share = style.logarithmic
                             ? std::log(value / style.min) / std::log(style.max / style.min)
                             : (value - style.min) / (style.max - style.min);
    box.fill(0, share, fillColor);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) box.mark(share, colors::accent);
    box.caption(captionOf(value, style));
    return value != before;
}

bool slider(const char* id, int& value, const NumberStyle& style) {
    double number = value;
    slider(id, number, style);
    return std::exchange(value, static_cast<int>(std::lround(number))) != std::lround(number);
}

bool numberField(const char* id, double& value, const NumberStyle& style) {
    const FieldBox box;
    const double before = value;
    const bool typing = isTypedInto(id, [&](const char* name) {
        ImGui::DragScalar(name, ImGuiDataType_Double, &value, static_cast<float>(style.speed),
                          &style.min, &style.max, "%.6g", numberFlags);
    });
    if (!std::isfinite(value)) value = before;
    if (!typing) box.caption(captionOf(value, style));
    if (!typing && ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    return value != before;
}

bool numberFields(const char* id, double* values, int count, const NumberStyle& style) {
    const IdScope scope{id};
    const float gap = dp(4),
                width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(count) - gap;
    bool edited = false;
    for (int i = 0; i < count; ++i) {
        const IdScope part{static_cast<size_t>(i)};
        if (i > 0) ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(std::floor(width));
        edited |= numberField("part", values[i], style);
    }
    return edited;
}

bool rangeSlider(const char* id, glm::dvec2& range, const NumberStyle& style) {
    // A drag keeps the scale that it began with, and what it took hold of.
    static glm::dvec2 heldScale, heldEnds;
    const FieldBox box;
    const glm::dvec2 before = range;
    ImGui::InvisibleButton(id, box.size);
    glm::dvec2 scale{std::min({style.min, range.x, range.y}),
                     std::max({style.max, range.x, range.y})};
    if (ImGui::IsItemActivated()) heldScale = scale;
    if (ImGui::IsItemActive()) scale = heldScale;
    const double perPixel = std::max(scale.y - scale.x, 1e-300) / box.size.x;
    if (ImGui::IsItemActivated()) {
        const glm::dvec2 away =
            (range - scale.x) / perPixel - double{mousePlace().x - box.corner.x};
        const bool between = away.x < -dp(6) && away.y > dp(6), nearerLow = away.x + away.y > 0;
        heldEnds = {between || nearerLow, between || !nearerLow};
    } else if (ImGui::IsItemActive()) {
        const double move = mouseMove().x * perPixel, gap = perPixel / 2;
        const double least =
            heldEnds.x > 0 ? scale.x - range.x : std::min(0.0, range.x + gap - range.y);
        const double most =
            heldEnds.y > 0 ? scale.y - range.y : std::max(0.0, range.y - gap - range.x);
        range += heldEnds * std::min(std::max(move, least), most);
    }
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    const glm::dvec2 shares = (range - scale.x) / (perPixel * box.size.x);
    box.fill(0, 1, lit ? colors::hover : colors::field);
    // The track runs under the numbers, which handles across them would make hard to read.
    const auto placeOf = [&](double share) {
        return round(box.corner + Point{dp(4) + (box.size.x - dp(8)) * share, box.size.y - dp(3)});
    };
    painter().AddRectFilled(placeOf(0) - dp(0, 1), placeOf(1) + dp(0, 1), rgb(0x444853));
    painter().AddRectFilled(placeOf(shares.x) - dp(0, 1), placeOf(shares.y) + dp(0, 1),
                            colors::accent);
    for (const double share : {shares.x, shares.y})
        painter().AddCircleFilled(placeOf(share), dp(lit ? 4 : 3),
                                  lit ? colors::text : colors::accent);
    paintText(box.corner + box.size / 2.f - dp(0, 3), {.5, .5},
              fitted(formatQuantity(range.x) + " to " + formatQuantity(range.y, style.unit),
                     box.size.x, Typeface::Small),
              colors::text, Typeface::Small);
    return range != before;
}

bool toggle(const char* id, bool& on) {
    const Point size = dp(32, 18);
    const bool pressed = ImGui::InvisibleButton(id, {size.x, ImGui::GetFrameHeight()});
    if (pressed) on = !on;
    const Point corner = itemCorner() + Point{0, std::round((itemSize().y - size.y) / 2)};
    const float radius = size.y / 2;
    const ImU32 off = ImGui::IsItemHovered() ? colors::faint : rgb(0x444853);
    painter().AddRectFilled(corner, corner + size, ImGui::GetColorU32(on ? colors::accent : off),
                            radius);
    painter().AddCircleFilled(corner + Point{on ? size.x - radius : radius, radius}, radius - dp(2),
                              ImGui::GetColorU32(colors::text));
    return pressed;
}

bool colorPicker(glm::dvec3& color) {
    glm::vec3 parts{color};
    ImGui::SetNextItemWidth(dp(220));
    const bool edited =
        ImGui::ColorPicker3("##picker", &parts.x,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
    if (edited) color = clamp(parts, 0.f, 1.f);
    return edited;
}

bool colorField(const char* id, glm::dvec3& color) {
    const IdScope scope{id};
    const FieldBox box;
    if (ImGui::Button("##swatch", box.size)) ImGui::OpenPopup("picker");
    painter().AddRectFilled(box.corner + dp(4, 4), box.corner + box.size - dp(4, 4),
                            ImGui::GetColorU32(packed(color)), dp(2));
    if (!ImGui::BeginPopup("picker")) return false;
    const bool edited = colorPicker(color);
    ImGui::EndPopup();
    return edited;
}

bool textField(const char* id, std::string& text, const char* hint) {
    static std::string typed;
    const IdScope scope{id};
    const ImGuiID activeKey = ImGui::GetID("active");
    std::string shown = ImGui::GetStateStorage()->GetBool(activeKey) ? typed : text;
    ImGui::InputTextWithHint("##text", hint, &shown);
    ImGui::GetStateStorage()->SetBool(activeKey, ImGui::IsItemActive());
    if (ImGui::IsItemActive()) typed = shown;
    if (!ImGui::IsItemDeactivatedAfterEdit() || shown == text) return false;
    text = shown;
    return true;
}

void paintRamp(Point corner, Point size, const std::vector<ColorPoint>& points) {
    const double first = points.front().value, span = points.back().value - first;
    painter().AddRectFilled(corner, corner + size, packed(points.back().color));
    const auto x = [&](const ColorPoint& point) {
        return corner.x + size.x * static_cast<float>((point.value - first) / span);
    };
    for (size_t i = 1; span > 0 && i < points.size(); ++i) {
        const ImU32 left = packed(points[i - 1].color), right = packed(points[i].color);
        painter().AddRectFilledMultiColor({x(points[i - 1]), corner.y},
                                          {x(points[i]), corner.y + size.y}, left, right, right,
                                          left);
    }
}

std::optional<std::string> colormapField(const char* id, const std::vector<ColorPoint>& shown) {
    struct Choice {
        std::string key, name;
        std::vector<ColorPoint> points;
    };
    static const std::vector<Choice> choices = [] {
        std::vector<Choice> all;
        for (const std::string& key : colormapNames())
            all.push_back({key, humanName(key), colormap(key)});
        for (const auto& [key, name] : {std::pair{"#ff4026", "Red"},
                                        {"#00ff33", "Green"},
                                        {"#4d66ff", "Blue"},
                                        {"#00ccff", "Cyan"},
                                        {"#ff1aff", "Magenta"},
                                        {"#ffcc00", "Yellow"}})
            all.push_back({key, name, colormap(key)});
        return all;
    }();

    const FieldBox box;
    std::optional<std::string> picked;
    if (beginDropdown(id, {})) {
        ImGui::Dummy({dp(230), 0});
        for (size_t i = 0; i < choices.size(); ++i) {
            const IdScope scope{i};
            const Point corner = cursorPlace() + dp(84, 3);
            const float width = roomLeft().x - dp(84);
            if (entry(choices[i].name, false)) picked = choices[i].key;
            paintRamp(corner, {width, dp(14)}, choices[i].points);
        }
        endDropdown();
    }
    paintRamp(box.corner + dp(5, 5), box.size - dp(30, 10), shown);
    return picked;
}

}  // namespace lucivox::viewer
