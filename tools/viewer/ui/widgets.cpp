#include "ui/widgets.hpp"

#include <algorithm>
#include <cmath>

#include "app/clock.hpp"
#include "ui/gui.hpp"

namespace lucivox::viewer {

Region::Region(const char* id, Point corner, Point size, Point padding, ImU32 background,
               ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(max(size, 1.f));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

Point textSize(std::string_view text, Typeface face) {
    ImGui::PushFont(fontOf(face));
    const Point size = text.empty()
                           ? Point{0, ImGui::GetFontSize()}
                           : Point(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
    ImGui::PopFont();
    return size;
}

std::string fitted(std::string_view text, float width, Typeface face) {
    if (textSize(text, face).x <= width) return std::string{text};
    const auto continuesLetter = [](char byte) { return (byte & 0xC0) == 0x80; };
    const float room = width - textSize("…", face).x;
    size_t length = std::min<size_t>(text.size() - 1, 300);
    while (length > 0 &&
           (continuesLetter(text[length]) || textSize(text.substr(0, length), face).x > room))
        --length;
    return std::string{text.substr(0, length)} + "…";
}

void paintText(Point place, Point anchor, std::string_view text, ImU32 color, Typeface face) {
    if (text.empty()) return;
    const Point corner = round(place - anchor * textSize(text, face));
    ImGui::PushFont(fontOf(face));
    painter().AddText(corner, ImGui::GetColorU32(color), text.data(), text.data() + text.size());
    ImGui::PopFont();
}

void label(std::string_view text, ImU32 color, Typeface face) {
    const Point size{textSize(text, face).x, ImGui::GetFrameHeight()};
    paintText(cursorPlace() + Point{0, size.y / 2}, {0, .5}, text, color, face);
    ImGui::Dummy(size);
}

void paragraph(std::string_view text, ImU32 color, float width) {
    if (text.empty()) return;
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void tooltip(std::string_view text) {
    constexpr double delay = .5;
    static Point restingAt;
    static double restingSince = 0;
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    if (restingAt != itemCorner() || mouseMove() != Point{0} || ImGui::IsAnyMouseDown())
        restingSince = now();
    restingAt = itemCorner();
    if (const double left = restingSince + delay - now(); left > 0) {
        redrawWithin(left);
        return;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(10, 7));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(5));
    ImGui::BeginTooltip();
    if (ImGui::IsWindowAppearing()) redrawWithin(0);
    paragraph(text, colors::text, dp(320));
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

void alignRight(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.f, roomLeft().x - width));
}

bool section(const char* title, Fold start) {
    const Point corner = cursorPlace() + dp(0, 5);
    const float left = ImGui::GetWindowPos().x;
    painter().PushClipRect({left, ImGui::GetWindowPos().y}, screenSize());
    painter().AddRectFilled({left, corner.y}, {left + ImGui::GetWindowWidth(), corner.y + dp(1)},
                            colors::line);
    painter().PopClipRect();

    ImGui::SetCursorScreenPos(corner + dp(0, 5));
    bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(title), start == Fold::Open);
    if (ImGui::InvisibleButton(title, {std::max(roomLeft().x, 1.f), ImGui::GetFrameHeight()}))
        open = !open;
    const Point middle = itemCorner() + Point{0, itemSize().y / 2};
    paintText(middle, {0, .5}, title, colors::text, Typeface::Bold);
    paintText(middle + Point{itemSize().x - dp(5), 0}, {1, .5},
              open ? icons::angleDown : icons::angleRight,
              ImGui::IsItemHovered() ? colors::text : colors::dim);
    return open;
}

bool row(std::string_view name, std::string_view help, bool changed) {
    const float width = std::round(std::clamp(roomLeft().x * .38f, dp(80), dp(150)));
    const float height = ImGui::GetFrameHeight(), resetWidth = dp(22);
    const Point corner = cursorPlace();
    paintText(corner + Point{0, height / 2}, {0, .5},
              fitted(name, width - (changed ? resetWidth : dp(4))), colors::dim);
    ImGui::Dummy({width - resetWidth, height});
    tooltip(help);
    bool reset = false;
    if (changed) {
        const IdScope id{std::hash<std::string_view>{}(name)};
        ImGui::SameLine(0, 0);
        reset = ImGui::InvisibleButton("reset", {resetWidth, height});
        paintText(itemCorner() + itemSize() / 2.f, {.5, .5}, icons::undo,
                  ImGui::IsItemHovered() ? colors::text : colors::faint, Typeface::Small);
        tooltip("Back to the default");
    }
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(corner + Point{width, 0});
    ImGui::SetNextItemWidth(roomLeft().x);
    return reset;
}

bool button(const char* text, ButtonStyle style, float width) {
    struct Colors {
        ImU32 rest, hovered, letters;
    };
    constexpr std::array<Colors, 4> styles{
        {{colors::field, colors::hover, colors::text},
         {0, colors::hover, colors::dim},
         {faded(colors::accent, 46), faded(colors::accent, 70), colors::accent},
         {colors::accent, rgb(0x7BB0FF), colors::canvas}}};
    const Colors& chosen = styles.at(static_cast<size_t>(style));
    ImGui::PushStyleColor(ImGuiCol_Button, chosen.rest);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, chosen.hovered);
    ImGui::PushStyleColor(ImGuiCol_Text, chosen.letters);
    const bool pressed = ImGui::Button(text, {width, ImGui::GetFrameHeight()});
    ImGui::PopStyleColor(3);
    return pressed;
}

