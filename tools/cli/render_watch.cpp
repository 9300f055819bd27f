#include <thread>

#include <lucivox/core/error.hpp>
#include <lucivox/plugin/plugin_source.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "render_options.hpp"
#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

using SaveTimes = std::vector<std::filesystem::file_time_type>;

/// Keeps the device, the compiled plugin and the volumes from one drawing to the next.
class Watcher {
public:
    explicit Watcher(const RenderOptions& options)
        : options_{options},
          plugin_{options.scene.plugin},
          files_{filesNamedBy(options.scene.layers)},
          renderer_{startRenderer(options.scene.machine)} {
        for (const std::string& input : options.scene.inputs)
            if (isSceneFile(input)) files_.push_back(input);
        if (isPluginSource(plugin_.plugin)) source_.emplace(renderer_.device(), plugin_.plugin);
        if (!source_ && files_.empty())
            fail("--watch: needs a scene file, a plugin's source, a preset file or a label table");
        printBackend(renderer_);
    }

    void draw(Progress& progress) {
        drawn_ = saveTimes();
        if (source_ && (!compiled_ || source_->changed())) {
            compiled_ = false;
            const auto plugin = source_->compile().load();
            plugin_.plugin = plugin->schema().name;
            renderer_.plugins().add(plugin);
            compiled_ = true;
        }
        Scene scene = describedScene(options_.scene);
        applyPlugin(plugin_, renderer_.plugins(), scene);
        load(scene, progress);
        applyAfterLoading(options_.scene.layers, scene);
        renderScene(options_, renderer_, std::move(scene), progress);
    }

    void awaitSave(Progress& progress) const {
        const auto pause = [&] {
            std::this_thread::sleep_for(std::chrono::milliseconds{40});
            progress.advance(0);
        };
        while (saveTimes() == drawn_ && !(source_ && source_->changed())) pause();
        // An editor may save in several steps.
        pause();
    }

private:
    void load(Scene& scene, Progress& progress) {
        for (Layer& layer : scene.layers)
            for (const Layer& old : loaded_)
                if (old.file == layer.file && old.open == layer.open &&
                    old.channel == layer.channel)
                    layer.volume = old.volume;
        const bool first = loaded_.empty();
        loader_.load(scene, progress);
        loaded_ = scene.layers;
        if (first) printNotes(scene);
    }

    [[nodiscard]] SaveTimes saveTimes() const {
        SaveTimes times(files_.size());
        std::error_code absent;
        for (size_t i = 0; i < files_.size(); ++i)
            times[i] = std::filesystem::last_write_time(files_[i], absent);
        return times;
    }

    const RenderOptions& options_;
    PluginOptions plugin_;
    std::vector<std::string> files_;
    Renderer renderer_;
    std::optional<PluginSource> source_;
    bool compiled_ = false;
    SaveTimes drawn_;
    VolumeLoader loader_;
    std::vector<Layer> loaded_;
};

}  // namespace

void renderOnEachSave(const RenderOptions& options, Progress& progress) {
    applyLimits(options.scene.machine);
    Watcher watcher{options};
    try {
        for (;; watcher.awaitSave(progress)) {
            try {
                watcher.draw(progress);
                printMessage(fmt::format("wrote {}; watching, until Ctrl-C", options.output));
            } catch (const Error& error) {
                printMessage(fmt::format("{}\nlucivox: {} is as it was; watching", error.what(),
                                         options.output));
            }
        }
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the way that watching ends
    }
}

}  // namespace lucivox::cli
