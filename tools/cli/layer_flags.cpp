#include "layer_flags.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include <lucivox/io/text.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/framing.hpp>
#include <lucivox/scene/import_labels.hpp>
#include <lucivox/scene/import_presets.hpp>
#include <lucivox/scene/layer_edits.hpp>

#include "flag_values.hpp"
#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

/// One use of a flag, on one layer.
struct LayerEdit {
    const LayerFlags& flags;
    Scene& scene;
    Layer& layer;
    const std::string& text;
};

/// Which layers a flag changes where no --layer comes before it.
enum class Aim { All, Intensities, Labels };

struct LayerFlag {
    const char *name, *form, *help;
    Aim aim = Aim::All;
    void (*apply)(const LayerEdit&) = nullptr;  ///< once the volumes are read
};

/// By number, or by the name of the layer or its file.
std::vector<size_t> layersCalled(const Scene& scene, const std::string& name) {
    const auto count = std::ssize(scene.layers);
    if (const auto number = toInteger(name)) {
        if (*number < 0 || *number >= count)
            fail("there is no layer {}; the layers are 0 to {}", *number, count - 1);
        return {static_cast<size_t>(*number)};
    }
    std::vector<size_t> found;
    std::vector<std::string> known;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const Layer& layer = scene.layers[i];
        const std::string file = (std::filesystem::path{layer.file} / "").parent_path().filename();
        known.push_back(layer.volume ? nameOf(layer) : file);
        if (lowerCase(name) == lowerCase(known.back()) || name == layer.file || name == file)
            found.push_back(i);
    }
    if (found.empty()) fail("there is no layer {}; {}", excerpt(name), suggest(name, known));
    return found;
}

std::vector<size_t> layersAimedAt(const Scene& scene, const std::string& name, Aim aim) {
    if (!name.empty()) return layersCalled(scene, name);
    std::vector<size_t> all, suited;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        all.push_back(i);
        if (aim == Aim::All ||
            (kindOf(scene.layers[i]) == LayerKind::Labels) == (aim == Aim::Labels))
            suited.push_back(i);
    }
    if (suited.empty() && aim == Aim::Labels && all.size() > 1)
        fail("no layer looks like a label map; put --layer before this flag to say which is");
    // Where no layer suits, the flag says that the guess at their kind was wrong.
    return suited.empty() ? all : suited;
}

void setMask(const LayerEdit& edit) {
    const std::vector<size_t> found = layersCalled(edit.scene, edit.text);
    if (found.size() > 1) fail("names {} layers; give the number of one", found.size());
    if (edit.scene.layers.size() == 1) fail("a mask needs a second layer, of labels");
    Layer& mask = edit.scene.layers[found[0]];
    if (&mask == &edit.layer) return;
    mask.kind = LayerKind::Labels;
    mask.visible = false;
    edit.layer.mask = static_cast<int>(found[0]);
}

std::optional<LabelDialect> dialectIn(const LayerFlags& flags) {
    std::optional<LabelDialect> dialect;
    for (const auto& use : flags.uses)
        if (use.flag == "--label-format") dialect = parseChoice<LabelDialect>(use.flag, use.text);
    return dialect;
}

bool isCalled(const Label& label, std::string_view word) {
    // Tables write spaces as underscores.
    const auto plain = [](std::string_view name) {
        std::string text = lowerCase(trim(name));
        std::ranges::replace(text, '_', ' ');
        return text;
    };
    return toInteger(word) == label.id || plain(word) == plain(label.name);
}

/// A name need only be in one layer, as overlapping segments are spread over several.
void checkLabelExists(const Scene& scene, std::string_view word) {
    std::vector<std::string> known;
    for (const Layer& layer : scene.layers) {
        if (kindOf(layer) != LayerKind::Labels) continue;
        for (const Label& label : labelsOf(layer)) {
            if (isCalled(label, word)) return;
            if (label.id != 0)
                known.push_back(label.name.empty() ? std::to_string(label.id) : label.name);
        }
    }
    constexpr size_t longestAdvice = 300;
    const std::string advice = suggest(word, known);
    fail("the volume has no label {}; {}{}", excerpt(word), advice.substr(0, longestAdvice),
         advice.size() > longestAdvice ? "..." : "");
}

