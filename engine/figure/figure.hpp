#pragma once

#include <filesystem>

#include <lucivox/render/renderer.hpp>

// A figure is a scene's image with its annotations. The scene's volumes must be loaded.

namespace lucivox {

enum class FigureFormat { Png, Npy, Mp4 };

/// By the name's ending, in any letter case. Fails on any other.
[[nodiscard]] FigureFormat formatOf(const std::filesystem::path& path);

struct FigureOptions {
    int bits = 8;             ///< for each channel of a PNG: 8 or 16
    std::optional<int> step;  ///< for the time stamp, where that is not the scene's frame
};

/// Writes a .png, in bounded memory and with the scene inside it, or a .npy of what
/// Renderer::renderFloat() gives. The file appears only once it is whole.
void writeFigure(Renderer& renderer, const Scene& scene, const std::filesystem::path& path,
                 const FigureOptions& options = {}, Progress& progress = Progress::unwatched());

/// The pixels that writeFigure() puts in an 8-bit PNG.
[[nodiscard]] Image renderFigure(Renderer& renderer, const Scene& scene,
                                 Progress& progress = Progress::unwatched());

/// The scene file that a PNG carries. Its volumes are "input:1", "input:2" and so on, and it has
/// no film, paths, dataset names or layer names.
[[nodiscard]] std::string carriedScene(Scene scene, const PluginSchema& schema);

}  // namespace lucivox
