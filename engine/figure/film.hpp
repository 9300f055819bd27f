#pragma once

#include <lucivox/figure/figure.hpp>
#include <lucivox/figure/numbered_name.hpp>

// These take a loaded scene whose `film` says what moves. Reading, rendering and encoding overlap.

namespace lucivox {

struct FilmOptions {
    int bits = 8;  ///< as FigureOptions::bits
    /// Time steps kept one to a file. Each takes the place of the first, which the scene shows.
    std::vector<std::string> files;
    /// Keeps the frames that are on disk already, unless a PNG carries another scene.
    bool resume = false;
    /// Whose members each write a share of the numbered frames.
    Team* team = nullptr;
};

[[nodiscard]] int filmLength(Renderer& renderer, const Scene& scene,
                             const FilmOptions& options = {});

/// One frame of the film as a scene of its own, with its volumes, and the time step that it shows.
[[nodiscard]] std::pair<Scene, int> filmFrame(Renderer& renderer, const Scene& scene, int frame,
                                              const FilmOptions& options = {});

/// A .png or .npy for each frame. Returns how many were written and not kept.
int writeFrames(Renderer& renderer, const Scene& scene, const NumberedName& names,
                const FilmOptions& options = {}, Progress& progress = Progress::unwatched());

/// An .mp4, which needs ffmpeg. Its background is opaque.
void writeVideo(Renderer& renderer, Scene scene, const std::filesystem::path& path,
                const FilmOptions& options = {}, Progress& progress = Progress::unwatched());

}  // namespace lucivox
