#pragma once

#include <string>
#include <vector>

namespace lucivox {

struct NvrtcResult {
    std::string cubin;  ///< empty where the source has errors
    std::string log;
};

/// Loads NVRTC on first use; fails, saying how to get it, where it is not installed. Needs no GPU.
[[nodiscard]] NvrtcResult compileWithNvrtc(const std::string& source,
                                           const std::vector<std::string>& options);

}  // namespace lucivox
