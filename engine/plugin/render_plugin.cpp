#include <lucivox/plugin/render_plugin.hpp>

#include <array>
#include <set>

#include <lucivox/core/error.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/texture/buffer.hpp>

namespace lucivox {
namespace {

PluginSchema describe(const KernelModule& module) {
    // Roomy, so that a plugin of another version, whose description is longer, harms nothing.
    constexpr uint64_t room = 1 << 18;
    const Buffer buffer{module.device(), room};
    auto info = std::make_unique<PluginInfo>();
    buffer.upload(info.get(), sizeof *info);
    launch(module.kernel("describe"), {1, 1, 1}, DescribeArguments{buffer.pointer<PluginInfo>()});
    buffer.download(info.get(), sizeof *info);
    if (info->version != renderInterfaceVersion)
        fail("was built for plugin interface {}, but this Lucivox has {}; rebuild it",
             info->version, renderInterfaceVersion);
    return PluginSchema{*info};
}

}  // namespace

RenderPlugin::RenderPlugin(Loader loader, Variant first)
    : loader_{std::move(loader)},
      answer_{module(first).device(), sizeof(Needs)},
      schema_{describe(module(first))} {}

Needs RenderPlugin::needs(const ParameterBlock& parameters) const {
    launch(kernel("needs"), {1, 1, 1}, NeedsArguments{answer_.pointer<Needs>(), parameters});
    return answer_.download<Needs>()[0];
}

const KernelModule& RenderPlugin::module(Variant variant) const {
    const auto found = modules_.find(variant);
    return (found != modules_.end() ? found : modules_.emplace(variant, loader_(variant)).first)
        ->second;
}

Kernel RenderPlugin::renderKernel(Variant variant) const {
    constexpr std::array names{"plain", "shadowed", "staged", "paged", "single", "many"};
    return module(variant).kernel(names.at(static_cast<size_t>(variant)));
}

std::map<std::string, std::filesystem::path> PluginRegistry::installed() const {
    constexpr std::string_view ending = ".baseline.so";
    std::map<std::string, std::filesystem::path> stems;
    for (const auto& folder : pluginFolders())
        for (const auto& entry : std::filesystem::directory_iterator{folder}) {
            std::string name = entry.path().filename();
            if (!name.ends_with(ending)) continue;
            name.resize(name.size() - ending.size());
            stems.emplace(name, folder / name);
        }
    return stems;
}

std::vector<std::string> PluginRegistry::names() const {
    std::set<std::string> names;
    for (const auto& entry : installed()) names.insert(entry.first);
    for (const auto& entry : loaded_) names.insert(entry.first);
    return {names.begin(), names.end()};
}

std::shared_ptr<const RenderPlugin> PluginRegistry::find(const std::string& name) {
    if (const auto found = loaded_.find(name); found != loaded_.end()) return found->second;
    const auto known = names();
    const std::string& exact = known[withContext("plugin", [&] { return choose(name, known); })];
    if (!loaded_.contains(exact)) {
        const auto stem = installed().at(exact);
        loaded_[exact] = withContext(stem.string(), [&] {
            return std::make_shared<RenderPlugin>(
                [module = device_.load(stem)](Variant) { return module; });
        });
    }
    return loaded_[exact];
}

void PluginRegistry::add(std::shared_ptr<const RenderPlugin> plugin) {
    const std::string name = plugin->schema().name;
    loaded_[name] = std::move(plugin);
}

}  // namespace lucivox
