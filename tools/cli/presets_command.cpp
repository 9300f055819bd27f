#include <lucivox/core/error.hpp>
#include <lucivox/scene/import_presets.hpp>

#include "commands.hpp"
#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

struct PresetsOptions {
    std::string name;
};

void declarePresets(Command& command, PresetsOptions& options) {
    command.text(
        "PRESET", options.name, "",
        "A name, FILE or FILE:NAME to print as a preset file; a file of several is listed");
}

void listBuiltInLooks() {
    fmt::print("Presets, for --preset:\n");
    for (const std::string& name : presetNames())
        fmt::print("  {:<18}{}\n", name, preset(name).description);
    fmt::print("\nColour maps, for --colormap:\n");
    for (const std::string& name : colormapNames())
        fmt::print("  {:<18}{}\n", name, colormapDescription(name));
}

void runPresets(const PresetsOptions& options) {
    if (options.name.empty()) return listBuiltInLooks();
    if (std::error_code absent; std::filesystem::is_regular_file(options.name, absent)) {
        if (const auto presets = readPresets(options.name); presets.size() > 1) {
            for (const Preset& one : presets) fmt::print("{}:{}\n", options.name, one.name);
            return;
        }
    }
    const Preset found = findPreset(options.name);
    printNotes(found.name, found.notes);
    fmt::print("{}", formatPreset(found));
}

}  // namespace

void addPresets(Command& root) {
    root.add("presets", "List presets and colour maps, or print one", declarePresets, runPresets);
}

}  // namespace lucivox::cli
