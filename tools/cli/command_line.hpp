#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace lucivox::cli {

struct FlagSummary {
    std::vector<std::string> names;  ///< with their dashes, unless it is given by position
    std::string form, help, group;
};

struct CommandSummary {
    std::string name, help;
    std::vector<FlagSummary> flags;
};

/// One command and its flags. It keeps CLI11, which is slow to compile, in a single file.
class Command {
public:
    explicit Command(CLI::App& app) : app_{&app} {}

    /// Adds a command under this one, and the `Options` that `declare` fills for `run`.
    template <class Options>
    void add(const std::string& name, const std::string& help, void (*declare)(Command&, Options&),
             void (*run)(const Options&)) {
        const auto options = std::make_shared<Options>();
        Command command = subcommand(name, help, [=] { run(*options); });
        declare(command, *options);
    }

    enum class Need { Optional, Required };

    /// A name with no dashes is given by position. `form` stands for the value in the help.
    void text(const std::string& name, std::string& value, const std::string& form,
              const std::string& help, Need need = Need::Optional);
    /// A flag that may be repeated, or the remaining positions.
    void list(const std::string& name, std::vector<std::string>& values, const std::string& form,
              const std::string& help, Need need = Need::Optional);
    /// Calls `take` for each use of the flag, in the order typed. With no `form` it takes no value.
    void each(const std::string& name, const std::function<void(const std::string&)>& take,
              const std::string& form, const std::string& help);
    void number(const std::string& name, std::optional<int>& value, int least, int most,
                const std::string& help);
    void toggle(const std::string& name, bool& value, const std::string& help);

    /// The heading in the help for the flags that follow.
    void group(const std::string& heading);

private:
    Command subcommand(const std::string& name, const std::string& help, std::function<void()> run);

    CLI::App* app_;
};

/// What `addCommands` adds.
[[nodiscard]] std::vector<CommandSummary> summarise(void (*addCommands)(Command&));

/// Runs the command that the arguments name, among those that `addCommands` adds.
void runCommandLine(int argc, char** argv, void (*addCommands)(Command&));

}  // namespace lucivox::cli
