#include <lucivox/scene/import_slicer.hpp>

#include <algorithm>
#include <cmath>

#include <lucivox/io/text.hpp>
#include <lucivox/scene/import_curves.hpp>

namespace lucivox {
namespace {

/// Ours is one ramp from nothing to full. It takes the place of the curve's rise to its peak.
void fitGradientOpacity(const std::vector<OpacityPoint>& curve, Preset& preset) {
    if (curve.empty()) return;
    const auto peak = std::ranges::max_element(curve, {}, &OpacityPoint::opacity);
    for (OpacityPoint& point : preset.transfer.opacity) point.opacity *= peak->opacity;
    glm::dvec2 ramp{0, peak->value};
    for (auto point = curve.begin(); point < peak && point->opacity == 0; ++point)
        ramp.x = std::max(point->value, 0.0);
    const bool rises = peak != curve.begin() && ramp.y > 0;
    if (rises) preset.gradientOpacity = ramp;
    const TransferFunction fitted{
        .opacity = {{ramp.x, rises ? 0 : peak->opacity}, {ramp.y, peak->opacity}}};
    const auto strays = [&](const OpacityPoint& point) {
        return std::abs(fitted.opacityAt(point.value) - point.opacity) > .02;
    };
    if (std::ranges::any_of(curve, strays))
        preset.notes.emplace_back("Its gradient opacity is simplified to one rising ramp.");
}

/// Blanks alone set numbers apart, so that a decimal comma is an error and not two numbers.
std::vector<double> numbersOnLine(size_t number, std::string_view line) {
    std::vector<double> numbers;
    for (const auto word : split(line)) {
        numbers.push_back(parseNumber(fmt::format("line {}", number), word));
        if (!std::isfinite(numbers.back())) fail("line {}: holds {}", number, excerpt(word));
    }
    return numbers;
}

Preset parseColorRamp(std::string_view text) {
    std::vector<Shaped<ColorPoint>> points;
    for (size_t number = 1; !text.empty(); ++number) {
        const auto line = trim(takeLine(text));
        if (line.empty() || line.starts_with('#')) continue;
        const auto row = numbersOnLine(number, line);
        if (row.size() != 4) fail("line {}: expected a value and three parts of a colour", number);
        points.push_back({{row[0], {row[1], row[2], row[3]}}});
    }
    return {.transfer = {straightened(std::move(points), ColorSpace::Rgb)}};
}

/// The nine lines of a .vp file. An empty one keeps its default.
class VpLines {
public:
    explicit VpLines(std::string_view text) {
        text = text.substr(0, text.find_last_not_of(blanks) + 1);
        while (!text.empty() && lines_.size() < 10) lines_.push_back(takeLine(text));
        if (lines_.size() < 7 || lines_.size() > 9)
            fail("is not a preset: it is neither JSON nor the nine lines of a Slicer .vp file");
        lines_.resize(9);
    }

    [[nodiscard]] double single(size_t number, double otherwise) const {
        const auto row = numbersOnLine(number, lines_[number - 1]);
        if (row.size() > 1) fail("line {}: expected one number, found {}", number, row.size());
        return row.empty() ? otherwise : row[0];
    }

    /// The numbers after the line's count.
    [[nodiscard]] std::vector<double> counted(size_t number, size_t perPoint) const {
        auto row = numbersOnLine(number, lines_[number - 1]);
        if (row.empty()) return row;
        const size_t found = row.size() - 1;
        if (row[0] != static_cast<double>(found) || found % perPoint != 0)
            fail("line {}: announces {} numbers and has {}; each point takes {}", number, row[0],
                 found, perPoint);
        return {row.begin() + 1, row.end()};
    }

    [[nodiscard]] std::vector<OpacityPoint> opacities(size_t number) const {
        const auto row = counted(number, 2);
        std::vector<Shaped<OpacityPoint>> points;
        for (size_t i = 0; i < row.size(); i += 2) points.push_back({{row[i], row[i + 1]}});
        return withContext(fmt::format("line {}", number), [&] { return straightened(points); });
    }

private:
    std::vector<std::string_view> lines_;
};

}  // namespace

Preset VolumeProperty::asPreset() const {
    Preset preset{.transfer = transfer, .params = {{"shading", shade}}};
    if (shade) {
        preset.params["ambient"] = std::clamp(ambient, 0.0, 2.0);
        preset.params["diffuse"] = std::clamp(diffuse, 0.0, 2.0);
        preset.params["specular"] = std::clamp(specular, 0.0, 2.0);
        preset.params["shininess"] = std::clamp(specularPower, 1.0, 200.0);
    }
    fitGradientOpacity(gradientOpacity, preset);
    return preset;
}

Preset parseSlicerPreset(std::string_view text) {
    if (lowerCase(trim(text).substr(0, 30)).starts_with("# color procedural file"))
        return parseColorRamp(text);
    const VpLines lines{text};
    VolumeProperty property;
    // Line 1 names the interpolation, which here is the plugin's choice.
    (void)lines.single(1, 1);
    property.shade = lines.single(2, 0) != 0;
    property.diffuse = lines.single(3, property.diffuse);
    property.ambient = lines.single(4, property.ambient);
    property.specular = lines.single(5, property.specular);
    property.specularPower = lines.single(6, property.specularPower);
    property.transfer.opacity = lines.opacities(7);
    property.gradientOpacity = lines.opacities(8);
    const auto row = lines.counted(9, 4);
    std::vector<Shaped<ColorPoint>> colors;
    for (size_t i = 0; i < row.size(); i += 4)
        colors.push_back({{row[i], {row[i + 1], row[i + 2], row[i + 3]}}});
    property.transfer.color =
        withContext("line 9", [&] { return straightened(colors, ColorSpace::Rgb); });
    return property.asPreset();
}

}  // namespace lucivox
