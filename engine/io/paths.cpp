#include <lucivox/io/paths.hpp>

#include <algorithm>

#include <lucivox/core/error.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {

std::vector<std::filesystem::path> listFiles(const std::filesystem::path& folder, int depth) {
    constexpr int mostEntries = 200'000;
    std::vector<std::filesystem::path> files;
    std::error_code error;
    std::filesystem::recursive_directory_iterator entry{
        folder.empty() ? "." : folder, std::filesystem::directory_options::skip_permission_denied,
        error};
    for (int seen = 0; !error && entry != end(entry); entry.increment(error)) {
        if (++seen > mostEntries) fail("the folder holds more than {} entries", mostEntries);
        const bool hidden = entry->path().filename().native().starts_with('.');
        if (hidden || entry.depth() >= depth) entry.disable_recursion_pending();
        if (std::error_code ignored; !hidden && entry->is_regular_file(ignored))
            files.push_back(entry->path());
    }
    if (error) fail("cannot list the folder: {}", error.message());
    std::ranges::sort(files, naturalLess,
                      [](const auto& file) -> std::string_view { return file.native(); });
    return files;
}

std::optional<std::filesystem::path> findFile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (exists(path, ignored)) return path;
    const auto wanted = lowerCase(path.filename().native());
    const auto folder = path.has_parent_path() ? path.parent_path() : ".";
    for (const auto& entry : std::filesystem::directory_iterator{folder, ignored})
        if (lowerCase(entry.path().filename().native()) == wanted) return entry.path();
    return std::nullopt;
}

}  // namespace lucivox
