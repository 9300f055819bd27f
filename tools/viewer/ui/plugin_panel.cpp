#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/scene/defaults.hpp>

#include "model/numbers.hpp"

#include "model/scene_edits.hpp"
#include "ui/fields.hpp"
#include "ui/side_panel.hpp"

namespace lucivox::viewer {
namespace {

NumberStyle styleOf(Workspace& work, const ParameterSpec& spec, double value) {
    NumberStyle style{.unit = spec.unit, .speed = std::max(std::abs(value), 1.0) / 100};
    style.min = spec.min.value_or(style.min);
    style.max = spec.max.value_or(style.max);
    if (spec.unit == "length") {
        style.unit = work.session().info().lengthUnit;
        style.speed = work.session().diameter() / 1000;
    } else if (spec.unit == "value") {
        const glm::dvec2 limits = valueLimits(work.layer());
        style.unit = valueUnitOf(work.layer());
        style.speed = (limits.y - limits.x) / 1000;
    }
    style.logarithmic = style.min > 0 && style.max / style.min >= 50;
    if (!spec.offset && value == 0) style.text = "Automatic";
    return style;
}

/// The control that suits a parameter's type. Returns whether `value` was edited.
bool parameterControl(Workspace& work, const ParameterSpec& spec, ParameterValue& value) {
    if (auto* on = std::get_if<bool>(&value)) return toggle("value", *on);
    if (auto* number = std::get_if<double>(&value)) {
        const NumberStyle style = styleOf(work, spec, *number);
        const bool bounded = style.max - style.min < 1e9;
        const double before = *number;
        bounded ? slider("value", *number, style) : numberField("value", *number, style);
        if (spec.type == ParameterType::Integer) *number = std::round(*number);
        return *number != before;
    }
    if (auto* numbers = std::get_if<std::vector<double>>(&value)) {
        if (spec.type != ParameterType::Color) {
            NumberStyle style = styleOf(work, spec, 1);
            style.unit.clear();
            return numberFields("value", numbers->data(), static_cast<int>(numbers->size()), style);
        }
        glm::dvec3 color{numbers->at(0), numbers->at(1), numbers->at(2)};
        const bool edited = colorField("value", color);
        *numbers = {color.x, color.y, color.z};
        return edited;
    }
    auto& text = std::get<std::string>(value);
    if (spec.choices.empty()) return textField("value", text);
    std::vector<std::string> names(spec.choices.size());
    std::ranges::transform(spec.choices, names.begin(), humanName);
    const auto picked =
        segments("value", names, std::ranges::find(spec.choices, text) - spec.choices.begin());
    if (picked) text = spec.choices[*picked];
    return picked.has_value();
}

/// A row for each parameter that `wanted` lets through, all from the schema.
void parameterRows(Workspace& work, const PluginSchema& schema, ParameterValues& values,
                   bool (*wanted)(const ParameterSpec&)) {
    const ParameterValues sound = schema.accepted(values);
    for (size_t i = 0; i < schema.parameters.size(); ++i) {
        const ParameterSpec& spec = schema.parameters[i];
        if (!wanted(spec)) continue;
        const IdScope scope{i};
        ParameterValue value =
            sound.contains(spec.name) ? spec.checked(sound.at(spec.name)) : spec.initial;
        if (row(humanName(spec.name), spec.help, value != spec.initial)) values.erase(spec.name);
        if (!parameterControl(work, spec, value)) continue;
        const ParameterValues edit{{spec.name, value}};
        // A drag may pass through values that the plugin refuses; typed text deserves a reason.
        if (std::holds_alternative<std::string>(value)
                ? work.attempt([&] { (void)schema.settings(edit); })
                : !schema.accepted(edit).empty())
            values[spec.name] = value;
    }
}

void drawPluginChoice(Workspace& work) {
    row("Plugin", work.schema().summary);
    if (!beginDropdown("plugin", work.scene().plugin)) return;
    ImGui::Dummy({dp(480), 0});
    size_t place = 0;
    for (const auto& [name, schema] : work.plugins) {
        const IdScope scope{place++};
        const Point corner = cursorPlace();
        if (entry(name, name == work.scene().plugin)) setPlugin(work.scene(), work.look(), schema);
        const float indent = std::max(dp(92), textSize(name).x + dp(12));
        paintText(corner + Point{indent, dp(10)}, {0, .5},
                  fitted(schema.summary, dp(480) - indent, Typeface::Small), colors::dim,
                  Typeface::Small);
    }
    endDropdown();
}

}  // namespace

void drawRenderingSection(Context& ui) {
    if (!section("Rendering")) return;
    const IdScope scope{"rendering"};
    Scene& scene = ui.work.scene();
    drawPluginChoice(ui.work);
    if (const auto& watcher = ui.work.watcher) {
        const PluginWatcher::Status status = watcher->status();
        row("Source", "Compiled again each time that it is saved");
        const char* const symbol = status.compiling       ? icons::clock
                                   : status.error.empty() ? icons::check
                                                          : icons::warning;
        label(symbol, status.compiling       ? colors::warning
                      : status.error.empty() ? colors::good
                                             : colors::failure);
        ImGui::SameLine();
        label(fitted(status.compiling ? "Compiling…" : watcher->file().filename().string(),
                     roomLeft().x));
    }
    parameterRows(ui.work, ui.work.schema(), scene.params,
                  [](const ParameterSpec&) { return true; });

    int samples = scene.samples.value_or(ui.work.schema().samples);
    if (row("Samples", "Rays for each pixel. More give smoother edges and less noise",
            scene.samples.has_value()))
        scene.samples.reset();
    if (slider("samples", samples, {.min = 1, .max = 4096, .logarithmic = true}))
        scene.samples = samples;
    row("Mipmaps", "Average the voxels where they are smaller than pixels");
    toggle("mipmaps", scene.mipmaps);
}

void drawSliceSection(Context& ui) {
    if (!section("Slices")) return;
    const IdScope scope{"slices"};
    Session& session = ui.work.session();
    Slices& slices = session.slices;
    row("Crosshair", "Where the three planes meet, in the world");
    numberFields("crosshair", &slices.crosshair.x, 3, {.speed = session.diameter() / 1000});

    row("Align to", "Turns the planes back, to the world's axes or to the layer's own grid");
    if (const auto picked = segments("align", {"World", "Voxels"}, 2))
        slices.align(
            *picked == 0 ? glm::dmat3{1} : glm::dmat3{ui.work.layer().volume->info().indexToWorld},
            session.info().space);

    // The panes place the plane themselves.
    if (const auto plugin = ui.work.plugins.find(slicePlugin); plugin != ui.work.plugins.end())
        parameterRows(ui.work, plugin->second, slices.params, [](const ParameterSpec& spec) {
            return spec.offset && spec.name != "normal" && spec.name != "offset";
        });
}

}  // namespace lucivox::viewer
