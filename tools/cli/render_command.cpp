#include <lucivox/io/text.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "commands.hpp"
#include "render_options.hpp"
#include "render_output.hpp"
#include "render_team.hpp"
#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

void declareRender(Command& command, RenderOptions& options) {
    command.text("-o,--output", options.output, "FILE",
                 "image.png, image.npy, frame-%04d.png, film.mp4, or {name}.png with --each");
    command.each(
        "--bits",
        [&](const std::string& text) {
            options.bits = lookUp<int>("--bits", text, {{"8", 8}, {"16", 16}});
        },
        "8|16", "For each channel of a PNG");
    command.text("--save-scene", options.saveScene, "FILE",
                 "Write the scene, with the flags applied");
    command.toggle("--watch", options.watch,
                   "Draw again whenever the scene file or the plugin's source is saved");
    declareSceneFlags(command, options.scene);

    command.group("Annotations");
    declareAnnotationFlags(command, options.scene.edits);

    command.group("Films and batches");
    declareFilmFlags(command, options.scene.edits);
    command.number("--still", options.still, 0, maxFilmFrames, "Draw only this frame of the film");
    command.toggle("--each", options.scene.each,
                   "Draw the volumes one at a time, and not as layers");
    command.toggle("--resume", options.resume,
                   "Keep the frames or images that are already written");
}

void checkRenderFlags(const RenderOptions& options) {
    if (options.output.empty() && options.saveScene.empty())
        fail("--output is required, as in -o image.png");
    if (!options.saveScene.empty() && !lowerCase(options.saveScene).ends_with(".json"))
        fail("--save-scene {}: the name must end in .json", options.saveScene);
    if (options.watch && (options.output.empty() || namesEachInput(options.output)))
        fail("--watch: needs one output, as in -o image.png");
    if (options.output.empty()) return;
    const Destination destination{options.output};
    if (options.bits != 8 && formatOf(options.output) != FigureFormat::Png)
        fail("--bits {}: is for a PNG", options.bits);
    if (options.still && destination.isVideo()) fail("--still: needs a .png or .npy to write");
    if (options.scene.each && namesEachInput(options.output)) {
        if (options.still || !options.saveScene.empty())
            fail("--still and --save-scene are for one scene, not for one a file");
    } else if (namesEachInput(options.output)) {
        fail("{}: has a place for each input's name; add --each", options.output);
    } else if (options.resume && destination.isVideo()) {
        fail("--resume: a video cannot be continued; write numbered PNGs, as in frame-%04d.png");
    }
}

void renderInputs(const RenderOptions& options) {
    if (namesEachInput(options.output)) return renderBatch(options, interruptibleProgress());
    if (options.watch) return renderOnEachSave(options, interruptibleProgress());
    Job job = startJob(options.scene);
    renderScene(options, job.renderer, std::move(job.scene), interruptibleProgress());
}

void runRender(const RenderOptions& options) {
    checkRenderFlags(options);
    withTeam(options, renderInputs);
}

}  // namespace

void renderScene(const RenderOptions& options, Renderer& renderer, Scene scene,
                 Progress& progress) {
    const OutputGuard guard{options.scene, scene};
    Team* const team = options.scene.machine.team;
    if (!options.saveScene.empty() && (!team || team->rank == 0)) {
        guard.check(options.saveScene);
        writeScene(scene, options.saveScene);
    }
    if (options.output.empty()) return;
    if (formatOf(options.output) == FigureFormat::Npy && scene.annotations != Annotations{})
        printMessage("a .npy holds the plugin's own numbers, with no annotations");

    const Destination destination{options.output};
    FilmOptions film{.bits = options.bits, .resume = options.resume};
    if (options.scene.each) film.files = volumeInputs(options.scene);
    FigureOptions figure{options.bits};
    const bool isFilm = destination.wantsFilm(scene) || options.scene.each;
    if (team &&
        shareWork(*team, renderer, scene, isFilm && !options.still && !destination.isVideo()))
        film.team = team;
    if (isFilm || options.still) {
        completeFilm(scene, film);
        if (!options.still) return renderFilm(renderer, scene, destination, film, guard, progress);
        std::tie(scene, figure.step) = filmFrame(renderer, scene, *options.still, film);
    } else if (options.resume) {
        fail("--resume: is for films and batches, and this is one image");
    }
    const auto path = destination.numbered ? destination.frames(*options.still) : destination.file;
    guard.check(path);
    const TerminalProgress watcher{progress};
    writeFigure(renderer, scene, path, figure, progress);
}

void addRender(Command& root) {
    root.add("render", "Draw volumes into an image or a film", declareRender, runRender);
}

}  // namespace lucivox::cli
