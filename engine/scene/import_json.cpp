#include <lucivox/scene/import_json.hpp>

#include <lucivox/io/text.hpp>
#include <lucivox/scene/import_curves.hpp>
#include <lucivox/scene/import_slicer.hpp>
#include <lucivox/scene/json_fields.hpp>

namespace lucivox {
namespace {

using json::Json;

/// Other programs' files may hold any key, so unlike ours they are read one key at a time.
template <class T>
T memberOr(const Json& object, const char* key, T otherwise) {
    if (object.contains(key) && !object[key].is_null()) json::read(object[key], otherwise, key);
    return otherwise;
}

std::vector<Json> listAt(const Json& object, const char* key) {
    if (!object.contains(key)) return {};
    if (!object[key].is_array()) json::failExpecting(key, "a list", object[key]);
    return {object[key].begin(), object[key].end()};
}

std::vector<Json> paraViewEntries(const Json& root) {
    return root.is_array() ? std::vector<Json>(root.begin(), root.end())
                           : std::vector<Json>(1, root);
}

std::vector<double> flatList(const Json& object, const char* key, size_t perPoint) {
    auto numbers = memberOr(object, key, std::vector<double>{});
    if (numbers.size() % perPoint != 0)
        fail("{}: has {} numbers, but each point takes {}", key, numbers.size(), perPoint);
    return numbers;
}

ColorSpace colorSpaceOf(const Json& entry) {
    using enum ColorSpace;
    return lookUp<ColorSpace>("the ColorSpace", memberOr(entry, "ColorSpace", std::string{"RGB"}),
                              {{"RGB", Rgb},
                               {"HSV", memberOr(entry, "HSVWrap", false) ? HsvWrap : Hsv},
                               {"Wrapped", HsvWrap},
                               {"Lab", Lab},
                               {"CIELAB", Lab},
                               {"Lab/CIEDE2000", Lab},
                               {"Diverging", Diverging},
                               {"Step", Step}});
}

Preset fromParaView(const Json& entry) {
    Preset preset{.name = memberOr(entry, "Name", std::string{}), .unitInCells = true};
    const Json log = entry.value("UseLogScale", Json(false));
    preset.log = log == true || log == 1;

    std::vector<Shaped<ColorPoint>> colors;
    auto row = flatList(entry, "RGBPoints", 4);
    for (size_t i = 0; i < row.size(); i += 4)
        colors.push_back({{row[i], {row[i + 1], row[i + 2], row[i + 3]}}});
    std::vector<Shaped<OpacityPoint>> opacities;
    row = flatList(entry, "Points", 4);
    for (size_t i = 0; i < row.size(); i += 4)
        opacities.push_back({{row[i], row[i + 1]}, {row[i + 2], row[i + 3]}});
    TransferFunction& transfer = preset.transfer;
    transfer.color = straightened(colors, colorSpaceOf(entry), preset.log);
    transfer.opacity = straightened(opacities, preset.log);
    if (transfer.empty()) return preset;

    // Maps that are meant for any data run from 0 or -1 to 1; any other is in its data's values.
    const glm::dvec2 range = transfer.range();
    const auto isAbout = [](double a, double b) { return std::abs(a - b) < 1e-3; };
    preset.relative =
        isAbout(range.y, 1) &&
        (isAbout(range.x, -1) || (isAbout(range.x, 0) && !(preset.log && range.x > 0)));
    if (preset.relative) transfer = transfer.remapped(range, {0, 1});
    return preset;
}

/// `result` names the key of a point's colour or opacity.
template <class Point, class Result>
std::vector<Shaped<Point>> slicerPoints(const Json& component, const char* key, const char* result,
                                        Result Point::* member) {
    std::vector<Shaped<Point>> points;
    if (!component.contains(key)) return points;
    withContext(key, [&] {
        for (const Json& given : listAt(component[key], "points")) {
            if (!given.contains("x") || !given.contains(result))
                fail("each point needs \"x\" and \"{}\"", result);
            auto& [point, shape] = points.emplace_back();
            json::read(given["x"], point.value, "x");
            json::read(given[result], point.*member, result);
            shape = {memberOr(given, "midpoint", .5), memberOr(given, "sharpness", 0.0)};
        }
    });
    return points;
}

Preset fromSlicer(const Json& component) {
    const auto curve = [&](const char* key) {
        return straightened(slicerPoints(component, key, "y", &OpacityPoint::opacity));
    };
    VolumeProperty property{.shade = memberOr(component, "shade", false)};
    if (component.contains("lighting")) {
        const Json& lighting = component["lighting"];
        property.ambient = memberOr(lighting, "ambient", property.ambient);
        property.diffuse = memberOr(lighting, "diffuse", property.diffuse);
        property.specular = memberOr(lighting, "specular", property.specular);
        property.specularPower = memberOr(lighting, "specularPower", property.specularPower);
    }
    TransferFunction& transfer = property.transfer;
    transfer.color =
        straightened(slicerPoints(component, "rgbTransferFunction", "color", &ColorPoint::color),
                     ColorSpace::Rgb);
    if (transfer.color.empty())
        for (const OpacityPoint& grey : curve("grayTransferFunction"))
            transfer.color.push_back({grey.value, glm::dvec3{grey.opacity}});
    transfer.opacity = curve("scalarOpacity");
    transfer.unit = memberOr(component, "scalarOpacityUnitDistance", 1.0);
    if (!(transfer.unit > 0)) fail("scalarOpacityUnitDistance: must be above 0");
    if (!memberOr(component, "disableGradientOpacity", false))
        property.gradientOpacity = curve("gradientOpacity");
    return property.asPreset();
}

}  // namespace

std::vector<Preset> parseJsonPresets(std::string_view text) {
    const Json root = json::parse(text);
    std::vector<Preset> presets;
    if (root.contains("volumeProperties")) {
        for (const Json& property : listAt(root, "volumeProperties"))
            for (const Json& component : listAt(property, "components"))
                presets.push_back(fromSlicer(component));
    } else if (root.is_array() || root.contains("RGBPoints") || root.contains("Name")) {
        const auto entries = paraViewEntries(root);
        for (const Json& entry : entries)
            if (entry.contains("RGBPoints") || entry.contains("Points"))
                presets.push_back(withContext(excerpt(memberOr(entry, "Name", std::string{})),
                                              [&] { return fromParaView(entry); }));
        if (presets.empty() && !entries.empty() && entries[0].contains("IndexedColors"))
            fail("holds colours for categories; open it as a label table");
    } else {
        presets.push_back(parsePreset(text));
    }
    if (presets.empty()) fail("holds no preset");
    return presets;
}

std::vector<Label> parseJsonLabels(std::string_view text) {
    auto entries = paraViewEntries(json::parse(text));
    std::erase_if(entries, [](const Json& entry) { return !entry.contains("IndexedColors"); });
    if (entries.size() != 1)
        fail("expected one ParaView preset with IndexedColors, found {}", entries.size());
    const auto colors = flatList(entries[0], "IndexedColors", 3);
    const auto annotations = listAt(entries[0], "Annotations");
    if (colors.empty() || annotations.size() % 2 != 0)
        fail("expected some IndexedColors, and Annotations in pairs of a value and a text");
    const auto asText = [](const Json& value) {
        return value.is_string() ? value.get<std::string>() : value.dump();
    };
    std::vector<Label> labels(annotations.empty() ? colors.size() / 3 : annotations.size() / 2);
    for (size_t i = 0; i < labels.size(); ++i) {
        // Categories take the colours in turn, and start again where those run out.
        const double* color = &colors[3 * i % colors.size()];
        labels[i] = {.id = static_cast<int64_t>(i), .color = {{color[0], color[1], color[2]}}};
        if (annotations.empty()) continue;
        labels[i].id = parseInteger("Annotations", asText(annotations[2 * i]));
        labels[i].name = printable(asText(annotations[2 * i + 1]));
    }
    return labels;
}

}  // namespace lucivox
