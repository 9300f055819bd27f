#include <lucivox/scene/png_scene.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/io/byte_stream.hpp>
#include <lucivox/io/png_file.hpp>

namespace lucivox {

std::optional<std::string> sceneTextInPng(const std::filesystem::path& path) {
    try {
        const PngFile png{openFile(path)->mapped()};
        const auto found = png.texts.find(std::string{pngSceneKeyword});
        return found == png.texts.end() ? std::nullopt : std::optional{found->second};
    } catch (const Error&) {
        return {};  // whatever else it is, a reader will say
    }
}

}  // namespace lucivox
