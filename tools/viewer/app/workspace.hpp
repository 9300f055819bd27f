#pragma once

#include <map>

#include "app/playback.hpp"
#include "app/plugin_watcher.hpp"
#include "app/render_thread.hpp"
#include "model/recent_files.hpp"

namespace lucivox::viewer {

/// Something that the user should be told.
struct Notice {
    enum class Kind { Done, Note, Failure };

    Kind kind;
    std::string text;
    double time = 0;
};

/// The open document, and everything that can be done to it. It knows nothing of the widgets.
/// Whatever fails becomes a notice, and leaves the document as it was.
class Workspace {
public:
    /// `blank` gives the plugin and background for volumes that are opened without a scene.
    Workspace(Renderer renderer, Scene blank, AppWindow& window, std::optional<DisplayPath> path);

    Document document;
    size_t selected = 0;  ///< the layer that the panels edit
    std::vector<Notice> notices;
    RecentFiles recent;
    std::map<std::string, PluginSchema> plugins;
    /// The size of each pane, or that which it would have if it were shown.
    std::array<glm::ivec2, paneCount> paneSizes{};

    RenderThread thread;
    Playback playback;
    std::optional<PluginWatcher> watcher;
    BackgroundJobs jobs;  ///< those that show their progress

    [[nodiscard]] Session& session() { return document.session; }
    [[nodiscard]] Scene& scene() { return document.session.scene; }
    [[nodiscard]] Layer& layer() { return scene().layers.at(selected); }
    [[nodiscard]] const PluginSchema& schema() const;
    [[nodiscard]] Look look() const { return schema().look; }

    /// Replaces the document. `described` stands for what the inputs alone would give, and `adjust`
    /// is run, in the background, once the volumes are in.
    void open(const std::vector<std::string>& inputs, const std::optional<Scene>& described = {},
              const std::function<void(Session&)>& adjust = {});
    void addLayers(const std::vector<std::string>& inputs);
    /// Puts `changed` in place of the selected layer, once it is loaded and found to be sound.
    void reloadLayer(const Layer& changed);
    void close();

    /// Returns whether the file was written.
    bool save(const std::filesystem::path& path);
    void exportImage(const Scene& scene, const std::filesystem::path& path);

    /// Draws with a plugin's source file, and follows its changes. This runs the file's code.
    void watchPlugin(const std::filesystem::path& file);

    void fit();
    void lookFrom(StandardView view);
    /// Calls `take` with what the 3D pane shows at a pixel, if it shows anything.
    void pick(glm::dvec2 pixel, const std::function<void(const glm::dvec3&)>& take);

    void tell(Notice::Kind kind, std::string text);
    /// Runs `work`, and turns a failure into a notice. Returns whether it succeeded.
    bool attempt(const std::function<void()>& work);

    /// Takes in what the background has finished. Returns the seconds until it is next needed.
    std::optional<double> update(bool picturesAreCurrent);
    /// Completes the camera of a document that has just been opened, for `paneSizes`.
    void settleCamera();
    /// Hands the panes' scenes to the render thread.
    void submit();

private:
    /// Measures large volumes in the background, and then shows them in place of their previews.
    void replacePreviews(std::string title);
    void adopt(Document opened);
    void takePlugin(const PluginSchema& loaded);
    void noteOpened(const std::vector<std::string>& inputs, const std::vector<Layer>& layers);

    std::function<void()> wake_;
    Scene blank_;
    std::string watchedName_;  ///< of the watched plugin, once it has been loaded
    BackgroundJobs picks_;
};

}  // namespace lucivox::viewer
