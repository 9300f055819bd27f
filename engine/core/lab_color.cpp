#include <lucivox/core/lab_color.hpp>

#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <glm/matrix.hpp>

namespace lucivox {
namespace {

constexpr glm::dvec3 d65White{.9505, 1, 1.089};
constexpr glm::dmat3 linearRgbToXyz{.4124, .2126, .0193, .3576, .7152, .1192, .1805, .0722, .9505};

}  // namespace

glm::dvec3 rgbToLab(const glm::dvec3& rgb) {
    glm::dvec3 f = linearRgbToXyz * glm::convertSRGBToLinear(rgb) / d65White;
    for (int i = 0; i < 3; ++i) f[i] = f[i] > .008856 ? std::cbrt(f[i]) : 7.787 * f[i] + 16. / 116;
    return {116 * f.y - 16, 500 * (f.x - f.y), 200 * (f.y - f.z)};
}

glm::dvec3 labToRgb(const glm::dvec3& lab) {
    glm::dvec3 f = (lab.x + 16) / 116 + glm::dvec3{lab.y / 500, 0, -lab.z / 200};
    for (int i = 0; i < 3; ++i)
        f[i] = f[i] > .206893 ? std::pow(f[i], 3) : (f[i] - 16. / 116) / 7.787;
    return glm::convertLinearToSRGB(inverse(linearRgbToXyz) * (f * d65White));
}

}  // namespace lucivox
