#include <lucivox/core/files.hpp>

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

bool writeInPlace(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream file{path, std::ios::binary};
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    return file.good();
}

}  // namespace

std::string readFile(const std::filesystem::path& path) {
    const std::ifstream file{path, std::ios::binary};
    if (!file) fail("{}: {}", path.string(), std::strerror(errno));
    if (is_directory(path)) fail("{}: is a folder, not a file", path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return std::move(text).str();
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code ignored;
    // Renaming would replace a pipe, a device or a link instead of writing to it.
    if (is_other(status(path, ignored))) {
        if (writeInPlace(path, bytes)) return;
        fail("{}: cannot write: {}", path.string(), std::strerror(errno));
    }
    const auto target = is_symlink(path, ignored) ? weakly_canonical(path) : path;
    static std::atomic<int> serial = 0;
    const auto temporary =
        target.parent_path() / fmt::format(".lucivox-{}-{}.part", getpid(), serial++);
    if (writeInPlace(temporary, bytes) && std::rename(temporary.c_str(), target.c_str()) == 0)
        return;
    const int cause = errno;
    remove(temporary, ignored);
    fail("{}: cannot write: {}", path.string(), std::strerror(cause));
}

}  // namespace lucivox
