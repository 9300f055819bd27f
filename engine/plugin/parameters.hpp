#pragma once

#include <lucivox/kernels/plugin_info.hpp>
#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// A plugin's parameter, for the command line, the scene file, the viewer and the manual alike.
struct ParameterSpec {
    std::string name, help;
    std::string unit;  ///< "length" and "value" stand for the data's own units
    ParameterType type = ParameterType::Number;
    std::optional<double> min, max;
    std::vector<std::string> choices;
    ParameterValue initial;
    std::optional<int> offset;  ///< in the plugin's struct; the engine's own parameters have none

    /// The value in its proper type: a bool, a double, a choice's name, or three numbers.
    [[nodiscard]] ParameterValue checked(const ParameterValue& given) const;

    /// As in "a number from 0 to 1".
    [[nodiscard]] std::string expectation() const;
};

/// As a user would type it.
[[nodiscard]] std::string formatValue(const ParameterValue& value);

/// A scene's parameters, ready for a kernel.
struct PluginSettings {
    ParameterBlock block{};
    std::optional<double> step;  ///< in smallest spacings; where empty, it adapts
    bool skipping = true;

    bool operator==(const PluginSettings&) const = default;
};

/// What a render plugin is, and takes.
struct PluginSchema {
    std::string name, summary;
    Look look = Look::Matter;
    bool usesMap = false, walked = false, wantsStatistics = false, partsLayOver = false;
    int samples = 1;
    std::vector<ParameterSpec> parameters;  ///< the plugin's own, then the engine's
    std::vector<ParameterInfo> prepared;    ///< the textures that it fills by itself
    ParameterBlock defaults{};

    PluginSchema() = default;
    explicit PluginSchema(const PluginInfo& info);

    /// Fails with the nearest name where there is no such parameter.
    [[nodiscard]] const ParameterSpec& parameter(const std::string& key) const;

    /// Fails, naming the parameter, on one that is unknown or out of its range.
    [[nodiscard]] PluginSettings settings(const ParameterValues& values) const;

    /// Those of `values` that this plugin takes: what survives a change of plugin.
    [[nodiscard]] ParameterValues accepted(const ParameterValues& values) const;
};

}  // namespace lucivox
