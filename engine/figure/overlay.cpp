#include <lucivox/figure/overlay.hpp>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <memory>

#include <lucivox/figure/typeface.hpp>

namespace lucivox {
namespace {

constexpr float haloOpacity = .65f;

float coverageAt(const ImageOf<uint8_t>& coverage, glm::ivec2 at) {
    const bool inside = at.x >= 0 && at.y >= 0 && at.x < coverage.size.x && at.y < coverage.size.y;
    return inside ? coverage.at(at.x, at.y) / 255.f : 0;
}

/// The most that any of a ring of pixels around `at` is covered.
float coverageAround(const ImageOf<uint8_t>& coverage, glm::ivec2 at, int radius) {
    float most = 0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const int reach = x != 0 && y != 0 ? (radius * 7 + 5) / 10 : radius;
            most = std::max(most, coverageAt(coverage, at + glm::ivec2{x, y} * reach));
        }
    }
    return most;
}

}  // namespace

int Overlay::haloWidth() const { return std::max(1, static_cast<int>(std::lround(pen_.em / 16))); }

void Overlay::text(std::string_view words, glm::dvec2 place, const TextStyle& style) {
    const double natural = textWidth(words, pen_.em * style.size);
    if (natural <= 0 || style.widest < 1) return;
    const double width = std::min(natural, style.widest),
                 em = pen_.em * style.size * width / natural;
    const auto lettering = std::make_shared<const Lettering>(typeset(words, em));
    const glm::dvec2 start =
        place + glm::dvec2{-width * static_cast<int>(style.align) / 2, em * capitalHeight / 2};
    const glm::ivec2 corner = glm::ivec2{round(start)} - lettering->origin;
    const glm::ivec2 end = corner + lettering->coverage.size;
    if (!style.engraved)
        marks_.push_back(
            {corner, end, [=, color = pen_.halo, radius = haloWidth()](glm::ivec2 at) {
                 return glm::vec4{
                     color, haloOpacity * coverageAround(lettering->coverage, at - corner, radius)};
             }});
    marks_.push_back(
        {corner, end, [=, color = style.engraved ? glm::vec3{.05f} : pen_.ink](glm::ivec2 at) {
             return glm::vec4{color, coverageAt(lettering->coverage, at - corner)};
         }});
}

void Overlay::halo(glm::ivec2 corner, glm::ivec2 size) {
    marks_.push_back({corner - haloWidth(), corner + size + haloWidth(),
                      [color = pen_.halo](glm::ivec2) { return glm::vec4{color, haloOpacity}; }});
}

void Overlay::box(glm::ivec2 corner, glm::ivec2 size, std::vector<glm::vec3> colors) {
    marks_.push_back({corner, corner + size, [=, columns = std::move(colors)](glm::ivec2 at) {
                          return glm::vec4{columns[(at.x - corner.x) * columns.size() / size.x], 1};
                      }});
}

void Overlay::stroke(glm::dvec2 from, glm::dvec2 to, double radius, const glm::vec3& color) {
    const glm::dvec2 line = to - from;
    marks_.push_back({glm::ivec2{min(from, to) - radius} - 1,
                      glm::ivec2{max(from, to) + radius} + 2, [=](glm::ivec2 at) {
                          const glm::dvec2 point = glm::dvec2{at} + .5 - from;
                          const double along =
                              std::clamp(dot(point, line) / (dot(line, line) + 1e-12), 0.0, 1.0);
                          return glm::vec4{
                              color,
                              std::clamp(radius + .5 - distance(point, line * along), 0.0, 1.0)};
                      }});
}

template <class Pixel>
void Overlay::paintMarks(ImageOf<Pixel>& band, int top) const {
    constexpr float full = std::numeric_limits<typename Pixel::value_type>::max();
    for (const Mark& mark : marks_) {
        const glm::ivec2 first = max(mark.first, glm::ivec2{0, top});
        const glm::ivec2 end = min(mark.end, band.size + glm::ivec2{0, top});
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const glm::vec4 over = mark.colorAt({x, y});
                if (over.w <= 0) continue;
                Pixel& pixel = band.at(x, y - top);
                const glm::vec4 under = glm::vec4{pixel} / full;
                const float alpha = over.w + under.w * (1 - over.w);
                const glm::vec3 color = mix(glm::vec3{under}, glm::vec3{over}, over.w / alpha);
                pixel = Pixel{glm::vec4{color, alpha} * full + .5f};
            }
        }
    }
}

void Overlay::paint(Image& band, int top) const { paintMarks(band, top); }
void Overlay::paint(DeepImage& band, int top) const { paintMarks(band, top); }

}  // namespace lucivox
