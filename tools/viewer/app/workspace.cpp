#include "app/workspace.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <lucivox/core/error.hpp>

#include <lucivox/core/installation.hpp>
#include <lucivox/figure/figure.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "app/app_window.hpp"
#include "app/clock.hpp"
#include "model/scene_edits.hpp"
#include "model/session_file.hpp"

namespace lucivox::viewer {
namespace {

std::string titleFor(const char* verb, const std::vector<std::string>& inputs) {
    if (inputs.size() > 1) return fmt::format("{} {} files", verb, inputs.size());
    const auto path = (std::filesystem::path{inputs.front()} / "").parent_path();
    return fmt::format("{} {}", verb, path.filename().string());
}

}  // namespace

Workspace::Workspace(Renderer renderer, Scene blank, AppWindow& window,
                     std::optional<DisplayPath> path)
    : recent{userFolder(UserFolder::Config) / "recent.txt"},
      thread{std::move(renderer), window, path},
      playback{[&window] { window.wake(); }},
      jobs{[&window] { window.wake(); }},
      wake_{[&window] { window.wake(); }},
      blank_{.plugin = std::move(blank.plugin),
             .params = std::move(blank.params),
             .background = blank.background},
      picks_{wake_} {
    thread
        .run([&](Renderer& own) {
            for (const std::string& name : own.plugins().names())
                attempt([&] { plugins[name] = own.plugins().find(name)->schema(); });
        })
        .get();
    close();
}

const PluginSchema& Workspace::schema() const {
    const std::string& name = document.session.scene.plugin;
    if (const auto found = plugins.find(name); found != plugins.end()) return found->second;
    fail("there is no plugin \"{}\"", name);
}

void Workspace::adopt(Document opened) {
    document = std::move(opened);
    selected = 0;
    playback.reset(scene().frame);
    picks_.cancel();
}

void Workspace::close() {
    jobs.cancel();
    adopt(Document{{blank_}});
}

void Workspace::open(const std::vector<std::string>& inputs, const std::optional<Scene>& described,
                     const std::function<void(Session&)>& adjust) {
    jobs.cancel();
    jobs.add(titleFor("Opening", inputs), [=, this, blank = blank_](Progress& progress) {
        const auto sceneFile = std::ranges::find_if(inputs, isSceneFile);
        // A PNG may carry a scene, but has no panes and must never be saved over.
        const bool hasScene = sceneFile != inputs.end();
        const std::string file =
            hasScene && lowerCase(*sceneFile).ends_with(".json") ? *sceneFile : "";
        Scene given = described ? *described : sceneFromInputs(inputs);
        if (!described && !hasScene) {
            auto layers = std::move(given.layers);
            given = blank;
            given.layers = std::move(layers);
        }
        thread
            .run([&](Renderer& renderer) {
                withContext(inputs.front(), [&] {
                    (void)renderer.plugins().find(given.plugin)->schema().settings(given.params);
                });
            })
            .get();
        Session opened =
            loadSession(given, file.empty() ? SavedPanes{} : readPanes(file), progress);
        if (adjust) adjust(opened);
        measureLayers(opened.scene);
        if (opened.scene.camera.position)
            withContext(inputs.front(), [&] { (void)opened.camera().axes(); });
        return [=, this] {
            // A scene that was opened with more volumes is no longer what its file holds.
            adopt(Document{opened, inputs.size() == 1 ? file : ""});
            noteOpened(inputs, scene().layers);
            if (hasPreviews(scene())) replacePreviews(titleFor("Refining", inputs));
        };
    });
}

void Workspace::replacePreviews(std::string title) {
    jobs.add(std::move(title), [this, coarse = scene()](Progress& progress) {
        const Scene full = loadVolumes(coarse, progress);
        measureLayers(full);
        return [=, this] {
            document.amend([&](Scene& other) {
                for (Layer& layer : other.layers)
                    for (size_t i = 0; i < coarse.layers.size(); ++i)
                        if (layer.volume == coarse.layers[i].volume)
                            layer.volume = full.layers[i].volume;
            });
        };
    });
}

void Workspace::addLayers(const std::vector<std::string>& inputs) {
    jobs.add(titleFor("Adding", inputs), [=, this](Progress& progress) {
        const Scene added = loadVolumes(sceneFromInputs(inputs), progress);
        measureLayers(added);
        return [=, this] {
            if (session().empty()) {
                Scene first = blank_;
                first.layers = added.layers;
                adopt(Document{{first, Slices::across(first)}});
            } else {
                auto& layers = scene().layers;
                if (layers.size() + added.layers.size() > maxLayers)
                    fail("a scene holds at most {} layers; remove some first", maxLayers);
                selected = layers.size();
                for (Layer layer : added.layers) {
                    if (layer.mask) *layer.mask += static_cast<int>(selected);
                    layers.push_back(std::move(layer));
                }
            }
            noteOpened(inputs, added.layers);
        };
    });
}

void Workspace::reloadLayer(const Layer& changed) {
    jobs.add(titleFor("Reading", {changed.file}),
             [this, changed, before = layer().volume, index = selected](Progress& progress) {
                 Scene alone{.layers = {changed}};
                 alone.layers[0].mask.reset();
                 if (!changed.volume) alone = loadVolumes(alone, progress);
                 measureLayers(alone);
                 return [=, this] {
                     auto& layers = scene().layers;
                     if (index >= layers.size() || layers[index].volume != before)
                         fail("{}: the layer changed while it was being read", changed.file);
                     const auto mask = layers[index].mask;
                     layers[index] = alone.layers[0];
                     layers[index].mask = mask;
                     dropInvalidMasks(scene());
                 };
             });
}

void Workspace::noteOpened(const std::vector<std::string>& inputs,
                           const std::vector<Layer>& layers) {
    for (const std::string& input : inputs) recent.add(input);
    std::set<std::string> told;
    for (const Layer& opened : layers)
        if (told.insert(opened.file).second)
            for (const std::string& note : opened.volume->info().notes)
                tell(Notice::Kind::Note, fmt::format("{}: {}", nameOf(opened), note));
}

bool Workspace::save(const std::filesystem::path& path) {
    return attempt([&] {
        if (!isSceneFile(path)) fail("{}: that name is not a scene's", path.string());
        writeSession(session(), paneSizes.at(session().mainPane()), path);
        document.markSaved(path);
        recent.add(path);
        tell(Notice::Kind::Done, "Saved " + path.filename().string());
    });
}

void Workspace::exportImage(const Scene& exported, const std::filesystem::path& path) {
    jobs.add(titleFor("Exporting", {path}), [=, this](Progress& progress) {
        const Scene full = loadVolumes(exported, progress);
        thread.run([&](Renderer& renderer) { writeFigure(renderer, full, path, {}, progress); })
            .get();
        return [=, this] { tell(Notice::Kind::Done, "Exported " + path.filename().string()); };
    });
}

void Workspace::watchPlugin(const std::filesystem::path& file) {
    watchedName_.clear();
    watcher.emplace(file, thread, wake_);
}

void Workspace::takePlugin(const PluginSchema& loaded) {
    const std::string before = std::exchange(watchedName_, loaded.name);

    plugins[loaded.name] = loaded;
    // Values that the new code still takes are kept, in the past and future too.
    const auto follow = [&](Scene& other) {
        if (other.plugin == before || other.plugin == loaded.name)
            setPlugin(other, loaded.look, loaded);
    };
    document.amend(follow);
    follow(blank_);
    if (loaded.name == slicePlugin)
        session().slices.params = loaded.accepted(session().slices.params);
    if (before.empty()) {
        setPlugin(scene(), look(), loaded);
        setPlugin(blank_, loaded.look, loaded);
    }
    thread.redraw();
}

void Workspace::fit() {
    if (session().shows(volumePane))
        session().setCamera(fittedCamera(session().sceneOf(volumePane, paneSizes[volumePane]),
                                         look(), session().camera()));
    if (session().layout != Layout::Volume) session().slices.fit(boundsOf(scene()));
}

void Workspace::lookFrom(StandardView view) {
    Scene shown = session().sceneOf(volumePane, paneSizes[volumePane]);
    shown.camera = {.view = view, .fov = shown.camera.fov, .projection = shown.camera.projection};
    session().setCamera(fittedCamera(shown, look(), cameraOf(shown, look())));
    if (session().layout == Layout::Slice) session().layout = Layout::Volume;
}

void Workspace::pick(glm::dvec2 pixel, const std::function<void(const glm::dvec3&)>& take) {
    picks_.add(
        {}, [=, this, shown = session().sceneOf(volumePane, paneSizes[volumePane])](Progress&) {
            std::optional<glm::dvec3> point;
            thread.run([&](Renderer& renderer) { point = renderer.pick(shown, pixel); }).get();
            return [=] {
                if (point) take(*point);
            };
        });
}

void Workspace::tell(Notice::Kind kind, std::string text) {
    std::erase_if(notices, [&](const Notice& notice) { return notice.text == text; });
    notices.push_back({kind, std::move(text), now()});
}

bool Workspace::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        tell(Notice::Kind::Failure, error.what());
        return false;
    }
}

std::optional<double> Workspace::update(bool picturesAreCurrent) {
    std::optional<double> wait;
    attempt([&] { jobs.poll(); });
    attempt([&] { picks_.poll(); });
    if (const auto loaded = watcher ? watcher->takeLoaded() : std::nullopt)
        attempt([&] { takePlugin(*loaded); });
    if (!session().empty())
        attempt([&] { wait = playback.update(document, look(), picturesAreCurrent); });
    return wait;
}

void Workspace::settleCamera() {
    if (session().empty()) return;
    selected = std::min(selected, scene().layers.size() - 1);
    const Framing& given = scene().camera;
    if (given.position && given.target && given.up && given == Framing::exactly(session().camera()))
        return;
    session().setCamera(cameraOf(session().sceneOf(volumePane, paneSizes[volumePane]), look()));
}

void Workspace::submit() {
    for (size_t pane = 0; pane < paneCount; ++pane)
        thread.show(pane, session().shows(pane)
                              ? std::optional{session().sceneOf(pane, paneSizes.at(pane))}
                              : std::nullopt);
}

}  // namespace lucivox::viewer
