#include <lucivox/figure/typeface.hpp>

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/vector_double2.hpp>
#include <locale>

#include <lucivox/core/error.hpp>
#include <lucivox/core/handle.hpp>
#include <lucivox/core/installation.hpp>

namespace lucivox {
namespace {

/// FreeType's objects are for one thread at a time, so each has its own.
FT_Face interFont(double em) {
    thread_local Handle<FT_Library, FT_Done_FreeType> library;
    thread_local FT_Face face = nullptr;  // the library frees it
    if (!face) {
        const auto path = installFolder() / "lib/lucivox/fonts/Inter-Medium.otf";
        FT_Library made = nullptr;
        FT_Init_FreeType(&made);
        library = Handle<FT_Library, FT_Done_FreeType>{made};
        if (FT_New_Face(made, path.c_str(), 0, &face) != 0)
            fail("{}: is not a font", path.string());
    }
    FT_Set_Char_Size(face, 0, std::lround(64 * em), 72, 72);
    return face;
}

/// Up to the first byte that is not UTF-8, which shows as a question mark.
std::u32string codePoints(std::string_view text) {
    constexpr size_t longest = 1000;
    const std::u8string bytes{text.begin(), text.begin() + std::min(text.size(), longest)};
    std::u32string points(bytes.size(), 0);
    std::mbstate_t state{};
    const char8_t* read = nullptr;
    char32_t* written = nullptr;
    std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic())
        .in(state, bytes.data(), bytes.data() + bytes.size(), read, points.data(),
            points.data() + points.size(), written);
    points.resize(written - points.data());
    if (read != bytes.data() + bytes.size()) points += U'?';
    return points;
}

/// Digits all take the same room, so that a changing number does not jitter.
struct TextLine {
    struct Glyph {
        FT_UInt index;
        double x;
    };
    FT_Face face;
    std::vector<Glyph> glyphs;
    double width = 0;

    TextLine(std::string_view text, double em) : face{interFont(em)} {
        for (const char32_t point : codePoints(text)) {
            const FT_UInt index = FT_Get_Char_Index(face, std::max(point, U' '));
            const double own = advanceOf(index);
            const double room = point >= U'0' && point <= U'9'
                                    ? .97 * advanceOf(FT_Get_Char_Index(face, '0'))
                                    : own;
            glyphs.push_back({index, width + (room - own) / 2});
            width += room;
        }
    }

    [[nodiscard]] double advanceOf(FT_UInt index) const {
        FT_Load_Glyph(face, index, FT_LOAD_NO_HINTING);
        return static_cast<double>(face->glyph->linearHoriAdvance) / 65536;
    }
};

}  // namespace

double textWidth(std::string_view text, double em) { return TextLine{text, em}.width; }

Lettering typeset(std::string_view text, double em) {
    const TextLine line{text, em};
    const glm::ivec2 origin{glm::ceil(glm::dvec2{.25, 1.1} * em)};
    Lettering result{ImageOf<uint8_t>{origin + glm::ivec2{line.width + .25 * em + 1, .35 * em + 1}},
                     origin};
    for (const auto& [index, x] : line.glyphs) {
        FT_Vector shift{std::lround(64 * glm::fract(x)), 0};
        FT_Set_Transform(line.face, nullptr, &shift);
        if (FT_Load_Glyph(line.face, index, FT_LOAD_NO_HINTING | FT_LOAD_RENDER) != 0) continue;
        const FT_GlyphSlotRec& glyph = *line.face->glyph;
        const FT_Bitmap& bitmap = glyph.bitmap;
        const glm::ivec2 corner =
            origin + glm::ivec2{std::floor(x) + glyph.bitmap_left, -glyph.bitmap_top};
        const glm::ivec2 first = max(corner, 0),
                         end = min(corner + glm::ivec2{bitmap.width, bitmap.rows},
                                   result.coverage.size);
        for (int row = first.y; row < end.y; ++row) {
            for (int column = first.x; column < end.x; ++column) {
                uint8_t& covered = result.coverage.at(column, row);
                covered = std::max(
                    covered, bitmap.buffer[(row - corner.y) * bitmap.pitch + column - corner.x]);
            }
        }
    }
    return result;
}

}  // namespace lucivox
