#pragma once

#include <string>
#include <vector>

#include <lucivox/io/open_volume.hpp>

namespace lucivox::cli {

struct InfoOptions {
    std::string input;
    OpenOptions open;
    bool json = false;
    /// Each `--voxel` and `--point`, in the order given.
    struct Probe {
        enum class Kind { Voxel, Point } kind;
        glm::dvec3 at;
    };
    std::vector<Probe> probes;
};

void runInfo(const InfoOptions& options);

}  // namespace lucivox::cli
