#include <lucivox/scene/presets.hpp>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/scene/log_scale.hpp>
#include <lucivox/scene/scene_fields.hpp>

namespace lucivox {

void fields(auto& field, Preset& preset) {
    field("description", preset.description);
    field("relative", preset.relative);
    fields(field, preset.transfer);
    field("unit_in_cells", preset.unitInCells);
    field("log", preset.log);
    field("gradient_opacity", preset.gradientOpacity);
    field("params", preset.params);
}

namespace {

std::vector<std::string> assetNames(const char* kind) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator{assetFolder() / kind})
        if (entry.path().extension() == ".json") names.push_back(entry.path().stem());
    std::ranges::sort(names);
    return names;
}

Preset readAsset(const char* kind, const std::string& name) {
    const auto names = assetNames(kind);
    const auto path = assetFolder() / kind / (names[choose(name, names)] + ".json");
    Preset preset = withContext(path.string(), [&] { return parsePreset(readFile(path)); });
    preset.name = path.stem();
    return preset;
}

}  // namespace

std::vector<std::string> colormapNames() { return assetNames("colormaps"); }

std::string colormapDescription(const std::string& name) {
    return readAsset("colormaps", name).description;
}

std::vector<ColorPoint> colormap(const std::string& name) {
    return withContext("colormap", [&]() -> std::vector<ColorPoint> {
        if (name.starts_with('#')) return {{0, glm::dvec3{0}}, {1, parseColor(name)}};
        return readAsset("colormaps", name).transfer.color;
    });
}

glm::dvec4 parseColor(const std::string& text) {
    const bool hex = text.starts_with('#');
    std::vector<double> parts = hex ? std::vector<double>{} : parseNumbers("colour", text);
    if (hex)
        for (const unsigned char byte : decodeHex(text.substr(1))) parts.push_back(byte / 255.0);
    if (parts.size() == 3) parts.push_back(1);
    if (parts.size() != 4)
        fail("{} is not a colour; write #rrggbb or R,G,B from 0 to 1", excerpt(text));
    return {parts[0], parts[1], parts[2], parts[3]};
}

TransferFunction Preset::fittedTo(const Volume& volume) const {
    TransferFunction fitted = transfer;
    if (relative)
        fitted =
            stretched(transfer, {0, 1}, log ? positiveRange(volume) : typicalRange(volume), log);
    const VolumeInfo& info = volume.info();
    const glm::dvec3 size{info.size};
    if (unitInCells) {
        fitted.unit *= length(size * info.spacing()) / std::cbrt(size.x * size.y * size.z);
    } else if (relative) {
        fitted.unit *= typicalLength(info);
    }
    // Without opacities of its own, it leaves the unit to the default ones.
    if (fitted.opacity.empty()) fitted.unit = 1;
    return fitted;
}

void Preset::applyTo(Layer& layer) const {
    Preset scaled = *this;
    scaled.log = log || layer.log;
    layer.transfer = scaled.fittedTo(*layer.volume);
    layer.log = scaled.log;
    layer.gradientOpacity = gradientOpacity;
    layer.window = {};
}

Preset parsePreset(std::string_view text) {
    Preset preset;
    json::read(json::parse(text), preset, "");
    try {
        validate(
            {.layers = {{.transfer = preset.transfer, .gradientOpacity = preset.gradientOpacity}}});
    } catch (const Error& error) {
        // A preset's keys lie at its top, not within "layers[0].transfer".
        const std::string_view message = error.what();
        fail("{}", message.substr(message.rfind('.', message.find(':')) + 1));
    }
    return preset;
}

std::string formatPreset(const Preset& preset) { return json::pretty(json::write(preset)); }

std::vector<std::string> presetNames() { return assetNames("presets"); }

Preset preset(const std::string& name) {
    return withContext("preset", [&] { return readAsset("presets", name); });
}

double typicalLength(const VolumeInfo& info) {
    const glm::dvec3 size{info.size};
    return std::cbrt(std::abs(determinant(glm::dmat3{info.indexToWorld}))) *
           std::cbrt(size.x * size.y * size.z);
}

glm::dvec2 typicalRange(const Volume& volume) {
    const Statistics& statistics = volume.statistics();
    // Judge the top among the values above the lowest, which may fill nearly all of sparse data.
    const double low = statistics.quantile(.001);
    const auto above = std::ranges::upper_bound(statistics.sample, low);
    const auto count = statistics.sample.end() - above;
    if (count > 0) return {low, count < 20 ? statistics.max : above[count * 998 / 1000]};
    if (statistics.max > statistics.min) return {statistics.min, statistics.max};
    return statistics.max == 0
               ? glm::dvec2{0, 1}
               : glm::dvec2{statistics.max - std::abs(statistics.max), statistics.max};
}

}  // namespace lucivox
