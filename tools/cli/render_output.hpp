#pragma once

#include <lucivox/figure/film.hpp>

#include "output_guard.hpp"

namespace lucivox::cli {

/// Where one picture or one film goes.
struct Destination {
    std::filesystem::path file;  ///< for a picture or a video
    NumberedName frames;
    bool numbered = false;  ///< whether the user asked for frames

    explicit Destination(const std::string& output);

    [[nodiscard]] bool isVideo() const { return formatOf(file) == FigureFormat::Mp4; }
    [[nodiscard]] bool wantsFilm(const Scene& scene) const {
        return scene.film.moves() || numbered || isVideo();
    }
};

/// Where the scene names no motion, a film is of its time steps. Fails where nothing would move.
void completeFilm(Scene& scene, const FilmOptions& options);

void renderFilm(Renderer& renderer, const Scene& scene, const Destination& destination,
                const FilmOptions& options, const OutputGuard& guard, Progress& progress);

}  // namespace lucivox::cli
