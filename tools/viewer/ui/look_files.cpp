#include "ui/look_files.hpp"

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>
#include <lucivox/scene/import_labels.hpp>
#include <lucivox/scene/import_presets.hpp>

#include "model/scene_edits.hpp"
#include "ui/file_browser.hpp"
#include "ui/file_commands.hpp"
#include "ui/widgets.hpp"

namespace lucivox::viewer {
namespace {

void usePreset(Workspace& work, const Preset& preset) {
    applyPreset(work.scene(), work.selected, work.schema(), preset);
    for (const std::string& note : preset.notes)
        work.tell(Notice::Kind::Note, fmt::format("{}: {}", preset.name, note));
}

class PresetChoice : public Dialog {
public:
    PresetChoice(Workspace& work, std::vector<Preset> presets)
        : work_{work}, presets_{std::move(presets)} {}

    std::optional<Outcome> draw(const std::optional<KeyPress>& key) override {
        ImGui::BeginChild("presets", {0, std::min(dp(300), screenSize().y / 2)});
        for (size_t i = 0; i < presets_.size(); ++i) {
            const IdScope scope{i};
            if (entry(presets_[i].name, i == chosen_, {}, ImGuiSelectableFlags_DontClosePopups))
                chosen_ = i;
        }
        ImGui::EndChild();
        const auto pressed = dialogButtons({"Apply"}, key);
        if (!pressed) return {};
        if (*pressed > 0) return Outcome{};
        return [&work = work_, preset = presets_[chosen_]] { usePreset(work, preset); };
    }

private:
    Workspace& work_;
    std::vector<Preset> presets_;
    size_t chosen_ = 0;
};

void importLabels(Context& ui, const std::filesystem::path& path) {
    const auto use = [&ui](const std::vector<Label>& labels) {
        return [&ui, labels] { ui.work.layer().labels = labels; };
    };
    try {
        use(readLabelTable(path))();
    } catch (const Error&) {
        // Any failure but doubt about the dialect comes again here, and is reported.
        const auto asSlicer = use(readLabelTable(path, LabelDialect::Slicer));
        const auto asFreeSurfer = use(readLabelTable(path, LabelDialect::FreeSurfer));
        ui.dialogs.ask("Which program wrote this table?",
                       "Its last column is opacity to 3D Slicer, and transparency to FreeSurfer.",
                       {{"3D Slicer", asSlicer}, {"FreeSurfer", asFreeSurfer}});
    }
}

}  // namespace

void browseForPreset(Context& ui) {
    browse(ui.dialogs, {FileRequest::Purpose::Open,
                        "Import a preset",
                        workFolder(ui.work),
                        {".json", ".vp", ".ctbl", ".txt"},
                        [&ui](const std::filesystem::path& path) {
                            std::vector<Preset> presets = readPresets(path);
                            if (presets.size() == 1) return usePreset(ui.work, presets[0]);
                            ui.dialogs.show(
                                "Choose a preset", 440,
                                std::make_unique<PresetChoice>(ui.work, std::move(presets)));
                        }});
}

void browseToSavePreset(Context& ui, const TransferFunction& transfer) {
    Preset saved{.transfer = transfer};
    saved.log = ui.work.layer().log;
    saved.gradientOpacity = ui.work.layer().gradientOpacity;
    browse(ui.dialogs, {FileRequest::Purpose::Save,
                        "Save the preset",
                        workFolder(ui.work) / "preset.json",
                        {".json"},
                        [&ui, saved](const std::filesystem::path& path) {
                            writeFile(path, formatPreset(saved));
                            ui.work.tell(Notice::Kind::Done, "Saved " + path.filename().string());
                        }});
}

void browseForLabels(Context& ui) {
    browse(ui.dialogs, {FileRequest::Purpose::Open,
                        "Import a label table",
                        workFolder(ui.work),
                        {".txt", ".ctbl", ".csv", ".tsv", ".label", ".lut", ".json"},
                        [&ui](const std::filesystem::path& path) { importLabels(ui, path); }});
}

}  // namespace lucivox::viewer
