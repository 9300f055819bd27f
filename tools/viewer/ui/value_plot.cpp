#include "ui/value_plot.hpp"

#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>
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
    if (source != std::exchange(source_, source)) reveal(layer, wanted);
}

void ValuePlot::reveal(const Layer& layer, glm::dvec2 wanted) {
    limits_ = valueLimits(layer);
    // A few far outliers must not squeeze the rest into a sliver.
    const glm::dvec2 typical = typicalRange(*layer.volume);
    const double reach = typical.y - typical.x;
    const double low = std::min({std::max(limits_.x, typical.x - reach), wanted.x, wanted.y});
    const double high = std::max({std::min(limits_.y, typical.y + reach), wanted.x, wanted.y});
    shown_ = glm::dvec2{low, high} + glm::dvec2{-.02, .02} * (high - low);
}

void ValuePlot::zoom(float x, double factor) {
    const double anchor = valueAt(x), width = shown_.y - shown_.x;
    const double least = 1e-9 * std::max(std::abs(anchor), limits_.y - limits_.x);
    const double most = std::max(width, 4 * (limits_.y - limits_.x));
    shown_ = anchor + (shown_ - anchor) * (std::min(std::max(width / factor, least), most) / width);
}

void ValuePlot::pan(float pixels) { shown_ -= pixels * valuesPerPixel(); }

float ValuePlot::xOf(double value) const {
    return corner_.x +
           static_cast<float>(std::clamp((value - shown_.x) / valuesPerPixel(), -1e6, 1e6));
}

double ValuePlot::valueAt(float x) const { return shown_.x + (x - corner_.x) * valuesPerPixel(); }

void ValuePlot::countValues(const Volume& volume, int bins) {
    if (serial_ == volume.serial() && counted_ == shown_ && countedBins_ == bins) return;
    serial_ = volume.serial();
    counted_ = shown_;
    countedBins_ = bins;

    // Bins of whole numbers hold the same count of them each, or the plot would show a comb.
    const VolumeInfo& info = volume.info();
    double width = (shown_.y - shown_.x) / bins, start = shown_.x;
    if (info.type != VoxelType::F32 && info.type != VoxelType::F64 && info.slope != 0) {
        const double count = std::abs(info.slope);
        width = std::ceil(width / count) * count;
        start = info.intercept - count / 2 + std::floor((start - info.intercept) / width) * width;
        bins = static_cast<int>(std::ceil((shown_.y - start) / width));
    }
    const Statistics& statistics = volume.statistics();
    const std::vector<double> shares = statistics.histogram(start, start + width * bins, bins);
    const auto heightOf = [&](double share) {
        return std::log1p(share * static_cast<double>(statistics.sample.size()));
    };
    const double tallest = std::max(heightOf(std::ranges::max(shares)), 1.0);
    heights_.assign(1, {start, 0});
    for (int i = 0; i < bins; ++i)
        heights_.emplace_back(start + width * (i + 1), heightOf(shares[i]) / tallest);
}

void ValuePlot::paintHistogram(const Volume& volume) {
    countValues(volume, std::max(static_cast<int>(size_.x / dp(3)), 1));
    const Point end = corner_ + size_;
    painter().AddRectFilled(corner_, end, colors::canvas, dp(4));
    painter().PushClipRect(corner_, end, true);
    for (size_t i = 1; i < heights_.size(); ++i)
        painter().AddRectFilled({std::round(xOf(heights_[i - 1].first)),
                                 end.y - heights_[i].second * (size_.y - dp(6))},
                                {std::round(xOf(heights_[i].first)), end.y}, rgb(0x2F323A));
    painter().PopClipRect();
}

void ValuePlot::paintAxis(float y, std::string_view unit) const {
    const double step = roundNumberBelow(valuesPerPixel() * dp(170)),
                 first = std::ceil(shown_.x / step);
    const float right = corner_.x + size_.x, unitWidth = textSize(unit, Typeface::Small).x;
    paintText({right, y}, {1, 0}, unit, colors::dim, Typeface::Small);
    for (int i = 0; i < 100 && (first + i) * step < shown_.y; ++i) {
        const double value = (first + i) * step;
        const std::string text = fmt::format("{:.7g}", value + 0.0);
        const float x = std::round(xOf(value)), half = textSize(text, Typeface::Small).x / 2;
        painter().AddRectFilled({x, corner_.y}, {x + 1, corner_.y + size_.y}, rgb(0xFFFFFF, 10));
        if (x - half > corner_.x - dp(10) && x + half < right - unitWidth - dp(8))
            paintText({x, y}, {.5, 0}, text, colors::dim, Typeface::Small);
    }
}

}  // namespace lucivox::viewer
