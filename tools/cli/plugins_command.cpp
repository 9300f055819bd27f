#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/plugin/render_plugin.hpp>

#include "commands.hpp"

namespace lucivox::cli {
namespace {

struct PluginsOptions {
    std::string name;
    bool json = false;
};

void declarePlugins(Command& command, PluginsOptions& options) {
    command.text("NAME", options.name, "", "A renderer whose parameters to list");
    command.toggle("--json", options.json, "Print JSON");
}

using Record = nlohmann::ordered_json;

Record recordOf(const ParameterSpec& spec) {
    constexpr std::array types{"number", "integer", "switch", "choice",
                               "vector", "color",   "list",   "texture"};
    Record record{{"name", spec.name},
                  {"type", types.at(static_cast<size_t>(spec.type))},
                  {"help", spec.help}};
    std::visit([&](const auto& value) { record["default"] = value; }, spec.initial);
    if (spec.min) record["min"] = *spec.min;
    if (spec.max) record["max"] = *spec.max;
    if (!spec.unit.empty()) record["unit"] = spec.unit;
    if (!spec.choices.empty()) record["choices"] = spec.choices;
    return record;
}

void printJson(const std::vector<PluginSchema>& renderers,
               const std::vector<FormatSummary>& formats) {
    Record list = Record::array();
    for (const PluginSchema& schema : renderers) {
        Record parameters = Record::array();
        for (const ParameterSpec& spec : schema.parameters) parameters.push_back(recordOf(spec));
        list.push_back({{"name", schema.name},
                        {"kind", "render"},
                        {"description", schema.summary},
                        {"parameters", parameters}});
    }
    for (const FormatSummary& format : formats)
        list.push_back({{"name", format.name},
                        {"kind", "format"},
                        {"description", format.description},
                        {"extensions", format.extensions}});
    fmt::print("{}\n", list.dump(2, ' ', false, Record::error_handler_t::replace));
}

void printParameters(const PluginSchema& schema) {
    fmt::print("{}: {}\n\nParameters, for --set KEY=VALUE, with their defaults:\n", schema.name,
               schema.summary);
    for (const ParameterSpec& spec : schema.parameters)
        fmt::print("  {:<20} {}\n  {:<20} Takes {}{}.\n",
                   spec.name + "=" + formatValue(spec.initial), spec.help + ".", "",
                   spec.expectation(), spec.unit.empty() ? "" : " (" + spec.unit + ")");
}

void runPlugins(const PluginsOptions& options) {
    PluginRegistry registry{Device::cpu(InstructionSet::Baseline)};
    std::vector<PluginSchema> renderers;
    if (!options.name.empty()) {
        renderers.push_back(registry.find(options.name)->schema());
        return options.json ? printJson(renderers, {}) : printParameters(renderers[0]);
    }
    for (const std::string& name : registry.names()) {
        try {
            renderers.emplace_back(registry.find(name)->schema()).name = name;
        } catch (const Error& error) {
            fmt::print(stderr, "lucivox: {}\n", error.what());
        }
    }
    if (options.json) return printJson(renderers, listFormats());
    fmt::print("Renderers (`lucivox plugins NAME` lists the parameters):\n");
    for (const PluginSchema& schema : renderers)
        fmt::print("  {:<12}{}\n", schema.name, schema.summary);
    fmt::print("\nFormats:\n");
    for (const FormatSummary& format : listFormats())
        fmt::print("  {:<12}{} ({})\n", format.name, format.description,
                   fmt::join(format.extensions, " "));
}

}  // namespace

void addPlugins(Command& root) {
    root.add("plugins", "List renderers and formats", declarePlugins, runPlugins);
}

}  // namespace lucivox::cli
