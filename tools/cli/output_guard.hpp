#pragma once

#include <filesystem>
#include <set>

#include "scene_options.hpp"

namespace lucivox::cli {

/// Refuses outputs that would destroy an input, or whose writing is bound to fail.
class OutputGuard {
public:
    OutputGuard(const SceneOptions& options, const Scene& scene);

    void check(const std::filesystem::path& output) const;
    /// For one of many outputs, which are given a folder where there is none.
    void makeRoomFor(const std::filesystem::path& output) const;

private:
    std::set<std::pair<uint64_t, uint64_t>> inputs_;  ///< devices and inodes, which see past links
};

}  // namespace lucivox::cli
