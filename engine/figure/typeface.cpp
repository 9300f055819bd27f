#include <lucivox/figure/typeface.hpp>

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/vector_double2.hpp>
#include <locale>

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>

namespace lucivox {
namespace {

const stbtt_fontinfo* interFont() {
    static const auto path = installFolder() / "lib/lucivox/fonts/Inter-Medium.otf";
    static const std::string file = readFile(path);
    static const stbtt_fontinfo font = [] {
        stbtt_fontinfo read{};
        if (file.empty() ||
            stbtt_InitFont(&read, reinterpret_cast<const uint8_t*>(file.data()), 0) == 0)
            fail("{}: is not a font", path.string());
        return read;
    }();
    return &font;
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

struct TextLine {
    struct Glyph {
        int index;
        double x;
    };
    std::vector<Glyph> glyphs;
    double width = 0;
    float scale;

    TextLine(std::string_view text, double em)
        : scale{stbtt_ScaleForMappingEmToPixels(interFont(), static_cast<float>(em))} {
        int previous = 0;
        for (const char32_t point : codePoints(text)) {
            const bool digit = point >= U'0' && point <= U'9';
            const int index =
                stbtt_FindGlyphIndex(interFont(), static_cast<int>(std::max(point, U' ')));
            if (previous != 0 && !digit)
                width += scale * stbtt_GetGlyphKernAdvance(interFont(), previous, index);
            const double own = advanceOf(index);
            const double room =
                digit ? .97 * advanceOf(stbtt_FindGlyphIndex(interFont(), '0')) : own;
            glyphs.push_back({index, width + (room - own) / 2});
            width += room;
            previous = digit ? 0 : index;
        }
    }

    [[nodiscard]] double advanceOf(int index) const {
        int advance = 0;
        stbtt_GetGlyphHMetrics(interFont(), index, &advance, nullptr);
        return scale * advance;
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
        const auto shift = static_cast<float>(glm::fract(x));
        glm::ivec2 low, high;
        stbtt_GetGlyphBitmapBoxSubpixel(interFont(), index, line.scale, line.scale, shift, 0,
                                        &low.x, &low.y, &high.x, &high.y);
        ImageOf<uint8_t> glyph{high - low};
        stbtt_MakeGlyphBitmapSubpixel(interFont(), glyph.pixels.data(), glyph.size.x, glyph.size.y,
                                      glyph.size.x, line.scale, line.scale, shift, 0, index);
        const glm::ivec2 corner = origin + low + glm::ivec2{std::floor(x), 0};
        const glm::ivec2 first = max(corner, 0),
                         end = min(corner + glyph.size, result.coverage.size);
        for (int row = first.y; row < end.y; ++row) {
            for (int column = first.x; column < end.x; ++column) {
                uint8_t& covered = result.coverage.at(column, row);
                covered = std::max(covered, glyph.at(column - corner.x, row - corner.y));
            }
        }
    }
    return result;
}

}  // namespace lucivox
