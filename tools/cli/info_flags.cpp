#include "commands.hpp"
#include "info_command.hpp"
#include "open_flags.hpp"

namespace lucivox::cli {
namespace {

void declareInfo(Command& command, InfoOptions& options) {
    using Kind = InfoOptions::Probe::Kind;
    command.text("INPUT", options.input, "", "A volume file or folder", Command::Need::Required);
    command.toggle("--json", options.json, "Print JSON");
    const auto probe = [&](const std::string& flag, Kind kind, const char* form, const char* help) {
        command.each(
            flag,
            [=, &options](const std::string& text) {
                options.probes.push_back({kind, parseTriple(flag, text)});
            },
            form, help);
    };
    probe("--voxel", Kind::Voxel, "I,J,K", "Print the value at this index");
    probe("--point", Kind::Point, "X,Y,Z", "Print the value at this position");
    declareOpenFlags(command, options.open);
}

}  // namespace

void addInfo(Command& root) { root.add("info", "Describe a volume", declareInfo, runInfo); }

}  // namespace lucivox::cli
