#include <fmt/ranges.h>

#include <algorithm>

#include <lucivox/core/installation.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/plugin/render_plugin.hpp>

#include "commands.hpp"

namespace lucivox::cli {
namespace {

struct Row {
    std::string term, meaning;
};

struct Section {
    std::string title, summary;
    std::vector<Row> rows;
};

/// A command that takes all the scene's flags lists only those that `render` lacks.
std::vector<Section> commandSections() {
    const std::vector<CommandSummary> commands = summarise(addCommands);
    const auto inRender = [&](const FlagSummary& flag) {
        return std::ranges::any_of(commands[0].flags, [&](const FlagSummary& other) {
            return other.names == flag.names && other.help == flag.help;
        });
    };
    std::vector<Section> sections;
    for (const CommandSummary& command : commands) {
        const bool shares = !sections.empty() &&
                            std::ranges::count(command.flags, "Camera", &FlagSummary::group) > 0;
        sections.push_back(
            {"lucivox " + command.name,
             command.help + (shares
                                 ? ". It takes render's inputs and flags for the scene, and these."
                                 : ".")});
        for (const FlagSummary& flag : command.flags)
            if (!shares || !inRender(flag))
                sections.back().rows.push_back(
                    {std::string{
                         trim(fmt::format("{} {}", fmt::join(flag.names, ", "), flag.form))},
                     flag.help});
    }
    return sections;
}

std::vector<Section> pluginSections() {
    PluginRegistry registry{Device::cpu(InstructionSet::Baseline)};
    std::vector<Section> sections;
    for (const std::string& name : registry.names()) {
        const PluginSchema schema = registry.find(name)->schema();
        sections.push_back({"--plugin " + name, schema.summary + "."});
        for (const ParameterSpec& spec : schema.parameters)
            sections.back().rows.push_back(
                {spec.name + "=" + formatValue(spec.initial),
                 fmt::format("{}. Takes {}{}", spec.help, spec.expectation(),
                             spec.unit.empty() ? "" : " (" + spec.unit + ")")});
    }
    return sections;
}

void printMarkdown() {
    fmt::print(
        "# Reference\n\nWritten by `lucivox reference`. Plugins' parameters are for `--set`, and "
        "stand with their defaults.\n");
    for (const auto& sections : {commandSections(), pluginSections()})
        for (const Section& section : sections) {
            fmt::print("\n## {}\n\n{}\n\n| | |\n|---|---|\n", section.title, section.summary);
            for (const Row& row : section.rows)
                fmt::print("| `{}` | {} |\n", replaced(row.term, "|", "\\|"),
                           replaced(row.meaning, "|", "\\|"));
        }
}

void printManPage() {
    const auto roff = [](const std::string& text) {
        return "\\&" + replaced(replaced(text, "\\", "\\e"), "-", "\\-");
    };
    fmt::print(
        ".TH LUCIVOX 1 \"\" \"lucivox {}\"\n.SH NAME\nlucivox \\- render and view volumes\n"
        ".SH SYNOPSIS\n.B lucivox\nCOMMAND [INPUT...] [FLAG...]\n",
        version());
    for (const auto& [heading, sections] :
         {std::pair{"COMMANDS", commandSections()}, {"PLUGINS", pluginSections()}}) {
        fmt::print(".SH {}\n", heading);
        for (const Section& section : sections) {
            fmt::print(".SS {}\n{}\n", roff(section.title), roff(section.summary));
            for (const Row& row : section.rows)
                fmt::print(".TP\n.B {}\n{}\n", roff(row.term), roff(row.meaning));
        }
    }
    fmt::print(".SH SEE ALSO\nThe manual in share/doc/lucivox/docs.\n");
}

void printCompletion() {
    std::string names, cases;
    for (const CommandSummary& command : summarise(addCommands)) {
        names += command.name + ' ';
        std::string flags = "--help";
        for (const FlagSummary& flag : command.flags)
            for (const std::string& name : flag.names)
                if (name.starts_with("--")) flags += ' ' + name;
        cases += fmt::format("        {}) words='{}' ;;\n", command.name, flags);
    }
    fmt::print(R"sh(_lucivox() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words=
    if ((COMP_CWORD == 1)); then
        words='{}--help --version'
    elif [[ $word == -* ]]; then
        case ${{COMP_WORDS[1]}} in
{}        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _lucivox lucivox
)sh",
               names, cases);
}

struct ReferenceOptions {
    std::string form = "markdown";
};

void declareReference(Command& command, ReferenceOptions& options) {
    command.text("FORM", options.form, "", "markdown, man, or bash for its completion");
}

void runReference(const ReferenceOptions& options) {
    lookUp<void (*)()>(
        "the form", options.form,
        {{"markdown", printMarkdown}, {"man", printManPage}, {"bash", printCompletion}})();
}

}  // namespace

void addReference(Command& root) {
    root.add("reference", "Print every flag and parameter", declareReference, runReference);
}

}  // namespace lucivox::cli
