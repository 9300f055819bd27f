#include <lucivox/io/format_manifest.hpp>

#include <algorithm>
#include <nlohmann/json.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

void refuseUnknownKeys(const nlohmann::json& object, const std::vector<std::string>& known) {
    for (const auto& item : object.items())
        if (std::ranges::find(known, item.key()) == known.end())
            fail("unknown key \"{}\"; {}", item.key(), suggest(item.key(), known));
}

Signature parseSignature(const nlohmann::json& json) {
    refuseUnknownKeys(json, {"offset", "within", "text", "hex", "weak"});
    Signature signature{.offset = json.value("offset", size_t{0}),
                        .within = json.value("within", size_t{0}),
                        .bytes = json.value("text", ""),
                        .weak = json.value("weak", false)};
    signature.bytes += decodeHex(json.value("hex", ""));
    if (signature.bytes.empty()) fail("a signature needs \"text\" or \"hex\"");
    return signature;
}

FormatManifest parseManifest(const std::string& text) try {
    const auto json = nlohmann::json::parse(text);
    refuseUnknownKeys(json, {"description", "extensions", "signatures", "folder_markers", "folders",
                             "headerless"});
    using Names = std::vector<std::string>;
    FormatManifest manifest;
    manifest.description = json.at("description");
    for (const auto& extension : json.value("extensions", Names{}))
        manifest.extensions.push_back(lowerCase(extension));
    for (const auto& signature : json.value("signatures", nlohmann::json::array()))
        manifest.signatures.push_back(parseSignature(signature));
    manifest.folderMarkers = json.value("folder_markers", Names{});
    using enum FormatManifest::Folders;
    manifest.folders =
        lookUp<FormatManifest::Folders>("folders", json.value("folders", "none"),
                                        {{"none", None}, {"files", Files}, {"tree", Tree}});
    manifest.headerless = json.value("headerless", false);
    return manifest;
} catch (const nlohmann::json::exception& error) {
    fail("{}", error.what());
}

}  // namespace

std::vector<FormatManifest> readFormatManifests() {
    constexpr std::string_view suffix = ".format.json";
    std::vector<FormatManifest> manifests;
    for (const auto& folder : pluginFolders()) {
        for (const auto& entry : std::filesystem::directory_iterator{folder}) {
            std::string name = entry.path().filename();
            if (!name.ends_with(suffix) || name.starts_with('.')) continue;
            name.resize(name.size() - suffix.size());
            if (std::ranges::count(manifests, name, &FormatManifest::name) > 0) continue;
            const auto text = readFile(entry);
            auto& manifest = manifests.emplace_back(
                withContext(entry.path().string(), [&] { return parseManifest(text); }));
            manifest.name = name;
            manifest.module = folder / (name + ".format.so");
        }
    }
    std::ranges::sort(manifests, {}, &FormatManifest::name);
    return manifests;
}

std::vector<FormatSummary> listFormats() {
    const auto manifests = readFormatManifests();
    return {manifests.begin(), manifests.end()};
}

}  // namespace lucivox