bool iconButton(const char* icon, std::string_view help, ButtonStyle style) {
    const float side = ImGui::GetFrameHeight();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool pressed = button(icon, style, side + dp(2));
    ImGui::PopStyleVar();
    tooltip(help);
    return pressed;
}

bool entry(std::string_view text, bool selected, std::string_view detail,
           ImGuiSelectableFlags flags) {
    const Point corner = cursorPlace(), size{roomLeft().x, ImGui::GetFontSize() + dp(4)};
    const bool pressed = ImGui::Selectable("##entry", selected, flags, {0, size.y});
    const Point middle = corner + Point{0, size.y / 2};
    const std::string shown = fitted(text, size.x);
    paintText(middle, {0, .5}, shown, colors::text);
    if (const float room = size.x - textSize(shown).x - dp(16); room > dp(30))
        paintText(middle + Point{size.x, 0}, {1, .5}, fitted(detail, room, Typeface::Small),
                  colors::dim, Typeface::Small);
    return pressed;
}

bool beginDropdown(const char* id, std::string_view shown) {
    const Point corner = cursorPlace(), size{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    ImGui::PushID(id);
    if (ImGui::Button("##closed", size)) ImGui::OpenPopup("list");
    const Point middle = corner + Point{dp(8), size.y / 2};
    paintText(middle, {0, .5}, fitted(shown, size.x - dp(30)), colors::text);
    paintText(middle + Point{size.x - dp(13), 0}, {1, .5}, icons::angleDown, colors::dim);

    // The list opens towards the side with more room.
    const float below = screenSize().y - corner.y - size.y, gap = dp(3);
    const bool downwards = below > std::min(corner.y, dp(380));
    ImGui::SetNextWindowPos(corner + Point{0, downwards ? size.y + gap : -gap}, ImGuiCond_Always,
                            {0, downwards ? 0.f : 1.f});
    ImGui::SetNextWindowSizeConstraints({size.x, 0},
                                        {screenSize().x, (downwards ? below : corner.y) - dp(12)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(8, 8));
    const bool open = ImGui::BeginPopup("list", ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) ImGui::PopID();
    return open;
}

void endDropdown() {
    ImGui::EndPopup();
    ImGui::PopID();
}

std::optional<size_t> dropdown(const char* id, const std::vector<std::string>& names,
                               size_t chosen) {
    std::optional<size_t> picked;
    if (!beginDropdown(id, chosen < names.size() ? names[chosen] : "")) return picked;
    for (size_t i = 0; i < names.size(); ++i) {
        const IdScope scope{i};
        if (entry(names[i], i == chosen) && i != chosen) picked = i;
    }
    endDropdown();
    return picked;
}

std::optional<size_t> segments(const char* id, const std::vector<std::string>& names,
                               size_t chosen) {
    const Point corner = cursorPlace(), whole{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    const Point part{whole.x / static_cast<float>(names.size()), whole.y};
    if (std::ranges::any_of(names,
                            [&](const auto& name) { return textSize(name).x > part.x - dp(6); }))
        return dropdown(id, names, chosen);

    const bool pressed = ImGui::InvisibleButton(id, whole);
    const auto pointed =
        std::min(static_cast<size_t>(std::clamp((mousePlace().x - corner.x) / part.x, 0.f, 99.f)),
                 names.size() - 1);
    painter().AddRectFilled(corner, corner + whole, ImGui::GetColorU32(colors::field), dp(4));
    for (size_t i = 0; i < names.size(); ++i) {
        const Point start = corner + Point{std::round(part.x * static_cast<float>(i)), 0};
        if (i == chosen)
            painter().AddRectFilled(start + dp(2, 2), start + part - dp(2, 2),
                                    ImGui::GetColorU32(rgb(0x444853)), dp(3));
        const bool lit = i == chosen || (i == pointed && ImGui::IsItemHovered());
        paintText(start + part / 2.f, {.5, .5}, names[i], lit ? colors::text : colors::dim);
    }
    return pressed && pointed != chosen ? std::optional{pointed} : std::nullopt;
}

}  // namespace lucivox::viewer
