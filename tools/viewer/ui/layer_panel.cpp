#include <algorithm>
#include <utility>

#include <lucivox/core/error.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/render/scene_space.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/presets.hpp>

#include "model/scene_edits.hpp"
#include "ui/fields.hpp"
#include "ui/side_panel.hpp"

namespace lucivox::viewer {
namespace {

/// Reading a colour map takes a file, so those of the layers are kept.
const std::vector<ColorPoint>& keptColormap(const std::string& name) {
    static std::map<std::string, std::vector<ColorPoint>> kept;
    if (kept.contains(name)) return kept[name];
    try {
        return kept[name] = colormap(name);
    } catch (const Error&) {
        return kept[name] = colormap("gray");  // the panes report the unknown name
    }
}

void drawLayerLine(Context& ui, size_t index) {
    const IdScope scope{index};
    Layer& layer = ui.work.scene().layers[index];
    const Point corner = cursorPlace(), size{roomLeft().x, dp(30)};
    const bool pointed =
        ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(corner, corner + size);
    if (index == ui.work.selected || pointed)
        painter().AddRectFilled(
            corner, corner + size,
            index == ui.work.selected ? faded(colors::accent, 44) : colors::field, dp(4));

    if (ImGui::InvisibleButton("visible", {dp(32), size.y})) layer.visible = !layer.visible;
    paintText(itemCorner() + itemSize() / 2.f, {.5, .5},
              layer.visible ? icons::eye : icons::eyeShut,
              ImGui::IsItemHovered() ? colors::accent
              : layer.visible        ? colors::text
                                     : colors::faint);
    tooltip(layer.visible ? "Hide" : "Show");
    ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton("select", {std::max(size.x - dp(32), 1.f), size.y}))
        ui.work.selected = index;
    tooltip(layer.file);

    const Point middle = corner + Point{0, size.y / 2};
    paintText(middle + dp(34, 0), {0, .5}, fitted(nameOf(layer), size.x - dp(88)),
              layer.visible ? colors::text : colors::dim);
    const Point swatch = middle + Point{size.x - dp(46), -dp(6)};
    if (kindOf(layer) == LayerKind::Labels) {
        paintText(swatch + dp(38, 6), {1, .5}, icons::tag, colors::dim);
    } else {
        paintRamp(swatch, dp(38, 12), keptColormap(windowOf(ui.work.scene(), index).colormap));
    }
}

void drawSourceRows(Context& ui) {
    Layer& layer = ui.work.layer();
    const VolumeInfo& info = layer.volume->info();
    std::string name = nameOf(layer);
    if (row("Name", {}, !layer.name.empty())) layer.name.clear();
    if (textField("name", name)) layer.name = name;

    if (info.datasets.size() > 1) {
        row("Dataset", "The file holds several volumes");
        const size_t shown = std::ranges::find(info.datasets, info.dataset) - info.datasets.begin();
        if (const auto picked = dropdown("dataset", info.datasets, shown)) {
            Layer other{.file = layer.file, .open = layer.open};
            other.open.dataset = info.datasets[*picked];
            ui.work.reloadLayer(other);
        }
    }
    if (!info.spacingKnown || layer.open.spacing) {
        const glm::dvec3 spacing = info.spacing();
        std::string typed = fmt::format("{:.4g}, {:.4g}, {:.4g}", spacing.x, spacing.y, spacing.z);
        row("Spacing", "The size of a voxel along each stored axis, which the file does not give");
        if (textField("spacing", typed))
            ui.work.attempt([&] {
                const auto numbers = parseNumbers("spacing", typed, 3);
                Layer changed = layer;
                changed.open.spacing = {numbers[0], numbers[1], numbers[2]};
                changed.volume.reset();
                ui.work.reloadLayer(changed);
            });
    }
    if (layer.volume->colors()) return;
    row("Kind", "Whether the values are amounts, or the ids of regions");
    if (const auto picked =
            segments("kind", {"Intensity", "Labels"}, static_cast<size_t>(kindOf(layer)))) {
        Layer changed = layer;
        changed.kind = static_cast<LayerKind>(*picked);
        ui.work.reloadLayer(changed);
    }
}

void drawWindowRows(Context& ui) {
    Scene& scene = ui.work.scene();
    const Layer& layer = ui.work.layer();
    const Window shown = windowOf(scene, ui.work.selected);
    Window window = layer.window;
    const glm::dvec2 limits = valueLimits(layer);

    glm::dvec2 range = *shown.range;
    if (row("Window", "The values that the colours of slices and projections span",
            window.range.has_value()))
        window.range.reset();
    if (rangeSlider("window", range, {limits.x, limits.y, valueUnitOf(layer)}))
        window.range = range;
    if (row("Colour map", "For slices and projections", !window.colormap.empty()))
        window.colormap.clear();
    if (const auto picked = colormapField("colormap", keptColormap(shown.colormap)))
        window.colormap = *picked;
    if (scene.layers.size() > 1) {
        if (row("Slice opacity", "How strongly the layer shows in slices and projections",
                window.opacity != 1))
            window.opacity = 1;
        slider("window opacity", window.opacity, {0, 1});
    }
    if (window != layer.window) setWindow(scene, ui.work.selected, ui.work.look(), window);
}

void drawGradientRows(Layer& layer) {
    const glm::dvec2 typical = typicalRange(*layer.volume);
    const double steepest = (typical.y - typical.x) / (2 * smallestSpacing(layer.volume->info()));
    bool on = layer.gradientOpacity.has_value();
    row("Edges only", "Opacity follows the gradient's length, so that even regions turn clear");
    if (toggle("gradient", on))
        layer.gradientOpacity = on ? std::optional{glm::dvec2{.05, .35} * steepest} : std::nullopt;
    if (!on) return;
    row("Gradient",
        "Opacity rises from nothing to full between these changes of value per unit length");
    rangeSlider("gradient range", *layer.gradientOpacity, {0, steepest});
}

void drawMaskRow(Context& ui) {
    const std::vector<Layer>& layers = ui.work.scene().layers;
    std::vector<std::string> names{"None"};
    std::vector<std::optional<int>> masks{std::nullopt};
    for (size_t i = 0; i < layers.size(); ++i) {
        if (i == ui.work.selected || kindOf(layers[i]) != LayerKind::Labels) continue;
        names.push_back(nameOf(layers[i]));
        masks.emplace_back(static_cast<int>(i));
    }
    std::optional<int>& mask = ui.work.layer().mask;
    if (masks.size() == 1 && !mask) return;
    row("Mask", "Draws this layer only where a label map has a visible label");
    if (const auto picked = dropdown("mask", names, std::ranges::find(masks, mask) - masks.begin()))
        mask = masks[*picked];
}

}  // namespace

