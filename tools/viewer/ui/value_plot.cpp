#include "ui/value_plot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <lucivox/core/error.hpp>
#include <lucivox/figure/round_numbers.hpp>
#include <lucivox/scene/log_scale.hpp>
#include <lucivox/scene/presets.hpp>

#include "model/numbers.hpp"
#include "ui/side_panel.hpp"

namespace lucivox::viewer {

void ValuePlot::place(Point corner, Point size, const Layer& layer, glm::dvec2 wanted) {
    corner_ = corner;
    size_ = max(size, 1.f);
    // Time steps share a plot, so that it holds still while they play.
    const std::string source =
        fmt::format("{}\n{}\n{}", layer.file, layer.open.dataset, layer.volume->channel());
    if (source != std::exchange(source_, source) || layer.log != log_) reveal(layer, wanted);
}

void ValuePlot::reveal(const Layer& layer, glm::dvec2 wanted) {
    const Volume& volume = *layer.volume;
    log_ = layer.log && volume.statistics().max > 0;
    const auto places = [&](glm::dvec2 values) {
        return glm::dvec2{toAxis(values.x), toAxis(values.y)};
    };
    const glm::dvec2 typical = places(log_ ? positiveRange(volume) : typicalRange(volume));
    limits_ = places(valueLimits(layer));
    if (log_) limits_.x = std::max(limits_.x, typical.x - 1);
    // A few far outliers must not squeeze the rest into a sliver.
    const double reach = typical.y - typical.x;
    glm::dvec2 ends{std::max(limits_.x, typical.x - reach), std::min(limits_.y, typical.y + reach)};
    for (const double value : {wanted.x, wanted.y})
        if (!log_ || value > 0)
            ends = {std::min(ends.x, toAxis(value)), std::max(ends.y, toAxis(value))};
    shown_ = ends + glm::dvec2{-.02, .02} * (ends.y - ends.x);
}

double ValuePlot::toAxis(double value) const {
    return log_ ? std::log(std::max(value, 1e-300)) : value;
}

double ValuePlot::fromAxis(double place) const { return log_ ? std::exp(place) : place; }

void ValuePlot::zoom(float x, double factor) {
    const double anchor = toAxis(valueAt(x)), width = shown_.y - shown_.x;
    const double least = 1e-6 * std::max(std::abs(anchor), limits_.y - limits_.x);
    const double most = std::max(width, 4 * (limits_.y - limits_.x));
    if (factor != 1)
        shown_ =
            anchor + (shown_ - anchor) * (std::min(std::max(width / factor, least), most) / width);
}

void ValuePlot::pan(float pixels) { shown_ -= pixels * axisPerPixel(); }

float ValuePlot::xOf(double value) const {
    return corner_.x +
           static_cast<float>(std::clamp((toAxis(value) - shown_.x) / axisPerPixel(), -1e6, 1e6));
}

double ValuePlot::valueAt(float x) const {
    return fromAxis(shown_.x + (x - corner_.x) * axisPerPixel());
}

double ValuePlot::shifted(double value, float pixels) const {
    return log_ ? value * std::exp(pixels * axisPerPixel()) : value + pixels * axisPerPixel();
}

void ValuePlot::countValues(const Volume& volume, int bins) {
    if (serial_ == volume.serial() && counted_ == shown_ && countedBins_ == bins) return;
    serial_ = volume.serial();
    counted_ = shown_;
    countedBins_ = bins;

    // For whole numbers, bins end half-way between two, and their counts are taken per number.
    // Otherwise the plot would show a comb.
    const VolumeInfo& info = volume.info();
    const bool whole =
        info.type != VoxelType::F32 && info.type != VoxelType::F64 && info.slope != 0;
    const auto edge = [&](int bin) {
        const double value = fromAxis(std::lerp(shown_.x, shown_.y, 1.0 * bin / bins));
        return whole ? (std::floor((value - info.intercept) / info.slope) + .5) * info.slope +
                           info.intercept
                     : value;
    };
    const std::vector<double>& sample = volume.statistics().sample;
    heights_.assign(1, {edge(0), 0});
    float tallest = 1;
    for (int bin = 1; bin <= bins; ++bin) {
        const double start = heights_.back().first, end = edge(bin);
        if (end <= start) continue;
        const auto count =
            std::ranges::lower_bound(sample, end) - std::ranges::lower_bound(sample, start);
        const double widths =
            whole ? (toAxis(end) - toAxis(start)) * bins / (shown_.y - shown_.x) : 1;
        tallest = std::max(tallest, heights_
                                        .emplace_back(end, std::log1p(static_cast<double>(count) /
                                                                      std::max(widths, 1e-9)))
                                        .second);
    }
    for (auto& bin : heights_) bin.second /= tallest;
}

void ValuePlot::paintHistogram(const Volume& volume) {
    countValues(volume, std::max(static_cast<int>(size_.x / dp(3)), 1));
    const Point end = corner_ + size_;
    painter().AddRectFilled(corner_, end, colors::canvas, dp(4));
    painter().PushClipRect(corner_, end, true);
    for (size_t i = 1; i < heights_.size(); ++i)
        painter().AddRectFilled({std::round(xOf(heights_[i - 1].first)),
                                 end.y - heights_[i].second * (size_.y - dp(6))},
                                {std::round(xOf(heights_[i].first)), end.y}, rgb(0x343842));
    painter().PopClipRect();
}

void ValuePlot::paintAxis(float y, std::string_view unit) const {
    std::vector<double> ticks;
    if (log_) {
        ticks = ticksWithin({fromAxis(shown_.x), fromAxis(shown_.y)}, true);
    } else {
        const double step = roundBelow(axisPerPixel() * dp(170)),
                     first = std::ceil(shown_.x / step);
        for (int i = 0; i < 100 && (first + i) * step < shown_.y; ++i)
            ticks.push_back((first + i) * step);
    }
    const float right = corner_.x + size_.x, unitWidth = textSize(unit, Typeface::Small).x;
    paintText({right, y}, {1, 0}, unit, colors::dim, Typeface::Small);
    for (const double value : ticks) {
        const std::string text = fmt::format("{:.7g}", value + 0.0);
        const float x = std::round(xOf(value)), half = textSize(text, Typeface::Small).x / 2;
        painter().AddRectFilled({x, corner_.y}, {x + 1, corner_.y + size_.y}, rgb(0xFFFFFF, 10));
        if (x - half > corner_.x - dp(10) && x + half < right - unitWidth - dp(8))
            paintText({x, y}, {.5, 0}, text, colors::dim, Typeface::Small);
    }
}

}  // namespace lucivox::viewer
