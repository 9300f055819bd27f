#include "ui/file_commands.hpp"

#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/scene_file.hpp>
#include <lucivox/volume/samples.hpp>

#include "ui/fields.hpp"
#include "ui/file_browser.hpp"

namespace lucivox::viewer {
namespace {

using Path = std::filesystem::path;

std::vector<std::string> volumeEndings() {
    std::vector<std::string> endings;
    for (const FormatSummary& format : listFormats())
        endings.insert(endings.end(), format.extensions.begin(), format.extensions.end());
    return endings;
}

Path suggestedFile(Workspace& work, const char* ending) {
    std::string name = documentName(work);
    if (isSample(name)) name.erase(0, samplePrefix.size());
    name = name.substr(0, name.find('.', 1));
    // A volume's own .json is often its metadata, which must not be offered for replacing.
    std::error_code absent;
    const bool taken =
        work.document.file().empty() && exists(workFolder(work) / (name + ending), absent);
    return workFolder(work) / (name + (taken ? "-view" : "") + ending);
}

/// Asks about a plugin's source among the inputs, and returns the others.
std::vector<std::string> offerPlugin(Context& ui, std::vector<std::string> inputs) {
    if (const auto source = std::ranges::find_if(inputs, isPluginSource); source != inputs.end())
        ui.dialogs.ask("Compile and run this plugin?",
                       fmt::format("{} is a program, and can do whatever you can on this computer. "
                                   "Run it only if you trust "
                                   "its author. It is compiled again each time that it is saved.",
                                   *source),
                       {{"Run", [&ui, file = *source] { ui.work.watchPlugin(file); }}});
    std::erase_if(inputs, isPluginSource);
    return inputs;
}

class ExportDialog : public Dialog {
public:
    explicit ExportDialog(Context& ui)
        : ui_{ui},
          shown_{ui.work.paneSizes.at(ui.work.session().mainPane())},
          size_{shown_},
          marks_{ui.work.scene().annotations} {}

    std::optional<Outcome> draw(const std::optional<KeyPress>& key) override {
        const std::vector<std::string> multiples{"1×", "2×", "4×", "8×"};
        const auto multiple = [&](size_t i) {
            return min(shown_ * std::exp2(i), double{maxImageSide});
        };
        size_t chosen = 0;
        while (chosen < multiples.size() && multiple(chosen) != size_) ++chosen;
        row("Size");
        if (const auto picked = segments("multiple", multiples, chosen)) size_ = multiple(*picked);
        row("Width, height", "The view keeps its height; a wider image shows more at the sides");
        numberFields("size", &size_.x, 2,
                     {.min = 1, .max = maxImageSide, .unit = "px", .speed = 4});
        size_ = round(size_);
        row("Smooth edges", "At least four rays for each pixel");
        toggle("smooth", smooth_);
        row("Transparent", "Leaves the background out");
        toggle("transparent", transparent_);
        ImGui::Separator();
        for (const auto& [name, on] : {std::pair{"Scale bar", &marks_.scaleBar},
                                       {"Colour bar", &marks_.colorBar},
                                       {"Axes", &marks_.orientation},
                                       {"Edge letters", &marks_.letters},
                                       {"Time stamp", &marks_.time}}) {
            row(name);
            toggle(name, *on);
        }
        row("Caption");
        ImGui::InputText("##caption", &marks_.caption);

        const auto pressed = dialogButtons({"Export…"}, key);
        if (!pressed) return {};
        if (*pressed > 0) return Outcome{};
        return [&ui = ui_, scene = exported()] {
            browse(ui.dialogs,
                   {FileRequest::Purpose::Save,
                    "Export an image",
                    suggestedFile(ui.work, ".png"),
                    {".png"},
                    [&ui, scene](const Path& path) { ui.work.exportImage(scene, path); }});
        };
    }

private:
    [[nodiscard]] Scene exported() const {
        const Session& session = ui_.work.session();
        Scene scene = session.sceneOf(session.mainPane(), shown_);
        scene.size = size_;
        scene.annotations = marks_;
        if (transparent_) scene.background = glm::dvec4{0};
        if (smooth_)
            scene.samples =
                std::max(4, scene.samples.value_or(ui_.work.plugins.at(scene.plugin).samples));
        return scene;
    }

    Context& ui_;
    glm::dvec2 shown_, size_;
    Annotations marks_;
    bool smooth_ = false, transparent_ = false;
};

}  // namespace

void afterSettlingChanges(Context& ui, const std::function<void()>& then) {
    if (!ui.work.document.modified() || ui.work.session().empty()) return then();
    ui.dialogs.ask("Save the changes?",
                   fmt::format("{} has changes that are not saved.", documentName(ui.work)),
                   {{"Save", [&ui, then] { saveScene(ui, then); }}, {"Discard", then}});
}

void openInputs(Context& ui, const std::vector<std::string>& given) {
    const std::vector<std::string> inputs = offerPlugin(ui, given);
    if (inputs.empty()) return;
    afterSettlingChanges(ui, [&ui, inputs] {
        ui.rulers.clear();
        ui.work.open(inputs);
    });
}

void openDropped(Context& ui, const std::vector<std::string>& inputs) {
    if (std::ranges::any_of(inputs, isSceneFile)) return openInputs(ui, inputs);
    if (const auto volumes = offerPlugin(ui, inputs); !volumes.empty()) ui.work.addLayers(volumes);
}

void browseToOpen(Context& ui) {
    std::vector<std::string> endings = volumeEndings();
    endings.insert(endings.end(), {".json", ".cu"});
    browse(ui.dialogs,
           {FileRequest::Purpose::OpenFileOrFolder, "Open a volume, a scene or a plugin",
            workFolder(ui.work), endings, [&ui](const Path& path) { openInputs(ui, {path}); }});
}

void browseToAdd(Context& ui) {
    browse(ui.dialogs, {FileRequest::Purpose::OpenFileOrFolder, "Add a layer", workFolder(ui.work),
                        volumeEndings(), [&ui](const Path& path) { ui.work.addLayers({path}); }});
}

void saveScene(Context& ui, const std::function<void()>& then) {
    const Path file = ui.work.document.file();
    if (file.empty()) return saveSceneAs(ui, then);
    if (ui.work.save(file) && then) then();
}

void saveSceneAs(Context& ui, const std::function<void()>& then) {
    browse(ui.dialogs, {FileRequest::Purpose::Save,
                        "Save the scene",
                        suggestedFile(ui.work, ".json"),
                        {".json"},
                        [&ui, then](const Path& path) {
                            if (ui.work.save(path) && then) then();
                        }});
}

void showExportDialog(Context& ui) {
    ui.dialogs.show("Export an image", 440, std::make_unique<ExportDialog>(ui));
}

Path workFolder(Workspace& work) {
    if (!work.document.file().empty()) return work.document.file().parent_path();
    if (work.session().empty() || isSample(work.scene().layers[0].file)) return {};
    return (Path{work.scene().layers[0].file} / "").parent_path().parent_path();
}

std::string documentName(Workspace& work) {
    if (!work.document.file().empty()) return work.document.file().filename();
    if (work.session().empty()) return {};
    return (Path{work.scene().layers[0].file} / "").parent_path().filename();
}

}  // namespace lucivox::viewer
