#include <lucivox/figure/figure.hpp>

#include <algorithm>
#include <bit>

#include <lucivox/figure/shot.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/scene/scene_file.hpp>
#include <lucivox/volume/samples.hpp>

namespace lucivox {
namespace {

void writeNpy(const std::filesystem::path& path, const FloatImage& image) {
    // Padded so that the numbers start at byte 128.
    constexpr char headerLength = 118;
    const std::string header = fmt::format(
        "{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}, {}, 4)}}",
        std::endian::native == std::endian::little ? '<' : '>', image.size.y, image.size.x);
    PendingFile file{path};
    file.append("\x93NUMPY" + std::string{1, 0, headerLength, 0});
    file.append(fmt::format("{:<{}}\n", header, headerLength - 1));
    file.append({reinterpret_cast<const char*>(image.pixels.data()),
                 image.pixels.size() * sizeof(glm::vec4)});
    file.commit();
}

}  // namespace

FigureFormat formatOf(const std::filesystem::path& path) {
    const std::string name = lowerCase(path.native());
    if (name.ends_with(".png")) return FigureFormat::Png;
    if (name.ends_with(".npy")) return FigureFormat::Npy;
    if (name.ends_with(".mp4")) return FigureFormat::Mp4;
    fail("{}: the name must end in .png, .npy or, for a film, .mp4", path.string());
}

void writeFigure(Renderer& renderer, const Scene& scene, const std::filesystem::path& path,
                 const FigureOptions& options, Progress& progress) {
    const FigureFormat format = formatOf(path);
    if (format == FigureFormat::Mp4) fail("{}: one image needs a .png or .npy name", path.string());
    if (options.bits != 8 && options.bits != 16)
        fail("a PNG has 8 or 16 bits, not {}", options.bits);
    if (format == FigureFormat::Npy) {
        const FloatImage image = renderer.renderFloat(scene, progress);
        if (renderer.getsImages()) writeNpy(path, image);
        return;
    }

    const Shot shot{renderer, scene, options.step};
    const Overlay overlay = shot.overlay();
    std::optional<Shot::Png> png;
    if (renderer.getsImages()) png.emplace(shot, path, options.bits);
    int top = 0;
    const auto add = [&](const auto& band) {
        if (overlay.empty()) return png->add(band);
        auto marked = band;
        overlay.paint(marked, top);
        png->add(marked);
        top += band.size.y;
    };
    if (options.bits == 8) {
        renderer.renderBands(shot.framed(), add, progress);
    } else {
        renderer.renderDeepBands(shot.framed(), add, progress);
    }
    if (png) png->finish();
}

Image renderFigure(Renderer& renderer, const Scene& scene, Progress& progress) {
    const Shot shot{renderer, scene, {}};
    const Overlay overlay = shot.overlay();
    Image image = renderer.render(shot.framed(), progress);
    overlay.paint(image);
    return image;
}

std::string carriedScene(Scene scene, const PluginSchema& schema) {
    std::vector<std::string> files;
    for (Layer& layer : scene.layers) {
        // A DICOM series or an HDF5 dataset may be named after its patient, as a layer may.
        layer.open.dataset.clear();
        layer.name.clear();
        if (isSample(layer.file)) continue;
        const auto place = std::ranges::find(files, layer.file) - files.begin();
        if (place == std::ssize(files)) files.push_back(layer.file);
        layer.file = fmt::format("{}{}", inputPrefix, place + 1);
    }
    for (const ParameterSpec& parameter : schema.parameters)
        if (parameter.type == ParameterType::Texture) scene.params.erase(parameter.name);
    if (scene.plugin.find_first_of("./") != std::string::npos) scene.plugin = schema.name;
    scene.film = {};
    return formatScene(scene, {});
}

}  // namespace lucivox
