#pragma once

#include <atomic>

#include <lucivox/plugin/render_plugin.hpp>

namespace lucivox {

/// Whether what a user typed names a plugin's source file and not an installed plugin.
[[nodiscard]] bool isPluginSource(std::string_view name);

enum class PluginBuild {
    Fast,
    Debug,  ///< for the CPU: one ray at a time, unoptimised, with symbols
};

/// A plugin whose code is ready, and not yet loaded.
class CompiledPlugin {
public:
    CompiledPlugin(RenderPlugin::Loader loader, Variant first)
        : loader_{std::move(loader)}, first_{first} {}

    /// Quick. Call it on the thread that uses the device, and hand the result to a PluginRegistry.
    [[nodiscard]] std::shared_ptr<const RenderPlugin> load() const {
        return std::make_shared<RenderPlugin>(loader_, first_);
    }

private:
    RenderPlugin::Loader loader_;
    Variant first_;
};

/// A render plugin's source file, compiled for one device when it is asked for. Results are kept in
/// the user's cache folder, by the content of all that went into them.
class PluginSource {
public:
    PluginSource(Device device, std::filesystem::path file, PluginBuild build = PluginBuild::Fast);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

    /// Whether the file, or one that it includes in quotes, differs from when compile() last began.
    [[nodiscard]] bool changed() const;

    /// Compiles the variant that was last in use; the plugin compiles others if a scene needs them.
    /// It takes seconds and leaves the device alone, so it may run on another thread. An error's
    /// first line gives the author's file and line.
    [[nodiscard]] CompiledPlugin compile();

private:
    struct Shared {
        std::atomic<size_t> fingerprint = 0;
        std::atomic<Variant> inUse = Variant::Plain;
    };

    Device device_;
    std::filesystem::path file_;
    PluginBuild build_;
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

}  // namespace lucivox
