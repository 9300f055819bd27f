#include <lucivox/scene/automatic_transfer.hpp>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>

#include <lucivox/scene/presets.hpp>

namespace lucivox {
namespace {

double shareBetween(const Statistics& statistics, double low, double high) {
    const auto& sample = statistics.sample;
    const auto count =
        std::ranges::upper_bound(sample, high) - std::ranges::lower_bound(sample, low);
    return static_cast<double>(count) / std::max<double>(sample.size(), 1);
}

/// The histogram of a volume's typical range, with positions from 0 to 1.
class Shape {
public:
    explicit Shape(const Volume& volume) : range_{typicalRange(volume)} {
        // Smoothed, as the bins of whole numbers may be full and empty by turns.
        const auto bins = volume.statistics().histogram(range_.x, range_.y, binCount);
        for (int i = 0; i < binCount; ++i)
            for (int j = std::max(i - 1, 0); j < std::min(i + 2, binCount); ++j)
                shares_[i] += bins[j] / 3;
    }

    [[nodiscard]] double valueAt(double position) const {
        return glm::mix(range_.x, range_.y, position);
    }

    [[nodiscard]] double commonest() const { return positionOf(std::ranges::max_element(shares_)); }

    /// The bottom of the dip between the background and a second peak of some size, if there is
    /// one.
    [[nodiscard]] std::optional<double> valley() const {
        auto best = shares_.end();
        double deepest = 1.3;
        for (auto bin = shares_.begin() + 2; bin < shares_.end() - binCount / 4; ++bin) {
            const double before = *std::max_element(shares_.begin(), bin);
            const double after = *std::max_element(bin, shares_.end());
            const double depth = std::min(before, after) / (*bin + after / 20);
            if (depth > deepest && std::accumulate(bin, shares_.end(), 0.0) > .01 &&
                !saturates(bin)) {
                deepest = depth;
                best = bin;
            }
        }
        return best == shares_.end() ? std::nullopt : std::optional{positionOf(best)};
    }

private:
    static constexpr int binCount = 48;

    /// Whether all that rises after a bin is the pile at the top of a field that mostly lies lower.
    [[nodiscard]] bool saturates(auto bin) const {
        const auto top = shares_.end() - binCount / 6;
        return std::max_element(bin, shares_.end()) >= top &&
               std::accumulate(shares_.begin() + 2, top, 0.0) >
                   std::accumulate(top, shares_.end(), 0.0);
    }

    [[nodiscard]] double positionOf(auto bin) const {
        return (static_cast<double>(bin - shares_.begin()) + .5) / binCount;
    }

    glm::dvec2 range_;
    std::array<double, binCount> shares_{};
};

/// Otsu's threshold (1979): the split of the typical range that best tells two classes apart.
double otsuThreshold(const Volume& volume) {
    const glm::dvec2 range = typicalRange(volume);
    constexpr int bins = 256;
    const auto shares = volume.statistics().histogram(range.x, range.y, bins);
    double total = 0, mean = 0;
    for (int i = 0; i < bins; ++i) {
        total += shares[i];
        mean += shares[i] * i;
    }
    double weight = 0, sum = 0, best = 0;
    int first = bins / 2, last = first;
    for (int i = 0; i + 1 < bins; ++i) {
        weight += shares[i];
        sum += shares[i] * i;
        const double apart =
            std::pow(mean * weight - sum * total, 2) / (weight * (total - weight) + 1e-12);
        if (apart > best) first = i;
        if (apart >= best && apart > 0) last = i;
        best = std::max(best, apart);
    }
    return glm::mix(range.x, range.y, (first + last + 2.0) / (2 * bins));
}

/// Sets the unit so that a ray through the visible matter meets about `depth` of extinction.
TransferFunction withOpticalDepth(TransferFunction transfer, const Volume& volume, double depth) {
    const auto& sample = volume.statistics().sample;
    double extinction = 0, visible = 0;
    constexpr size_t stride = 16;
    for (size_t i = sample.size() % stride; i < sample.size(); i += stride) {
        const double opacity = transfer.opacityAt(sample[i]);
        extinction -= std::log1p(-std::min(opacity, .999));
        visible += opacity > 0;
    }
    const double length = typicalLength(volume.info());
    transfer.unit = length / 100;
    // Matter that fills a share s of the volume is met over about sqrt(s) of its length.
    if (extinction > 0)
        transfer.unit =
            length * std::sqrt(visible * stride / sample.size()) * (extinction / visible) / depth;
    return transfer;
}

TransferFunction solid(const Volume& volume, const char* name, double threshold) {
    const glm::dvec2 range = typicalRange(volume);
    // The presets put the surface at 0.2 of their range.
    const double span = std::min(range.y - threshold, 6 * (threshold - range.x));
    TransferFunction transfer =
        preset(name).transfer.remapped({.2, 1}, {threshold, threshold + span});
    transfer.unit *= typicalLength(volume.info());
    return transfer;
}

}  // namespace

bool isCt(const Volume& volume) {
    if (volume.info().content != Content::Unknown) return volume.info().valueUnit == "HU";
    const Statistics& statistics = volume.statistics();
    const auto share = [&](double low, double high) { return shareBetween(statistics, low, high); };
    // Air and water stand out from what lies between them, and little lies below air but padding.
    return share(-1060, -900) > std::max(.01, share(-660, -500)) && share(-1900, -1200) < .01 &&
           share(-150, 170) > std::max(.01, share(-620, -300));
}

TransferFunction automaticTransfer(const Volume& volume) {
    const Statistics& statistics = volume.statistics();
    if (isCt(volume)) {
        const bool hasBone = shareBetween(statistics, 300, 1e9) > .002;
        return preset(hasBone ? "ct-bone" : "ct-skin").transfer;
    }
    const glm::dvec2 range = typicalRange(volume);
    const Content content = volume.info().content;
    if (content == Content::DensityMap && statistics.quantile(.96) > statistics.quantile(.5))
        return solid(volume, "cryo-em", std::max(otsuThreshold(volume), statistics.quantile(.93)));

    const Shape shape{volume};
    const double background = shape.valueAt(shape.commonest());
    if (range.x < 0 && std::abs(background) < -.1 * range.x && -range.x > range.y / 4 &&
        range.y > -range.x / 4) {
        const double reach = std::max(-range.x, range.y);
        return withOpticalDepth(preset("signed").transfer.remapped({0, 1}, {-reach, reach}), volume,
                                4);
    }
    if (const auto valley = shape.valley();
        content != Content::Microscopy && (valley || content == Content::Mr))
        return solid(
            volume, volume.info().space == WorldSpace::Ras ? "mri" : "solid",
            std::min(otsuThreshold(volume), valley ? shape.valueAt(*valley + .1) : range.y));

    // Start above the background's own noise, whose spread shows on its low side.
    const double median = statistics.quantile(.5);
    const double floor =
        shape.commonest() < .4 ? std::min(2 * median - range.x, otsuThreshold(volume)) : range.x;
    const char* name = content == Content::Microscopy ? "fluorescence" : "field";
    return withOpticalDepth(preset(name).transfer.remapped({0, 1}, {floor, range.y}), volume, 5);
}

glm::dvec2 automaticWindow(const Volume& volume) {
    return isCt(volume) ? glm::dvec2{-200, 400} : typicalRange(volume);
}

}  // namespace lucivox
