#include <lucivox/convert/convert.hpp>
#include <lucivox/io/text.hpp>

#include "commands.hpp"
#include "machine_options.hpp"
#include "open_flags.hpp"
#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

struct ConvertOptions {
    std::string input, output;
    OpenOptions open;
    MachineOptions machine;
};

void declareConvert(Command& command, ConvertOptions& options) {
    command.text("INPUT", options.input, "", "A volume file or folder", Command::Need::Required);
    command.text("-o,--output", options.output, "FOLDER", "A new folder, such as scan.ome.zarr",
                 Command::Need::Required);
    declareOpenFlags(command, options.open);
    declareLimitFlags(command, options.machine, "A limit on the memory to use, such as 512M");
}

void runConvert(const ConvertOptions& options) {
    if (!lowerCase((std::filesystem::path{options.output} / "").native()).ends_with(".zarr/"))
        fail("{}: the name must end in .zarr", options.output);
    const uint64_t memory = applyLimits(options.machine);
    Progress& progress = interruptibleProgress();
    const TerminalProgress watcher{progress};
    const auto source = openVolume(options.input, options.open, progress);
    const VolumeInfo& info = source->info();
    printNotes(options.input, info.notes);
    const int levels = convertToOmeZarr(*source, options.output, memory, progress);
    printMessage(fmt::format("wrote {} levels: {}", levels, options.output));
    if (info.space == WorldSpace::Ras || info.slope != 1 || info.intercept != 0)
        printMessage(
            "OME-Zarr has no place for a patient's orientation or for rescaled values; Lucivox "
            "keeps both, but other programs will see only the stored axes and numbers");
}

}  // namespace

void addConvert(Command& root) {
    root.add("convert", "Write a volume as multiscale OME-Zarr", declareConvert, runConvert);
}

}  // namespace lucivox::cli
