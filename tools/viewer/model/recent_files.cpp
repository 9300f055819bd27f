#include "model/recent_files.hpp"

#include <fstream>

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>
#include <lucivox/volume/samples.hpp>

namespace lucivox::viewer {

RecentFiles::RecentFiles(std::filesystem::path store) : store_{std::move(store)} { load(); }

void RecentFiles::add(const std::string& input) {
    constexpr size_t most = 10;
    if (isSample(input) || input.find('\n') != std::string::npos) return;
    const std::string path = std::filesystem::absolute(input).lexically_normal();
    load();  // another window may have added to it
    std::erase(paths_, path);
    paths_.insert(paths_.begin(), path);
    paths_.resize(std::min(paths_.size(), most));
    store();
}

void RecentFiles::clear() {
    paths_.clear();
    store();
}

void RecentFiles::load() {
    std::ifstream lines{store_};
    if (lines) paths_.clear();
    for (std::string line; std::getline(lines, line);)
        if (!line.empty()) paths_.push_back(line);
}

void RecentFiles::store() const {
    std::string text;
    for (const std::string& path : paths_) text += path + '\n';
    std::error_code ignored;
    create_directories(store_.parent_path(), ignored);
    try {
        writeFile(store_, text);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a read-only home stops nobody's work
    }
}

}  // namespace lucivox::viewer
