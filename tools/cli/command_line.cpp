#include "command_line.hpp"

#include <CLI/CLI.hpp>

#include <lucivox/core/installation.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox::cli {
namespace {

/// Where a mistyped command or flag is behind a parse error, fails with the nearest right one.
void explainUnknownWords(const CLI::App& app) {
    const auto chosen = app.get_subcommands();
    const CLI::App& command = chosen.empty() ? app : *chosen.front();
    std::vector<std::string> flags, commands;
    for (const CLI::Option* option : command.get_options())
        for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    for (const CLI::App* other : app.get_subcommands({})) commands.push_back(other->get_name());
    for (const std::string& word : app.remaining(true)) {
        const std::string name = word.substr(0, word.find('='));
        if (word.starts_with('-') && word != "--")
            fail("unknown flag {}; {}", name, suggest(name, flags));
        if (chosen.empty()) fail("unknown command \"{}\"; {}", word, suggest(word, commands));
    }
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& help,
                            std::function<void()> run) {
    return Command{*app_->add_subcommand(name, help)->callback(std::move(run))};
}

void Command::text(const std::string& name, std::string& value, const std::string& form,
                   const std::string& help, Need need) {
    auto* option =
        app_->add_option(name, value, help)->type_name(form)->required(need == Need::Required);
    if (option->nonpositional()) option->take_last();
}

void Command::list(const std::string& name, std::vector<std::string>& values,
                   const std::string& form, const std::string& help, Need need) {
    // Not bound to the vector itself, as CLI11 would then split a name such as "[a,b]".
    auto* option = app_->add_option(
        name,
        [&values](const CLI::results_t& given) {
            values = given;
            return true;
        },
        help);
    option->type_name(form)->required(need == Need::Required)->take_all();
    if (!option->nonpositional()) option->expected(1, -1)->allow_extra_args();
}

void Command::each(const std::string& name, const std::function<void(const std::string&)>& take,
                   const std::string& form, const std::string& help) {
    auto* option = form.empty()
                       ? app_->add_flag_callback(
                             name, [take] { take(""); }, help)
                       : app_->add_option_function<std::string>(name, take, help)->type_name(form);
    option->trigger_on_parse();
}

void Command::number(const std::string& name, std::optional<int>& value, int least, int most,
                     const std::string& help) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): CLI11 owns the callback
    each(
        name,
        [=, &value](const std::string& text) {
            const auto given = toInteger(text);
            if (!given || *given < least || *given > most)
                fail("{} {}: expected a whole number from {} to {}", name, printable(text), least,
                     most);
            value = *given;
        },
        "N", help);
}

void Command::toggle(const std::string& name, bool& value, const std::string& help) {
    app_->add_flag(name, value, help);
}

void Command::group(const std::string& heading) { app_->option_defaults()->group(heading); }

std::vector<CommandSummary> summarise(void (*addCommands)(Command&)) {
    CLI::App app;
    Command root{app};
    addCommands(root);
    std::vector<CommandSummary> commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands.push_back({command->get_name(), command->get_description()});
        for (const CLI::Option* option : command->get_options()) {
            if (option == command->get_help_ptr()) continue;
            const std::string names = option->get_name(option->get_positional(), true);
            const auto parts = split(names, ",");
            commands.back().flags.push_back({{parts.begin(), parts.end()},
                                             option->get_type_name(),
                                             option->get_description(),
                                             option->get_group()});
        }
    }
    return commands;
}

void runCommandLine(int argc, char** argv, void (*addCommands)(Command&)) {
    CLI::App app{"Lucivox renders volumes: CT, MRI, microscopy, cryo-EM and simulations.",
                 "lucivox"};
    app.set_version_flag("--version", fmt::format("lucivox {}", version()));
    app.require_subcommand(1);
    app.get_formatter()->column_width(32);
    Command root{app};
    addCommands(root);
    app.footer("Try: lucivox render sample:head -o head.png");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
    } catch (const CLI::ParseError& error) {
        explainUnknownWords(app);
        if (argc == 1) fmt::print(stderr, "{}\n", app.help());
        fail("{}; see --help", error.what());
    }
}

}  // namespace lucivox::cli
