#pragma once

// The viewer's plain widgets. Text is only ever drawn: it is never an id or a format.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/theme.hpp"

namespace lucivox::viewer {

/// While it lives, widgets go into a fixed rectangle of the window.
class Region {
public:
    /// A `background` of 0 lets what is behind show through.
    Region(const char* id, Point corner, Point size, Point padding,
           ImU32 background = colors::panel,
           ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar |
                                    ImGuiWindowFlags_NoScrollWithMouse);
    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;
    ~Region() { ImGui::End(); }
};

/// While it lives, the ids of widgets are distinct from those outside.
class IdScope {
public:
    explicit IdScope(const char* name) { ImGui::PushID(name); }
    explicit IdScope(size_t index) { ImGui::PushID(static_cast<int>(index)); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

[[nodiscard]] Point textSize(std::string_view text, Typeface face = Typeface::Regular);

/// Cut to a width, with an ellipsis.
[[nodiscard]] std::string fitted(std::string_view text, float width,
                                 Typeface face = Typeface::Regular);

/// Paints text outside the layout. `anchor` is the point of its box, from 0 to 1, that is at
/// `place`.
void paintText(Point place, Point anchor, std::string_view text, ImU32 color,
               Typeface face = Typeface::Regular);

/// One line, level with the controls beside it.
void label(std::string_view text, ImU32 color = colors::text, Typeface face = Typeface::Regular);
/// Wrapped to `width`, or else to the window.
void paragraph(std::string_view text, ImU32 color = colors::dim, float width = 0);

/// For the last item, after the pointer has rested on it.
void tooltip(std::string_view text);

/// Moves along the line so that `width` remains.
void alignRight(float width);

/// A heading that folds. Returns whether its content shows.
enum class Fold { Open, Closed };
bool section(const char* title, Fold start = Fold::Open);

/// Starts a row with its label, and leaves the rest for one control. Where the value is `changed`
/// from its default there is a reset button; returns whether that was pressed.
bool row(std::string_view name, std::string_view help = {}, bool changed = false);

enum class ButtonStyle { Plain, Quiet, Chosen, Primary };

/// `text` must be the program's own. A width of 0 fits it.
bool button(const char* text, ButtonStyle style = ButtonStyle::Plain, float width = 0);
bool iconButton(const char* icon, std::string_view help, ButtonStyle style = ButtonStyle::Quiet);

/// A line of a list or menu, with a dim `detail` at its right. Give it an IdScope.
bool entry(std::string_view text, bool selected, std::string_view detail = {},
           ImGuiSelectableFlags flags = 0);

/// Opens like ImGui::BeginCombo(); where it returns true, end with endDropdown().
bool beginDropdown(const char* id, std::string_view shown);
void endDropdown();

/// These two return the place of a newly chosen name.
std::optional<size_t> dropdown(const char* id, const std::vector<std::string>& names,
                               size_t chosen);
std::optional<size_t> segments(const char* id, const std::vector<std::string>& names,
                               size_t chosen);

}  // namespace lucivox::viewer
