#include <lucivox/scene/import_presets.hpp>

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <lucivox/io/text.hpp>
#include <lucivox/scene/import_json.hpp>
#include <lucivox/scene/import_slicer.hpp>
#include <lucivox/scene/settings_file.hpp>

namespace lucivox {

std::vector<Preset> readPresets(const std::filesystem::path& path) {
    const std::string text = readSettingsFile(path);
    return withContext(path.string(), [&] {
        auto presets =
            looksLikeJson(text) ? parseJsonPresets(text) : std::vector{parseSlicerPreset(text)};
        std::map<std::string, int> uses;
        for (Preset& one : presets) {
            one.name = printable(one.name.empty() ? path.stem().stem().string() : one.name);
            if (one.transfer.empty())
                fail("{} has neither colours nor opacities", excerpt(one.name));
            if (const int use = ++uses[lowerCase(one.name)]; use > 1)
                one.name += fmt::format(" {}", use);
        }
        return presets;
    });
}

std::optional<std::string> presetFile(const std::string& nameOrFile) {
    if (nameOrFile.find_first_of("./") == std::string::npos) return {};
    // Both a file's name and a preset's may hold a colon.
    size_t end = nameOrFile.size();
    for (std::error_code absent; !std::filesystem::exists(nameOrFile.substr(0, end), absent);) {
        const size_t colon = end == 0 ? std::string::npos : nameOrFile.rfind(':', end - 1);
        if (colon == std::string::npos) break;
        end = colon;
    }
    return nameOrFile.substr(0, end);
}

Preset findPreset(const std::string& nameOrFile) {
    const std::string file = presetFile(nameOrFile).value_or("");
    if (file.empty()) return preset(nameOrFile);
    const size_t end = file.size();
    const std::vector<Preset> presets = readPresets(file);
    std::vector<std::string> names;
    names.reserve(presets.size());
    for (const Preset& one : presets) names.push_back(one.name);
    if (end < nameOrFile.size())
        return presets[withContext(file,
                                   [&] { return choose(nameOrFile.substr(end + 1), names); })];
    if (presets.size() > 1)
        fail("{0}: holds {1} presets; choose one as {0}:NAME, from: {2}", file, names.size(),
             fmt::join(names, ", "));
    return presets[0];
}

}  // namespace lucivox
