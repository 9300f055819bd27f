#include <lucivox/render/image_error.hpp>

#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>

namespace lucivox {

ImageError compareImages(const Image& a, const Image& b) {
    if (a.size != b.size) fail("cannot compare images of different sizes");
    const auto overBlack = [](glm::u8vec4 pixel, int channel) {
        return (pixel[channel] * pixel.w + 127) / 255;
    };
    ImageError error;
    double squares = 0, count = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) {
        bool lit = false;
        for (int channel = 0; channel < 3; ++channel) {
            const int first = overBlack(a.pixels[i], channel),
                      second = overBlack(b.pixels[i], channel);
            lit = lit || first + second > 0;
            squares += (first - second) * (first - second);
            error.largest = std::max(error.largest, std::abs(first - second));
        }
        count += lit ? 3 : 0;
    }
    if (squares > 0)
        error.decibels = std::min(10 * std::log10(255 * 255 * count / squares), error.decibels);
    return error;
}

}  // namespace lucivox
