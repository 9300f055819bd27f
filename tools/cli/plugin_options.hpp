#pragma once

#include <lucivox/plugin/plugin_source.hpp>

namespace lucivox::cli {

struct PluginOptions {
    std::string plugin;                    ///< a name or a source file; empty for the scene's
    std::vector<std::string> assignments;  ///< KEY=VALUE
    PluginBuild build = PluginBuild::Fast;
};

/// Makes the plugin the scene's, and sets its parameters.
void applyPlugin(const PluginOptions& options, PluginRegistry& plugins, Scene& scene);

}  // namespace lucivox::cli
