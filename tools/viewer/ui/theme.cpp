#include "ui/theme.hpp"

#include <cmath>
#include <string_view>

namespace lucivox::embedded {
std::string_view regularFont();
std::string_view boldFont();
std::string_view iconFont();
}  // namespace lucivox::embedded

namespace lucivox::viewer {
namespace {

// As with Dear ImGui's own state, there is one theme for the process.
float themeScale = 1;
std::array<ImFont*, 5> themeFonts{};

ImFont* addFont(std::string_view file, float points, const ImWchar* ranges, ImFontConfig config) {
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = themeScale < 1.5f ? 3 : 1;
    config.RasterizerMultiply = themeScale < 1.5f ? 1.15f : 1;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
        const_cast<char*>(file.data()), static_cast<int>(file.size()), dp(points), &config, ranges);
}

ImFont* addTextFont(std::string_view file, float points) {
    // Latin, Greek, Cyrillic, punctuation, signs and arrows; and the block of icons in use.
    static constexpr ImWchar letters[]{0x20,   0x17F,  0x370,  0x45F,  0x2010, 0x203A, 0x2126,
                                       0x212B, 0x2190, 0x2193, 0x2212, 0x2212, 0};
    static constexpr ImWchar symbols[]{0xF000, 0xF125, 0xF15B, 0xF15B, 0xF1B2, 0xF1B2,
                                       0xF1F8, 0xF1F8, 0xF245, 0xF245, 0};
    ImFont* const font = addFont(file, points, letters, {});
    ImFontConfig merged;
    merged.MergeMode = true;
    merged.PixelSnapH = true;
    merged.GlyphMinAdvanceX = dp(points);
    addFont(embedded::iconFont(), points - 3, symbols, merged);
    return font;
}

void buildFonts() {
    static constexpr ImWchar titleLetters[]{0x20, 0xFF, 0}, emblem[]{0xF1B2, 0xF1B2, 0};
    ImGui::GetIO().Fonts->Clear();
    themeFonts = {addTextFont(embedded::regularFont(), 16), addTextFont(embedded::boldFont(), 16),
                  addTextFont(embedded::regularFont(), 14),
                  addFont(embedded::boldFont(), 26, titleLetters, {}),
                  addFont(embedded::iconFont(), 52, emblem, {})};
}

void setColors(ImGuiStyle& style) {
    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots)
            style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set(colors::text, {ImGuiCol_Text});
    set(colors::dim, {ImGuiCol_TextDisabled});
    set(colors::panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    set(colors::raised, {ImGuiCol_PopupBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg});
    set(colors::line, {ImGuiCol_Separator, ImGuiCol_TableBorderLight});
    set(colors::field, {ImGuiCol_FrameBg, ImGuiCol_Button});
    set(colors::hover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                        ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_Border});
    set(colors::faint, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(faded(colors::accent, 52), {ImGuiCol_Header});
    set(faded(colors::accent, 90),
        {ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    set(colors::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                         ImGuiCol_PlotHistogram});
    set(rgb(0, 150), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

ImU32 packed(const glm::dvec3& color, double alpha) {
    const glm::vec3 parts{color};
    return ImGui::ColorConvertFloat4ToU32({parts.x, parts.y, parts.z, static_cast<float>(alpha)});
}

void applyTheme(float scale) {
    themeScale = scale;
    buildFonts();
    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    style.WindowPadding = {12, 12};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {8, 6};
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.PopupRounding = 6;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.DisplaySafeAreaPadding = {0, 0};
    style.DisabledAlpha = .4f;
    setColors(style);
}

ImFont* fontOf(Typeface face) { return themeFonts.at(static_cast<size_t>(face)); }

float dp(float points) { return std::round(points * themeScale); }

}  // namespace lucivox::viewer
