#include <lucivox/scene/defaults.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <glm/common.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/scene/automatic_transfer.hpp>
#include <lucivox/scene/log_scale.hpp>
#include <lucivox/scene/presets.hpp>

namespace lucivox {
namespace {

/// Told apart under the common kinds of colour blindness, the first two best.
constexpr std::array<glm::dvec3, 8> channelColors{{{0, 1, .2},
                                                   {1, .1, 1},
                                                   {0, .8, 1},
                                                   {1, .8, 0},
                                                   {1, .25, .15},
                                                   {.3, .4, 1},
                                                   {1, .55, .7},
                                                   {.7, 1, .7}}};

bool isIntensity(const Layer& layer) { return kindOf(layer) == LayerKind::Intensity; }

/// The single colour of a layer that is one of several, or nothing for one that stands alone.
std::optional<glm::dvec3> tintOf(const Scene& scene, size_t index) {
    const Volume& volume = *scene.layers[index].volume;
    const auto& channels = volume.info().channelInfo;
    if (volume.colors()) return {};
    if (channels.size() > 1 && channels[volume.channel()].color)
        return channels[volume.channel()].color;
    const auto place =
        std::count_if(scene.layers.begin(), scene.layers.begin() + index, isIntensity);
    // The first of several files is the anatomy that the others are laid on.
    const bool isChannel =
        volume.info().channels > 1 && std::ranges::count_if(scene.layers, isIntensity) > 1;
    if (!isChannel && place == 0) return {};
    return channelColors.at((isChannel ? place : place + 2) % channelColors.size());
}

TransferFunction throughWindow(const Scene& scene, size_t index, Look look) {
    const Layer& layer = scene.layers[index];
    Window window = windowOf(scene, index);
    if (look == Look::Projection && !layer.window.range && !layer.log && isCt(*layer.volume))
        window.range = {-100, std::max(800.0, 1.1 * typicalRange(*layer.volume).y)};
    const TransferFunction ramp{colormap(window.colormap),
                                {{0, window.opacity}, {1, window.opacity}}};
    return stretched(ramp, {0, 1}, *window.range, layer.log);
}

/// A log scale lifts the faint values that fill most of a volume, so it stays clear for longer.
TransferFunction logarithmicMatter(const Volume& volume) {
    const TransferFunction shape{preset("field").transfer.color,
                                 {{0, 0}, {.45, .02}, {.75, .15}, {1, .8}},
                                 typicalLength(volume.info()) / 25};
    return stretched(shape, {0, 1}, positiveRange(volume), true);
}

TransferFunction asMatter(const Scene& scene, size_t index) {
    const Layer& layer = scene.layers[index];
    TransferFunction transfer =
        layer.log ? logarithmicMatter(*layer.volume) : automaticTransfer(*layer.volume);
    if (layer.window.range) {
        const glm::dvec2 ramp{transfer.opacity.front().value, transfer.opacity.back().value};
        transfer = stretched(transfer, ramp, *layer.window.range, layer.log);
    }
    const glm::dvec2 ramp{transfer.opacity.front().value, transfer.opacity.back().value};
    if (!layer.window.colormap.empty()) {
        transfer.color =
            stretched({colormap(layer.window.colormap)}, {0, 1}, ramp, layer.log).color;
    } else if (const auto tint = tintOf(scene, index)) {
        transfer.color = {{ramp.x, *tint * .6}, {ramp.y, glm::mix(*tint, glm::dvec3{1}, .25)}};
    }
    return transfer;
}

/// Steps round the hues by the golden angle, so that neighbouring ids differ.
glm::dvec3 colorOfId(int64_t id) {
    const double hue = std::fmod(static_cast<double>(id % 1'000'003) * .6180339887 + .4, 1.0);
    const glm::dvec3 pure =
        clamp(abs(fract(hue + glm::dvec3{0, 2, 1} / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    const auto variation = static_cast<double>((id + 2) % 3);
    return mix(glm::dvec3{1}, pure, .7 - .12 * std::abs(variation)) * (id % 2 == 0 ? .85 : .98);
}

}  // namespace

LayerKind kindOf(const Layer& layer) {
    if (layer.kind) return *layer.kind;
    if (!layer.labels.empty()) return LayerKind::Labels;
    const bool hasLook = !layer.transfer.empty() || layer.window != Window{} || layer.log;
    return !hasLook && layer.volume->holdsLabels() ? LayerKind::Labels : LayerKind::Intensity;
}

std::string nameOf(const Layer& layer) {
    if (!layer.name.empty()) return layer.name;
    const auto path = (std::filesystem::path{layer.file} / "").parent_path();
    std::string name = layer.file.empty() ? "Volume" : path.filename();
    const VolumeInfo& info = layer.volume->info();
    if (info.channels == 1 || layer.volume->colors()) return name;
    const int channel = layer.volume->channel();
    if (!info.channelInfo.empty() && !info.channelInfo[channel].name.empty())
        return info.channelInfo[channel].name;
    return fmt::format("{} [{}]", name, channel);
}

std::string valueUnitOf(const Layer& layer) {
    return layer.valueUnit.empty() ? layer.volume->info().valueUnit : layer.valueUnit;
}

Window windowOf(const Scene& scene, size_t index) {
    const Layer& layer = scene.layers[index];
    Window window = layer.window;
    if (!window.range)
        window.range = layer.log ? positiveRange(*layer.volume) : automaticWindow(*layer.volume);
    if (window.colormap.empty() && layer.volume->info().lowIsBright) window.colormap = "inverted";
    if (window.colormap.empty()) {
        const glm::ivec3 tint{tintOf(scene, index).value_or(glm::dvec3{1}) * 255.0 + .5};
        window.colormap = tint == glm::ivec3{255}
                              ? "gray"
                              : fmt::format("#{:02x}{:02x}{:02x}", tint.x, tint.y, tint.z);
    }
    return window;
}

TransferFunction controlPointsOf(const Scene& scene, size_t index, Look look) {
    const Layer& layer = scene.layers[index];
    TransferFunction transfer = layer.transfer;
    // Colours alone are a colour map, which slices show too.
    const bool isColormap = transfer.opacity.empty() && layer.window.colormap.empty();
    if (look == Look::Section && layer.window != Window{} && !isColormap)
        return throughWindow(scene, index, look);
    if (!transfer.color.empty() && !transfer.opacity.empty()) return transfer;
    const TransferFunction automatic =
        look == Look::Matter ? asMatter(scene, index) : throughWindow(scene, index, look);
    if (transfer.color.empty()) transfer.color = automatic.color;
    if (transfer.opacity.empty()) {
        transfer.opacity = automatic.opacity;
        if (transfer.unit == 1) transfer.unit = automatic.unit;
    }
    return transfer;
}

TransferFunction transferOf(const Scene& scene, size_t index, Look look) {
    TransferFunction transfer = controlPointsOf(scene, index, look);
    return scene.layers[index].log ? withLogRamps(std::move(transfer)) : transfer;
}

double opacityOf(const Scene& scene, size_t index, Look look) {
    const Layer& layer = scene.layers[index];
    if (layer.opacity) return *layer.opacity;
    const auto shown = [&](bool intensity) {
        return std::ranges::count_if(scene.layers, [&](const Layer& other) {
            return other.visible && isIntensity(other) == intensity;
        });
    };
    if (!isIntensity(layer))
        return look == Look::Matter || layer.outline || shown(true) == 0 ? 1 : .45;
    const bool hidesOthers = look == Look::Matter && layer.transfer.opacity.empty() &&
                             !layer.mask && !tintOf(scene, index) && shown(true) + shown(false) > 1;
    if (!hidesOthers) return 1;
    // Of a CT only the bone shows, which is thin.
    return isCt(*layer.volume) ? .45 : .2;
}

std::vector<Label> labelsOf(const Layer& layer) {
    std::map<int64_t, const Label*> given;
    for (const Label& label : layer.labels) given[label.id] = &label;
    std::map<int64_t, const LabelInfo*> inFile;
    if (const auto& channels = layer.volume->info().channelInfo; !channels.empty())
        for (const LabelInfo& label : channels[layer.volume->channel()].labels)
            inFile[label.id] = &label;
    std::vector<Label> labels;
    for (const int64_t id : layer.volume->labelIds()) {
        Label label = given.contains(id) ? *given[id] : Label{id};
        if (inFile.contains(id)) {
            if (label.name.empty()) label.name = inFile[id]->name;
            if (!label.color) label.color = inFile[id]->color;
        }
        if (!label.color) label.color = colorOfId(id);
        label.visible = label.visible && id != 0;
        labels.push_back(std::move(label));
    }
    return labels;
}

}  // namespace lucivox
