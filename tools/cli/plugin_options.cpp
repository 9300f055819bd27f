#include "plugin_options.hpp"

#include <lucivox/io/text.hpp>
#include <lucivox/plugin/plugin_source.hpp>

namespace lucivox::cli {

void applyPlugin(const PluginOptions& options, PluginRegistry& plugins, Scene& scene) {
    std::string name = options.plugin;
    if (isPluginSource(name)) {
        const auto plugin = PluginSource{plugins.device(), name, options.build}.compile().load();
        name = plugin->schema().name;
        plugins.add(plugin);
    }
    const bool changes = !name.empty() && name != scene.plugin;
    if (changes) scene.plugin = name;
    const PluginSchema& schema = plugins.find(scene.plugin)->schema();
    if (changes) scene.params = schema.accepted(scene.params);
    for (const std::string& assignment : options.assignments) {
        withContext("--set " + assignment, [&] {
            const size_t equals = assignment.find('=');
            if (equals == std::string::npos) fail("expected KEY=VALUE");
            const std::string key{trim(assignment.substr(0, equals))};
            scene.params[key] = schema.parameter(key).checked(assignment.substr(equals + 1));
        });
    }
}

}  // namespace lucivox::cli
