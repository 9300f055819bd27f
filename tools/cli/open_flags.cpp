#include "open_flags.hpp"

#include <lucivox/io/text.hpp>

namespace lucivox::cli {

glm::dvec3 parseTriple(const std::string& flag, const std::string& text) {
    const auto numbers = parseNumbers(flag, text, 3);
    return {numbers[0], numbers[1], numbers[2]};
}

void declareOpenFlags(Command& command, OpenOptions& open) {
    command.group("Reading");
    command.text("--dataset", open.dataset, "NAME", "The series, dataset or array to open");
    command.text("--raw", open.raw, "LAYOUT",
                 "For a headerless file: 256x256x128,uint16[,big][,skip=N]");
    command.text("--affine", open.affine, "FORM", "The NIfTI matrix to use: sform or qform");
    command.each(
        "--spacing",
        [&](const std::string& text) { open.spacing = parseTriple("--spacing", text); }, "X,Y,Z",
        "The voxel size, in place of the file's");
}

}  // namespace lucivox::cli
