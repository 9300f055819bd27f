#pragma once

#include <array>
#include <glm/ext/vector_double3.hpp>

#include "ui/imgui.hpp"

namespace lucivox::viewer {

/// From 0xRRGGBB.
constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
    return IM_COL32(hex >> 16, hex >> 8 & 255, hex & 255, alpha);
}
constexpr ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}
[[nodiscard]] ImU32 packed(const glm::dvec3& color, double alpha = 1);

namespace colors {
inline constexpr ImU32 canvas = rgb(0x101114), panel = rgb(0x1B1C20), raised = rgb(0x222429),
                       field = rgb(0x292B31), hover = rgb(0x353840), line = rgb(0x2C2E35),
                       text = rgb(0xE6E7EA), dim = rgb(0x9A9EA8), faint = rgb(0x62666F),
                       accent = rgb(0x5B9DFF), good = rgb(0x6FCF8E), warning = rgb(0xF2C45A),
                       failure = rgb(0xFF7A72), shadow = rgb(0, 170);
/// Of the axial, coronal and sagittal planes, and of the world's z, y and x that they face.
inline constexpr std::array planes{rgb(0x6FA8FF), rgb(0x7CCF8A), rgb(0xF28B82)};
}  // namespace colors

/// Glyphs that Fork Awesome and Font Awesome 6 have in the same places.
namespace icons {
inline constexpr const char *eye = "\uf06e", *eyeShut = "\uf070", *plus = "\uf067",
                            *trash = "\uf1f8", *folder = "\uf07b", *file = "\uf15b",
                            *save = "\uf0c7", *undo = "\uf0e2", *redo = "\uf01e", *cube = "\uf1b2",
                            *grid = "\uf009", *fit = "\uf0b2", *contrast = "\uf042",
                            *play = "\uf04b", *pause = "\uf04c", *next = "\uf051",
                            *previous = "\uf048", *cross = "\uf00d", *check = "\uf00c",
                            *warning = "\uf071", *info = "\uf05a", *camera = "\uf030",
                            *tag = "\uf02b", *home = "\uf015", *up = "\uf062", *down = "\uf063",
                            *expand = "\uf065", *angleDown = "\uf107", *angleRight = "\uf105",
                            *pointer = "\uf245", *ruler = "\uf07e", *clock = "\uf017",
                            *flip = "\uf0ec", *disk = "\uf0a0", *magic = "\uf0d0",
                            *panels = "\uf0db";
}  // namespace icons

enum class Typeface { Regular, Bold, Small, Title, Emblem };

/// Rebuilds fonts and style. Call it between frames, and then renew the font texture.
void applyTheme(float scale);

[[nodiscard]] ImFont* fontOf(Typeface face);

/// A length that is `points` pixels at scale 1, in whole pixels.
[[nodiscard]] float dp(float points);
[[nodiscard]] inline Point dp(float x, float y) { return {dp(x), dp(y)}; }

}  // namespace lucivox::viewer