template <bool Only>
void chooseLabels(const LayerEdit& edit) {
    Layer& layer = edit.layer;
    layer.kind = LayerKind::Labels;
    const auto words = split(edit.text, ",");
    for (const auto word : words) checkLabelExists(edit.scene, word);
    for (const Label& label : labelsOf(layer)) {
        const bool named =
            std::ranges::any_of(words, [&](auto word) { return isCalled(label, word); });
        const bool visible = Only ? named : label.visible && !named;
        if (visible == label.visible) continue;
        if (std::ranges::count(layer.labels, label.id, &Label::id) == 0)
            layer.labels.push_back({label.id});
        for (Label& entry : layer.labels)
            if (entry.id == label.id) entry.visible = visible;
    }
}

/// A world position, each part a number or a percentage of the way across the scene.
glm::dvec3 positionIn(const Scene& scene, const std::string_view* words) {
    const Box bounds = boundsOf(scene);
    glm::dvec3 position;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view word = words[axis];
        position[axis] = word.ends_with('%')
                             ? glm::mix(bounds.min[axis], bounds.max[axis],
                                        numberIn(word.substr(0, word.size() - 1)) / 100)
                             : numberIn(word);
    }
    return position;
}

void setClipBox(const LayerEdit& edit) {
    const auto words = split(edit.text, ", ");
    if (words.size() != 6) fail("expected two corners, as X,Y,Z,X,Y,Z");
    const glm::dvec3 a = positionIn(edit.scene, &words[0]), b = positionIn(edit.scene, &words[3]);
    edit.layer.clip.box = {min(a, b), max(a, b)};
}

void addClipPlane(const LayerEdit& edit) {
    const auto words = split(edit.text, ", ");
    ClipPlane plane;
    if (words.size() == 6) {
        plane = {positionIn(edit.scene, &words[0]),
                 {numberIn(words[3]), numberIn(words[4]), numberIn(words[5])}};
    } else if (words.size() == 1) {
        const Box bounds = boundsOf(edit.scene);
        plane = {(bounds.min + bounds.max) / 2.0, directionOf(choiceIn<StandardView>(words[0]))};
    } else {
        fail("expected a side such as left, or a point and a normal, as X,Y,Z,NX,NY,NZ");
    }
    edit.layer.clip.planes.push_back(plane);
}

/// In the order in which they are applied.
constexpr LayerFlag layerFlagTable[]{
    {"--channel", "N", "Show only this channel, counting from 0"},
    {"--kind", "KIND", "intensity or labels, where the guess is wrong", Aim::All,
     [](const LayerEdit& edit) { edit.layer.kind = choiceIn<LayerKind>(edit.text); }},
    {"--mask", "LAYER", "Draw only inside the labels of that layer, and hide it", Aim::Intensities,
     setMask},
    {"--log", "", "Use a logarithmic scale", Aim::Intensities,
     [](const LayerEdit& edit) { edit.layer.log = true; }},
    {"--preset", "NAME|FILE",
     "A transfer function (see `lucivox presets`), or ParaView's or Slicer's", Aim::Intensities,
     [](const LayerEdit& edit) { findPreset(edit.text).applyTo(edit.layer); }},
    {"--range", "LOW,HIGH", "The values that the look spans", Aim::Intensities,
     [](const LayerEdit& edit) { setRange(edit.layer, vectorIn<2>(edit.text)); }},
    {"--colormap", "NAME", "Such as gray or viridis, or #rrggbb", Aim::Intensities,
     [](const LayerEdit& edit) { setColormap(edit.layer, edit.text); }},
    {"--gradient-opacity", "LOW,HIGH", "Fade what changes by less than this per unit of length",
     Aim::Intensities,
     [](const LayerEdit& edit) { edit.layer.gradientOpacity = vectorIn<2>(edit.text); }},
    {"--value-unit", "TEXT", "The unit on the colour bar", Aim::Intensities,
     [](const LayerEdit& edit) { edit.layer.valueUnit = edit.text; }},
    {"--labels", "FILE", "Label names and colours, from Slicer, FreeSurfer or ITK-SNAP",
     Aim::Labels,
     [](const LayerEdit& edit) {
         edit.layer.kind = LayerKind::Labels;
         edit.layer.labels = readLabelTable(edit.text, dialectIn(edit.flags));
     }},
    {"--label-format", "NAME", "slicer or freesurfer, where a table could be either"},
    {"--only-labels", "LIST", "Show only these ids or names", Aim::Labels, chooseLabels<true>},
    {"--hide-labels", "LIST", "Hide these ids or names", Aim::Labels, chooseLabels<false>},
    {"--outline", "", "Draw labels as outlines in slices", Aim::Labels,
     [](const LayerEdit& edit) {
         edit.layer.kind = LayerKind::Labels;
         edit.layer.outline = true;
     }},
    {"--opacity", "SHARE", "From 0 to 1", Aim::All,
     [](const LayerEdit& edit) { edit.layer.opacity = numberIn(edit.text); }},
    {"--hide", "", "Hide the layer", Aim::All,
     [](const LayerEdit& edit) { edit.layer.visible = false; }},
    {"--show", "", "Show the layer", Aim::All,
     [](const LayerEdit& edit) { edit.layer.visible = true; }},
    {"--no-clip", "", "Remove the scene's clipping", Aim::All,
     [](const LayerEdit& edit) { edit.layer.clip = {}; }},
    {"--clip-box", "X,Y,Z,X,Y,Z", "Keep what is between two corners, in the world or as 50%",
     Aim::All, setClipBox},
    {"--clip-plane", "SIDE|PLANE",
     "Cut away a half such as left, or X,Y,Z,NX,NY,NZ's side; repeatable", Aim::All, addClipPlane},
    {"--name", "TEXT", "The title on the colour bar", Aim::All,
     [](const LayerEdit& edit) { edit.layer.name = edit.text; }}};

