#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lucivox::viewer {

/// The files opened or saved last, kept in a text file with one on each line.
class RecentFiles {
public:
    explicit RecentFiles(std::filesystem::path store);

    /// The latest first.
    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

    void add(const std::string& input);
    void clear();

private:
    void load();
    void store() const;

    std::filesystem::path store_;
    std::vector<std::string> paths_;
};

}  // namespace lucivox::viewer
