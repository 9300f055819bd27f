#include "app/plugin_watcher.hpp"

#include <utility>

namespace lucivox::viewer {

PluginWatcher::PluginWatcher(const std::filesystem::path& file, RenderThread& renderThread,
                             std::function<void()> wake)
    : source_{renderThread.device(), file},
      renderThread_{renderThread},
      wake_{std::move(wake)},
      thread_{[this](const std::stop_token& stop) { watch(stop); }} {}

PluginWatcher::Status PluginWatcher::status() const {
    const std::scoped_lock lock{mutex_};
    return status_;
}

std::optional<PluginSchema> PluginWatcher::takeLoaded() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(loaded_, std::nullopt);
}

void PluginWatcher::watch(const std::stop_token& stop) {
    // Asking, unlike inotify, also sees a save from another machine on a shared file system.
    constexpr std::chrono::milliseconds interval{100};
    for (rebuild(); !stop.stop_requested(); std::this_thread::sleep_for(interval))
        if (source_.changed()) rebuild();
}

void PluginWatcher::rebuild() {
    {
        const std::scoped_lock lock{mutex_};
        status_.compiling = true;
    }
    wake_();
    std::optional<PluginSchema> schema;
    std::string error;
    try {
        const CompiledPlugin compiled = source_.compile();
        renderThread_
            .run([&](Renderer& renderer) {
                const auto plugin = compiled.load();
                schema = plugin->schema();
                renderer.plugins().add(plugin);
            })
            .get();
    } catch (const std::exception& failure) {
        error = failure.what();
    }
    {
        const std::scoped_lock lock{mutex_};
        status_ = {.error = std::move(error)};
        if (schema) loaded_ = std::move(schema);
    }
    wake_();
}

}  // namespace lucivox::viewer
