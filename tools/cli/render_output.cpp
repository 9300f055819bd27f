#include "render_output.hpp"

#include <algorithm>

#include <lucivox/core/error.hpp>
#include <lucivox/scene/loading.hpp>

#include "terminal_progress.hpp"

namespace lucivox::cli {

Destination::Destination(const std::string& output)
    : file{output}, frames{NumberedName::from(output)}, numbered{NumberedName::hasPlace(output)} {
    if (isVideo() && numbered) fail("{}: a video is one file, with no place for a number", output);
}

void completeFilm(Scene& scene, const FilmOptions& options) {
    const bool hasSteps = !options.files.empty() || frameCount(scene) > 1;
    const bool keysSteps = std::ranges::any_of(
        scene.film.keys, [](const KeyFrame& key) { return key.frame.has_value(); });
    if (!scene.film.moves() || (!options.files.empty() && !keysSteps)) scene.film.timeSeries = true;
    if (scene.film.timeSeries && !hasSteps)
        fail(
            "the volume has one time step; for a film use --orbit FRAMES, key frames in a scene "
            "file, or --each with a file for each step");
}

void renderFilm(Renderer& renderer, const Scene& scene, const Destination& destination,
                const FilmOptions& options, const OutputGuard& guard, Progress& progress) {
    const int frames = filmLength(renderer, scene, options);
    std::string result = destination.file;
    int written = frames;
    if (destination.isVideo()) {
        guard.check(destination.file);
        const TerminalProgress watcher{progress};
        writeVideo(renderer, scene, destination.file, options, progress);
    } else {
        for (int frame = 0; frame < frames; ++frame) guard.makeRoomFor(destination.frames(frame));
        const TerminalProgress watcher{progress};
        written = writeFrames(renderer, scene, destination.frames, options, progress);
        result = fmt::format("{} to {}", destination.frames(0).string(),
                             destination.frames(frames - 1).string());
    }
    if (!renderer.getsImages() || (options.team && options.team->rank > 0)) return;
    printMessage(fmt::format("wrote {} frames{}: {}", written,
                             written < frames ? fmt::format(" and kept {}", frames - written) : "",
                             result));
}

}  // namespace lucivox::cli
