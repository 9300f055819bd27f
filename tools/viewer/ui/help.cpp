#include "ui/help.hpp"

#include <span>

#include <lucivox/core/error.hpp>
#include <lucivox/core/installation.hpp>

#include "ui/widgets.hpp"

namespace lucivox::viewer {
namespace {

/// A gesture or key and what it does; a heading has only the first.
using HelpLine = std::pair<std::string, std::string>;

const std::vector<HelpLine> mouseHelp{
    {"3D view", ""},
    {"Drag", "Orbit"},
    {"Right drag", "Pan"},
    {"Wheel", "Zoom to the pointer"},
    {"Ctrl+drag", "Roll"},
    {"Double-click", "Centre on that point"},
    {"Slices", ""},
    {"Drag", "Move the crosshair"},
    {"Wheel", "Go through the slices"},
    {"Right drag", "Window and level"},
    {"Shift+drag", "Pan"},
    {"Ctrl+wheel", "Zoom to the pointer"},
    {"Ctrl+drag", "Tilt the planes"},
    {"Transfer function", ""},
    {"Drag", "Move a point, or all"},
    {"Double-click", "Add a point"},
    {"Right-click", "Remove a point"},
    {"Wheel", "Zoom the values"},
};

class HelpDialog : public Dialog {
public:
    explicit HelpDialog(const Actions& actions) {
        for (const Action& action : actions.all())
            if (action.key.key != 0) keys_.emplace_back(action.keyName(), action.name);
    }

    std::optional<Outcome> draw(const std::optional<KeyPress>& key) override {
        const std::span keys{keys_};
        const float width = roomLeft().x / 3;
        const size_t half = (keys.size() + 1) / 2;
        drawColumn(mouseHelp, width);
        ImGui::SameLine(0, 0);
        drawColumn(keys.first(half), width);
        ImGui::SameLine(0, 0);
        drawColumn(keys.subspan(half), width);
        return dialogButtons({}, key) ? std::optional{Outcome{}} : std::nullopt;
    }

private:
    static void drawColumn(std::span<const HelpLine> lines, float width) {
        const float pitch = dp(24);
        Point place = cursorPlace();
        for (const auto& [gesture, effect] : lines) {
            paintText(place, {0, 0}, gesture, effect.empty() ? colors::accent : colors::dim,
                      effect.empty() ? Typeface::Bold : Typeface::Regular);
            paintText(place + dp(100, 0), {0, 0}, effect, colors::text);
            place.y += pitch;
        }
        ImGui::Dummy({width, pitch * static_cast<float>(lines.size())});
    }

    std::vector<HelpLine> keys_;
};

class AboutDialog : public Dialog {
public:
    explicit AboutDialog(const Machine& machine) : machine_{describe(machine)} {}

    std::optional<Outcome> draw(const std::optional<KeyPress>& key) override {
        paragraph(machine_, colors::text);
        paragraph(
            "Made with Dear ImGui and GLFW. The Inter and Fork Awesome fonts are under the SIL "
            "Open Font License 1.1.");
        return dialogButtons({}, key) ? std::optional{Outcome{}} : std::nullopt;
    }

private:
    std::string machine_;
};

}  // namespace

void showHelp(Context& ui, const Actions& actions) {
    ui.dialogs.show("Mouse and keys", 840, std::make_unique<HelpDialog>(actions));
}

void showAbout(Context& ui) {
    ui.dialogs.show(fmt::format("Lucivox {}", version()), 480,
                    std::make_unique<AboutDialog>(ui.work.thread.machine()));
}

std::string describe(const Machine& machine) {
    std::string text = fmt::format("Drawn on: {}.\n", machine.deviceName);
    if (!machine.whyNotCuda.empty()) text += fmt::format("No CUDA: {}.\n", machine.whyNotCuda);
    return text + (machine.path == DisplayPath::Interop
                       ? "CUDA writes straight into the window's textures."
                       : fmt::format("Frames are uploaded to OpenGL: {}.", machine.whyNoInterop));
}

}  // namespace lucivox::viewer
