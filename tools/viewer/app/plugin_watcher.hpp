#pragma once

#include <lucivox/plugin/plugin_source.hpp>

#include "app/render_thread.hpp"

namespace lucivox::viewer {

/// Compiles a plugin's source in the background, at first and after each save, and gives the result
/// to the renderer. After an error, the last good kernel goes on running.
class PluginWatcher {
public:
    /// `wake` is called, on another thread, when there is news.
    PluginWatcher(const std::filesystem::path& file, RenderThread& renderThread,
                  std::function<void()> wake);

    struct Status {
        bool compiling = false;
        std::string error;  ///< of the last attempt
    };

    [[nodiscard]] const std::filesystem::path& file() const { return source_.file(); }
    [[nodiscard]] Status status() const;

    /// The schema of a plugin that has been loaded since the last call.
    [[nodiscard]] std::optional<PluginSchema> takeLoaded();

private:
    void watch(const std::stop_token& stop);
    void rebuild();

    PluginSource source_;
    RenderThread& renderThread_;
    std::function<void()> wake_;

    mutable std::mutex mutex_;
    Status status_{.compiling = true};
    std::optional<PluginSchema> loaded_;

    std::jthread thread_;
};

}  // namespace lucivox::viewer
