#include "ui/actions.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

#include <lucivox/core/error.hpp>

#include "ui/file_commands.hpp"
#include "ui/help.hpp"
#include "ui/imgui.hpp"

namespace lucivox::viewer {
namespace {

constexpr int ctrl = GLFW_MOD_CONTROL, ctrlShift = GLFW_MOD_CONTROL | GLFW_MOD_SHIFT;

bool always() { return true; }

}  // namespace

std::string Action::keyName() const {
    static const std::map<int, std::string> names{{0, ""},
                                                  {GLFW_KEY_SPACE, "Space"},
                                                  {GLFW_KEY_ESCAPE, "Esc"},
                                                  {GLFW_KEY_TAB, "Tab"},
                                                  {GLFW_KEY_F1, "F1"},
                                                  {GLFW_KEY_LEFT, "←"},
                                                  {GLFW_KEY_RIGHT, "→"},
                                                  {GLFW_KEY_UP, "↑"},
                                                  {GLFW_KEY_DOWN, "↓"}};
    return fmt::format(
        "{}{}{}", key.mods & ctrl ? "Ctrl+" : "", key.mods & GLFW_MOD_SHIFT ? "Shift+" : "",
        names.contains(key.key) ? names.at(key.key) : std::string(1, static_cast<char>(key.key)));
}

Actions::Actions(Context& ui) : ui_{ui} {
    addFileActions();
    addViewActions();
    addNavigationActions();
    all_.push_back(
        {"Help", "Mouse and keys", {GLFW_KEY_F1}, [this] { showHelp(ui_, *this); }, always});
    all_.push_back({"Help", "About Lucivox", {}, [this] { showAbout(ui_); }, always});
}

void Actions::addFileActions() {
    Context& ui = ui_;
    Document& document = ui.work.document;
    const auto close = [&ui] {
        ui.rulers.clear();
        ui.work.close();
    };
    all_ = {
        {"File", "Open…", {'O', ctrl}, [&] { browseToOpen(ui); }, always},
        {"File", "Add a layer…", {'O', ctrlShift}, [&] { browseToAdd(ui); }},
        {"File", "Save", {'S', ctrl}, [&] { saveScene(ui); }, {}, {}, true},
        {"File", "Save as…", {'S', ctrlShift}, [&] { saveSceneAs(ui); }},
        {"File", "Export an image…", {'E', ctrl}, [&] { showExportDialog(ui); }},
        {"File",
         "Close",
         {'W', ctrl},
         [&ui, close] { afterSettlingChanges(ui, close); },
         {},
         {},
         true},
        {"File",
         "Quit",
         {'Q', ctrl},
         [&] { afterSettlingChanges(ui, [&] { ui.quit = true; }); },
         always},
        {"Edit", "Undo", {'Z', ctrl}, [&] { document.undo(); }, [&] { return document.canUndo(); }},
        {"Edit",
         "Redo",
         {'Z', ctrlShift},
         [&] { document.redo(); },
         [&] { return document.canRedo(); }},
        {nullptr, "Redo", {'Y', ctrl}, [&] { document.redo(); }}};

    const auto addTool = [&](const char* name, int key, Tool tool) {
        all_.push_back({"Edit",
                        name,
                        {key},
                        [&ui, tool] { ui.tool = tool; },
                        {},
                        [&ui, tool] { return ui.tool == tool; },
                        tool == Tool::Navigate});
    };
    addTool("Navigate", 'V', Tool::Navigate);
    addTool("Window and level", 'W', Tool::Window);
    addTool("Ruler", 'M', Tool::Ruler);
    all_.push_back({"Edit",
                    "Clear rulers",
                    {GLFW_KEY_ESCAPE},
                    [&] { ui.rulers.clear(); },
                    [&] { return !ui.rulers.empty(); }});
}

void Actions::addViewActions() {
    Context& ui = ui_;
    Session& session = ui.work.session();
    const auto addLayout = [&](const char* name, int key, Layout layout,
                               std::optional<size_t> slice) {
        all_.push_back({"View",
                        name,
                        {key},
                        [=, &session] {
                            session.layout = layout;
                            session.loneSlice = slice.value_or(session.loneSlice);
                        },
                        {},
                        [=, &session] {
                            return session.layout == layout &&
                                   (!slice || slice == session.loneSlice);
                        }});
    };
    addLayout("3D", '1', Layout::Volume, {});
    addLayout("Axial", '2', Layout::Slice, 0);
    addLayout("Coronal", '3', Layout::Slice, 1);
    addLayout("Sagittal", '4', Layout::Slice, 2);
    addLayout("Four panes", '5', Layout::Four, {});

    const auto addSwitch = [&](const char* name, int key, bool& on) {
        all_.push_back({"View",
                        name,
                        {key},
                        [&on] { on = !on; },
                        {},
                        [&on] { return on; },
                        key == GLFW_KEY_TAB});
    };
    addSwitch("Panels", GLFW_KEY_TAB, ui.showsPanels);
    addSwitch("Overlays", 'H', ui.showsOverlays);

    const auto isFlat = [&] { return session.scene.camera.projection == Projection::Orthographic; };
    all_.push_back({"Camera", "Fit", {'F'}, [&] { ui.work.fit(); }});
    all_.push_back({"Camera",
                    "Orthographic",
                    {'O'},
                    [&session, isFlat] {
                        session.scene.camera.projection =
                            isFlat() ? Projection::Perspective : Projection::Orthographic;
                    },
                    {},
                    isFlat});
    constexpr std::array sides{"Anterior", "Posterior", "Left", "Right", "Superior", "Inferior"};
    for (size_t i = 0; i < sides.size(); ++i)
        all_.push_back({"Camera",
                        sides.at(i),
                        {sides.at(i)[0]},
                        [&ui, i] { ui.work.lookFrom(static_cast<StandardView>(i)); },
                        {},
                        {},
                        i == 0});
}

void Actions::addNavigationActions() {
    Context& ui = ui_;
    Workspace& work = ui.work;
    const auto scroll = [&](int steps) {
        return [&ui, &work, steps] {
            Session& session = work.session();
            const size_t pane = ui.pointedPane.value_or(volumePane);
            session.slices.scroll(pane == volumePane ? session.loneSlice : pane, steps,
                                  work.layer().volume->info(), boundsOf(session.scene));
        };
    };
    const auto step = [&](int steps) {
        return [&work, steps] {
            const int frames = frameCount(work.scene());
            work.playback.seek((work.playback.wanted() + steps + frames) % frames);
        };
    };
    all_.push_back({nullptr, "Next slice", {GLFW_KEY_UP}, scroll(1)});
    all_.push_back({nullptr, "Previous slice", {GLFW_KEY_DOWN}, scroll(-1)});
    all_.push_back({nullptr, "Play or pause", {GLFW_KEY_SPACE}, [&] {
                        work.playback.playing = !work.playback.playing;
                    }});
    all_.push_back({nullptr, "Next time step", {GLFW_KEY_RIGHT}, step(1)});
    all_.push_back({nullptr, "Previous time step", {GLFW_KEY_LEFT}, step(-1)});
}

const Action& Actions::named(std::string_view name) const {
    const auto found = std::ranges::find(all_, name, &Action::name);
    if (found == all_.end()) fail("there is no action \"{}\"", name);
    return *found;
}

bool Actions::allows(const Action& action) const {
    return action.enabled ? action.enabled() : !ui_.work.session().empty();
}

void Actions::finishFrame() {
    const bool busy =
        ImGui::GetIO().WantTextInput || ImGui::IsAnyItemActive() || ui_.dialogs.showing();
    if (ui_.key && !busy)
        for (const Action& action : all_)
            if (action.key == ui_.key && allows(action)) request(action);
    if (!requested_) return;
    ui_.work.attempt(std::exchange(requested_, nullptr));
    redrawWithin(0);
}

}  // namespace lucivox::viewer
