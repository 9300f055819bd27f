#pragma once

#include <string_view>

#include <lucivox/render/image.hpp>

namespace lucivox {

/// One line of text, as how much of each pixel it covers.
struct Lettering {
    ImageOf<uint8_t> coverage;
    glm::ivec2 origin{0};  ///< where in it the baseline starts
};

/// The height of a capital letter, in ems.
inline constexpr double capitalHeight = .727;

/// UTF-8 text in Inter, with an em of `em` pixels. All digits have one width, so that a number
/// that changes during a film stays still.
[[nodiscard]] Lettering typeset(std::string_view text, double em);
[[nodiscard]] double textWidth(std::string_view text, double em);

}  // namespace lucivox
