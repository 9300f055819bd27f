#include "scene_flags.hpp"

#include <lucivox/scene/presets.hpp>

#include "flag_values.hpp"

namespace lucivox::cli {
namespace {

using Text = const std::string&;

/// Declares flags whose values are checked as the scene file's are.
struct EditFlags {
    Command& command;
    SceneEdits& edits;

    enum class Turn { AsTyped, First };

    void add(const char* name, const char* form, const char* help,
             const std::function<void(Scene&, Text)>& apply, Turn turn = Turn::AsTyped) const {
        const auto take = [=, &list = edits](Text text) {
            list.insert(turn == Turn::First ? list.begin() : list.end(), [=](Scene& scene) {
                withContext(fmt::format("{} {}", name, printable(text)), [&] {
                    apply(scene, text);
                    if (!scene.layers.empty()) validate(scene);
                });
            });
        };
        command.each(name, take, form, help);
    }

    void addSwitch(const char* name, const char* help, bool Annotations::* member) const {
        add(name, "", help, [=](Scene& scene, Text) { scene.annotations.*member = true; });
    }
};

int framesIn(Text text) {
    const int64_t frames = toInteger(text).value_or(0);
    if (frames < 1 || frames > maxFilmFrames)
        fail("expected a number of frames, from 1 to {}", maxFilmFrames);
    return static_cast<int>(frames);
}

Light lightIn(std::string_view text) {
    const size_t colon = text.find(':');
    Light light{vectorIn<3>(text.substr(0, colon))};
    if (colon == std::string_view::npos) return light;
    const std::string color{text.substr(colon + 1)};
    light.color = toNumber(color) ? glm::dvec3{numberIn(color)} : glm::dvec3{parseColor(color)};
    return light;
}

}  // namespace

void declareCameraFlags(Command& command, SceneEdits& edits) {
    const EditFlags flags{command, edits};
    flags.add("--azimuth", "DEGREES", "Move the eye to its right, about the target",
              [](Scene& scene, Text text) { scene.camera.azimuth = numberIn(text); });
    flags.add("--elevation", "DEGREES", "Move the eye upwards, about the target",
              [](Scene& scene, Text text) { scene.camera.elevation = numberIn(text); });
    flags.add("--zoom", "FACTOR", "2 makes things twice as large",
              [](Scene& scene, Text text) { scene.camera.zoom = numberIn(text); });
    flags.add("--position", "X,Y,Z", "The eye, in the world",
              [](Scene& scene, Text text) { scene.camera.position = vectorIn<3>(text); });
    flags.add("--target", "X,Y,Z", "What the eye looks at, and slices pass through",
              [](Scene& scene, Text text) { scene.camera.target = vectorIn<3>(text); });
    flags.add("--up", "X,Y,Z", "The direction that is up in the image",
              [](Scene& scene, Text text) { scene.camera.up = vectorIn<3>(text); });
    flags.add("--fov", "DEGREES", "The vertical angle of view; 30 by default",
              [](Scene& scene, Text text) { scene.camera.fov = numberIn(text); });
}

void declareLightFlags(Command& command, SceneEdits& edits) {
    const EditFlags flags{command, edits};
    command.each(
        "--light",
        [&edits](Text text) {
            const Light light =
                withContext("--light " + printable(text), [&] { return lightIn(text); });
            // Those that are typed take the place of the scene's.
            edits.insert(edits.begin(), [](Scene& scene) { scene.lighting.lights.clear(); });
            edits.emplace_back([=](Scene& scene) { scene.lighting.lights.push_back(light); });
        },
        "X,Y,Z[:COLOR]", "A distant light in this direction of the world; up to three");
    flags.add("--shadows", "", "Let the lights cast shadows",
              [](Scene& scene, Text) { scene.lighting.shadows = true; });
    flags.add("--no-shadows", "", "Turn the scene's shadows off",
              [](Scene& scene, Text) { scene.lighting.shadows = false; });
    flags.add("--occlusion", "SHARE", "Darken creases and hollows, from 0 to 1",
              [](Scene& scene, Text text) { scene.lighting.occlusion = numberIn(text); });
}

void declareAnnotationFlags(Command& command, SceneEdits& edits) {
    const EditFlags flags{command, edits};
    flags.addSwitch("--scale-bar", "A bar of a round length, true at the target's depth",
                    &Annotations::scaleBar);
    flags.add("--scale-length", "LENGTH", "A scale bar of this length, in the volume's unit",
              [](Scene& scene, Text text) { scene.annotations.scaleLength = numberIn(text); });
    flags.addSwitch("--color-bar,--colorbar", "Each layer's colours and values, or its labels",
                    &Annotations::colorBar);
    flags.addSwitch("--orientation", "The world's axes, in a corner", &Annotations::orientation);
    flags.addSwitch("--letters", "The direction that each edge faces: R, L, A, P, S, I",
                    &Annotations::letters);
    flags.addSwitch("--time-stamp", "The time, or the time step", &Annotations::time);
    flags.add("--step-seconds", "SECONDS", "The time between steps, in place of the file's",
              [](Scene& scene, Text text) { scene.annotations.stepSeconds = numberIn(text); });
    flags.add("--caption", "TEXT", "A line at the top left",
              [](Scene& scene, Text text) { scene.annotations.caption = text; });
    flags.add("--annotation-color", "COLOR", "By default white or black, to suit the background",
              [](Scene& scene, Text text) { scene.annotations.color = parseColor(text); });
    flags.add("--annotation-size", "FACTOR", "Scales their text and lines, from 0.25 to 4",
              [](Scene& scene, Text text) { scene.annotations.size = numberIn(text); });
    flags.add(
        "--no-annotations", "", "Leave out those of the scene",
        [](Scene& scene, Text) { scene.annotations = {}; }, EditFlags::Turn::First);
}

void declareFilmFlags(Command& command, SceneEdits& edits) {
    const EditFlags flags{command, edits};
    flags.add("--orbit", "FRAMES", "One turn about the volume", [](Scene& scene, Text text) {
        scene.film.orbit = true;
        scene.film.frames = framesIn(text);
    });
    flags.add("--time-series", "", "Every time step in turn",
              [](Scene& scene, Text) { scene.film.timeSeries = true; });
    flags.add("--frames", "N", "The film's length, where not one frame a time step",
              [](Scene& scene, Text text) { scene.film.frames = framesIn(text); });
    flags.add("--fps", "RATE", "Frames a second in an .mp4; 30 by default",
              [](Scene& scene, Text text) { scene.film.fps = numberIn(text); });
}

}  // namespace lucivox::cli