glm::dvec2 valueLimits(const Layer& layer) {
    const Statistics& statistics = layer.volume->statistics();
    return statistics.max > statistics.min ? glm::dvec2{statistics.min, statistics.max}
                                           : typicalRange(*layer.volume);
}

void drawLayerList(Context& ui, Actions& actions) {
    Workspace& work = ui.work;
    const size_t count = work.scene().layers.size(), selected = work.selected;
    const auto headerButton = [&](const char* icon, const char* help, bool enabled,
                                  std::function<void()> run) {
        ImGui::BeginDisabled(!enabled);
        if (iconButton(icon, help)) actions.request(std::move(run));
        ImGui::EndDisabled();
    };
    const auto moveTo = [&work](size_t place) {
        return [&work, place] {
            swapLayers(work.scene(), std::exchange(work.selected, place), place);
        };
    };
    label("Layers", colors::text, Typeface::Bold);
    alignRight(4 * (ImGui::GetFrameHeight() + dp(2)));
    headerButton(icons::up, "Move the layer up", selected > 0, moveTo(selected - 1));
    ImGui::SameLine(0, 0);
    headerButton(icons::down, "Move the layer down", selected + 1 < count, moveTo(selected + 1));
    ImGui::SameLine(0, 0);
    headerButton(icons::trash, "Remove the layer", count > 1,
                 [&work] { removeLayer(work.scene(), work.selected); });
    ImGui::SameLine(0, 0);
    headerButton(icons::plus, "Add a layer", count < maxLayers, actions.named("Add a layer…").run);

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(0, 2));
    for (size_t i = 0; i < count; ++i) drawLayerLine(ui, i);
    ImGui::PopStyleVar();
}

void drawLayerSection(Context& ui) {
    if (!section("Layer")) return;
    const IdScope scope{ui.work.selected};
    Layer& layer = ui.work.layer();
    const bool isLabels = kindOf(layer) == LayerKind::Labels;
    drawSourceRows(ui);

    const Look look =
        ui.work.session().layout == Layout::Slice && isLabels ? Look::Section : ui.work.look();
    double opacity = opacityOf(ui.work.scene(), ui.work.selected, look);
    if (row("Opacity", isLabels ? "Of all the labels" : "In the 3D view",
            layer.opacity.has_value()))
        layer.opacity.reset();
    if (slider("opacity", opacity, {0, 1})) layer.opacity = opacity;

    if (isLabels) {
        row("Outlines", "Draws only the borders of labels in slices");
        toggle("outline", layer.outline);
    } else {
        drawWindowRows(ui);
        bool log = layer.log;
        row("Log scale",
            "Ramps run evenly in the logarithm of the value, for data that spans decades");
        if (toggle("log", log))
            ui.work.attempt(
                [&] { setLogScale(ui.work.scene(), ui.work.selected, ui.work.look(), log); });
        drawGradientRows(layer);
    }
    drawMaskRow(ui);
}

}  // namespace lucivox::viewer
