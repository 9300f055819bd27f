#include <CLI/CLI.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/core/installation.hpp>

#include "info_command.hpp"

namespace lucivox::cli {
namespace {

glm::dvec3 parseTriple(const std::string& flag, const std::string& text) {
    glm::dvec3 triple;
    char end = 0;
    if (std::sscanf(text.c_str(), "%lf ,%lf ,%lf %c", &triple.x, &triple.y, &triple.z, &end) != 3)
        fail("{} {}: expected three numbers with commas between them", flag, text);
    return triple;
}

void addOpenFlags(CLI::App& command, OpenOptions& open) {
    const std::string group = "Reading";
    command.add_option("--dataset", open.dataset, "The series, dataset or array to open")
        ->group(group);
    command
        .add_option("--raw", open.raw,
                    "A headerless file's layout: 256x256x128,uint16[,big][,skip=N]")
        ->group(group);
    command.add_option("--affine", open.affine, "The NIfTI matrix to use: sform or qform")
        ->group(group);
    command
        .add_option_function<std::string>(
            "--spacing",
            [&](const std::string& text) { open.spacing = parseTriple("--spacing", text); },
            "The voxel size X,Y,Z, in place of the file's")
        ->group(group);
}

void addInfo(CLI::App& app, InfoOptions& options) {
    auto& command = *app.add_subcommand("info", "Describe a volume");
    command.add_option("INPUT", options.input, "A volume file or folder")->required();
    command.add_flag("--json", options.json, "Print JSON");
    const auto addProbe = [&](const std::string& flag, InfoOptions::Probe::Kind kind,
                              const char* help) {
        command
            .add_option_function<std::string>(
                flag,
                [&options, flag, kind](const std::string& text) {
                    options.probes.push_back({kind, parseTriple(flag, text)});
                },
                help)
            ->trigger_on_parse();
    };
    addProbe("--voxel", InfoOptions::Probe::Kind::Voxel, "Print the value at index I,J,K");
    addProbe("--point", InfoOptions::Probe::Kind::Point, "Print the value at position X,Y,Z");
    addOpenFlags(command, options.open);
    command.callback([&] { runInfo(options); });
}

}  // namespace
}  // namespace lucivox::cli

int main(int argc, char** argv) {
    using namespace lucivox;
    CLI::App app{"Lucivox renders volumes", "lucivox"};
    cli::InfoOptions info;
    cli::addInfo(app, info);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error);
    } catch (const std::exception& error) {
        fmt::print(stderr, "lucivox: {}\n", error.what());
        return 1;
    }
}
