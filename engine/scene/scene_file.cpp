#include <lucivox/scene/scene_file.hpp>

#include <strings.h>

#include <lucivox/core/files.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/scene/png_scene.hpp>
#include <lucivox/scene/scene_fields.hpp>
#include <lucivox/scene/settings_file.hpp>
#include <lucivox/volume/samples.hpp>

namespace lucivox {
namespace {

namespace fs = std::filesystem;

constexpr int sceneVersion = 1;

/// With the links in its folders followed, as ".." would follow them, but its own name kept.
fs::path physicalPath(const fs::path& path) {
    const fs::path whole = absolute(path.empty() ? "." : path);
    return weakly_canonical(whole.parent_path()) / whole.filename();
}

bool hasExtension(const fs::path& path, const char* extension) {
    return strcasecmp(path.extension().c_str(), extension) == 0;
}

bool isPath(const std::string& file) {
    return !file.empty() && !isSample(file) && !file.starts_with(inputPrefix);
}

/// Replaces every path in a scene by what `change` makes of it.
void changePaths(Scene& scene, const std::function<std::string(const std::string&)>& change) {
    for (Layer& layer : scene.layers)
        if (isPath(layer.file)) layer.file = change(layer.file);
    for (auto& entry : scene.params) {
        auto* text = std::get_if<std::string>(&entry.second);
        if (text && text->starts_with(filePrefix) && isPath(text->substr(filePrefix.size())))
            *text = std::string{filePrefix} + change(text->substr(filePrefix.size()));
    }
}

}  // namespace

bool isSceneFile(const fs::path& path) {
    if (hasExtension(path, ".png")) return sceneTextInPng(path).has_value();
    // A Zarr store's zarr.json stands for the store.
    return hasExtension(path, ".json") && path.filename() != "zarr.json";
}

Scene parseScene(std::string_view text, const fs::path& folder) {
    json::Json root = json::parse(text);
    if (root.contains("version")) {
        int version = 0;
        json::read(root["version"], version, "version");
        if (version != sceneVersion)
            fail("version: is {}, but this Lucivox reads version {}", version, sceneVersion);
        root.erase("version");
    }
    // The viewer keeps its panes there; they are no part of the picture.
    if (root.contains("viewer")) root.erase("viewer");
    Scene scene;
    json::read(root, scene, "");
    validate(scene);
    for (size_t i = 0; i < scene.layers.size(); ++i)
        if (scene.layers[i].file.empty()) fail("layers[{}].file: is missing", i);
    changePaths(scene, [&](const std::string& file) { return folder / file; });
    return scene;
}

std::string formatScene(const Scene& scene, const fs::path& folder) {
    Scene saved = scene;
    changePaths(saved, [&](const std::string& file) {
        return physicalPath(file).lexically_proximate(weakly_canonical(physicalPath(folder)));
    });
    json::Json root{{"version", sceneVersion}};
    root.update(json::write(saved));
    return json::pretty(root);
}

Scene readScene(const fs::path& path) {
    const std::optional<std::string> text =
        hasExtension(path, ".png") && exists(path) ? sceneTextInPng(path) : readSettingsFile(path);
    if (!text) fail("{}: carries no scene; only a PNG as Lucivox wrote it does", path.string());
    return withContext(path.string(), [&] { return parseScene(*text, path.parent_path()); });
}

void writeScene(const Scene& scene, const fs::path& path) {
    validate(scene);
    if (std::ranges::any_of(scene.layers, [](const Layer& layer) { return layer.file.empty(); }))
        fail("{}: a layer was made in memory and has no file to refer to", path.string());
    writeFile(path, formatScene(scene, path.parent_path()));
}

Scene sceneFromInputs(const std::vector<std::string>& inputs, const OpenOptions& open) {
    if (std::ranges::count_if(inputs, isSceneFile) > 1) fail("give one scene file at a time");
    const auto sceneFile = std::ranges::find_if(inputs, isSceneFile);
    Scene scene = sceneFile == inputs.end() ? Scene{} : readScene(*sceneFile);
    std::vector<std::string> volumes;
    std::ranges::remove_copy_if(inputs, std::back_inserter(volumes), isSceneFile);
    std::vector<bool> placed(volumes.size());
    for (Layer& layer : scene.layers) {
        if (!layer.file.starts_with(inputPrefix)) continue;
        const int64_t number = toInteger(layer.file.substr(inputPrefix.size())).value_or(0);
        if (number < 1 || number > std::ssize(volumes))
            fail("{}: has a place for {}, but {} volumes were given; name its volumes after it",
                 *sceneFile, excerpt(layer.file), volumes.size());
        layer.file = volumes[number - 1];
        if (open != OpenOptions{}) layer.open = open;
        placed[number - 1] = true;
    }
    for (size_t i = 0; i < volumes.size(); ++i)
        if (!placed[i]) scene.layers.push_back({.file = volumes[i], .open = open});
    return scene;
}

}  // namespace lucivox