std::string asTyped(const LayerFlags::Use& use) {
    return use.text.empty() ? use.flag : use.flag + " " + printable(use.text);
}

/// A preset's shading terms are those of the plugin that scenes start with.
void takeShading(const Preset& preset, Scene& scene) {
    printNotes(preset.name, preset.notes);
    if (scene.plugin != Scene{}.plugin) return;
    for (const auto& [key, value] : preset.params) scene.params[key] = value;
}

}  // namespace

void declareLayerFlags(Command& command, LayerFlags& flags) {
    const auto aimed = std::make_shared<std::string>();
    command.each(
        "--layer",
        [&flags, aimed](const std::string& text) {
            *aimed = text == "all" ? "" : text;
            flags.uses.push_back({"--layer", text});
        },
        "N|NAME", "Aim the flags below, where they come after it, at one layer (from 0) or all");
    for (const LayerFlag& flag : layerFlagTable)
        command.each(
            flag.name,
            [&flags, aimed, name = flag.name](const std::string& text) {
                flags.uses.push_back({name, text, *aimed});
            },
            flag.form, flag.help);
}

std::vector<std::string> filesNamedBy(const LayerFlags& flags) {
    std::vector<std::string> files;
    for (const LayerFlags::Use& use : flags.uses) {
        if (use.flag == "--labels") files.push_back(use.text);
        if (const auto file = use.flag == "--preset" ? presetFile(use.text) : std::nullopt)
            files.push_back(*file);
    }
    return files;
}

void applyBeforeLoading(const LayerFlags& flags, Scene& scene) {
    for (auto use = flags.uses.begin(); use != flags.uses.end(); ++use) {
        if (use->flag == "--layer" && (use + 1 == flags.uses.end() || use[1].flag == "--layer"))
            fail("{}: no layer flag follows; put it before those that it aims", asTyped(*use));
        if (use->flag == "--preset") takeShading(findPreset(use->text), scene);
        if (use->flag == "--labels") (void)readLabelTable(use->text, dialectIn(flags));
        if (use->flag != "--channel") continue;
        withContext(asTyped(*use), [&] {
            const auto channel = toInteger(use->text).value_or(-1);
            if (channel < 0 || channel > 1 << 30) fail("expected a whole number, from 0");
            for (const size_t index : layersAimedAt(scene, use->layer, Aim::All))
                scene.layers[index].channel = channel;
        });
    }
}

void applyAfterLoading(const LayerFlags& flags, Scene& scene) {
    for (const LayerFlag& flag : layerFlagTable) {
        for (const LayerFlags::Use& use : flags.uses) {
            if (!flag.apply || use.flag != flag.name) continue;
            withContext(asTyped(use), [&] {
                for (const size_t index : layersAimedAt(scene, use.layer, flag.aim))
                    flag.apply({flags, scene, scene.layers[index], use.text});
                validate(scene);
            });
        }
    }
}

}  // namespace lucivox::cli
