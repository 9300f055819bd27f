#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include <lucivox/kernels/frame.hpp>
#include <lucivox/plugin/parameters.hpp>
#include <lucivox/texture/buffer.hpp>
#include <lucivox/texture/module.hpp>

namespace lucivox {

/// A render plugin, loaded on one device.
class RenderPlugin {
public:
    /// Gives a module that holds the variant: the same one each time, or one compiled for it.
    using Loader = std::function<KernelModule(Variant)>;

    /// It describes itself from the `first` variant, and loads others when they are needed.
    explicit RenderPlugin(Loader loader, Variant first = Variant::Plain);

    [[nodiscard]] const PluginSchema& schema() const { return schema_; }
    [[nodiscard]] Kernel renderKernel(Variant variant) const;
    /// One of those that all variants share: "classify" or "prepare".
    [[nodiscard]] Kernel kernel(std::string_view name) const {
        return modules_.begin()->second.kernel(name);
    }
    [[nodiscard]] Needs needs(const ParameterBlock& parameters) const;

private:
    [[nodiscard]] const KernelModule& module(Variant variant) const;

    Loader loader_;
    mutable std::map<Variant, KernelModule> modules_;
    Buffer answer_;
    PluginSchema schema_;
};

/// The render plugins that one device can use. For one thread at a time.
class PluginRegistry {
public:
    explicit PluginRegistry(Device device) : device_{std::move(device)} {}

    [[nodiscard]] const Device& device() const { return device_; }

    /// The installed plugins and those that were added, in order. None is loaded for this.
    [[nodiscard]] std::vector<std::string> names() const;

    /// Loads it on first use. `name` is only ever looked up, never taken for a path.
    [[nodiscard]] std::shared_ptr<const RenderPlugin> find(const std::string& name);

    /// Takes the place of any other plugin of its name.
    void add(std::shared_ptr<const RenderPlugin> plugin);

private:
    /// Each installed plugin's module, without the ending that the device adds.
    [[nodiscard]] std::map<std::string, std::filesystem::path> installed() const;

    Device device_;
    std::map<std::string, std::shared_ptr<const RenderPlugin>> loaded_;
};

}  // namespace lucivox
