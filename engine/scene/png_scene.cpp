#include <lucivox/scene/png_scene.hpp>

#include <spng.h>

#include <cstdio>
#include <vector>

#include <lucivox/core/handle.hpp>

namespace lucivox {

std::optional<std::string> sceneTextInPng(const std::filesystem::path& path) {
    if (std::error_code absent; !is_regular_file(path, absent)) return {};
    const Handle<FILE*, fclose> file{fopen(path.c_str(), "rbe")};
    const Handle<spng_ctx*, spng_ctx_free> png{spng_ctx_new(0)};
    constexpr size_t mostText = 64 << 20;
    spng_ihdr header{};
    uint32_t count = 0;
    if (!file || spng_set_chunk_limits(png.get(), mostText, 2 * mostText) != 0 ||
        spng_set_png_file(png.get(), file.get()) != 0 || spng_get_ihdr(png.get(), &header) != 0 ||
        spng_get_text(png.get(), nullptr, &count) != 0)
        return {};
    std::vector<spng_text> texts(count);
    if (spng_get_text(png.get(), texts.data(), &count) != 0) return {};
    for (const spng_text& text : texts)
        if (text.keyword == pngSceneKeyword && text.text) return text.text;
    return {};
}

}  // namespace lucivox
