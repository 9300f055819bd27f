#include <lucivox/figure/color_bars.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include <lucivox/figure/round_numbers.hpp>
#include <lucivox/figure/typeface.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/log_scale.hpp>

namespace lucivox {
namespace {

constexpr double smallText = .8;

/// A file's name has no place in a figure, so only a name that was given to the data counts.
std::string barTitle(const Layer& layer) {
    const VolumeInfo& info = layer.volume->info();
    std::string name = layer.name;
    if (name.empty() && !info.channelInfo.empty())
        name = info.channelInfo[layer.volume->channel()].name;
    const std::string unit = valueUnitOf(layer);
    return name.empty() || unit.empty() ? name + unit : fmt::format("{} ({})", name, unit);
}

/// The strip at the right of the image, filled from the top.
class KeyColumn {
public:
    KeyColumn(Overlay& overlay, glm::ivec2 size, bool aboveMiddle)
        : overlay_{overlay},
          em_{overlay.pen().em},
          width_{static_cast<int>(std::clamp(.4 * size.x, 1.0, 11 * em_))},
          left_{static_cast<int>(size.x - 1.2 * em_) - width_},
          y_{1.2 * em_},
          bottom_{aboveMiddle ? size.y / 2.0 - .6 * em_ : size.y - 4 * em_} {}

    void addBar(const std::string& title, const TransferFunction& transfer, bool log) {
        if (!title.empty()) {
            overlay_.text(title, {left_, y_ + .4 * em_}, {.size = .9, .widest = 1.0 * width_});
            y_ += 1.2 * em_;
        }
        const glm::dvec2 range = transfer.range();
        std::vector<glm::vec3> colors(width_);
        for (int x = 0; x < width_; ++x)
            colors[x] = transfer.colorAt(valueAlong(range, (x + .5) / width_, log));
        // The frame shows where a ramp ends in the background's own colour.
        const glm::ivec2 corner{left_, y_}, size{width_, .7 * em_};
        const int line = std::max(1, static_cast<int>(em_ / 16));
        const glm::vec3 frame = mix(overlay_.pen().ink, overlay_.pen().halo, .35f);
        overlay_.halo(corner - line, size + 2 * line);
        overlay_.box(corner - line, size + 2 * line, {frame});
        overlay_.box(corner, size, std::move(colors));
        addTicks(range, log, corner.y + size.y, line, frame);
        y_ += 2.5 * em_;
    }

    void addLegend(std::vector<Label> labels) {
        std::erase_if(labels, [](const Label& label) { return !label.visible; });
        const double pitch = 1.15 * em_;
        const auto room = static_cast<size_t>(std::clamp((bottom_ - y_) / pitch, 1.0, 20.0));
        const size_t listed = labels.size() <= room ? labels.size() : room - 1;
        const int side = static_cast<int>(.75 * em_), right = left_ + width_;
        const Overlay::TextStyle style{Overlay::Align::Right, smallText, 1.4 * width_};
        for (size_t i = 0; i < listed; ++i, y_ += pitch) {
            const Label& label = labels[i];
            overlay_.halo({right - side, y_}, glm::ivec2{side});
            overlay_.box({right - side, y_}, glm::ivec2{side}, {glm::vec3{*label.color}});
            overlay_.text(label.name.empty() ? std::to_string(label.id) : label.name,
                          {right - 1.2 * em_, y_ + side / 2.0}, style);
        }
        if (listed == labels.size()) return;
        overlay_.text(fmt::format("and {} more", labels.size() - listed), {right, y_ + side / 2.0},
                      style);
        y_ += pitch;
    }

private:
    void addTicks(glm::dvec2 range, bool log, int top, int line, const glm::vec3& color) {
        double taken = -1e9;
        for (const double value : ticksWithin(range, log)) {
            const std::string number = figureNumber(value);
            const double x = left_ + width_ * shareAlong(range, value, log);
            const double half = textWidth(number, smallText * em_) / 2;
            const double middle = std::min(x, left_ + width_ + em_ - half);
            overlay_.stroke({x, top + line}, {x, top + .25 * em_}, .6 * line, color);
            if (middle - half < taken) continue;
            overlay_.text(number, {middle, top + .85 * em_}, {Overlay::Align::Centre, smallText});
            taken = middle + half + .5 * em_;
        }
    }

    Overlay& overlay_;
    double em_;
    int width_, left_;
    double y_, bottom_;
};

}  // namespace

void drawColorBars(Overlay& overlay, const Scene& scene, Look look) {
    KeyColumn column{overlay, scene.size, scene.annotations.letters};
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const Layer& layer = scene.layers[i];
        if (layer.visible && kindOf(layer) == LayerKind::Intensity && !layer.volume->colors())
            column.addBar(barTitle(layer), transferOf(scene, i, look), layer.log);
    }
    for (const Layer& layer : scene.layers)
        if (layer.visible && kindOf(layer) == LayerKind::Labels) column.addLegend(labelsOf(layer));
}

}  // namespace lucivox
