#include <lucivox/core/files.hpp>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include <lucivox/core/error.hpp>
#include <lucivox/core/pending_file.hpp>

namespace lucivox {

std::string readFile(const std::filesystem::path& path) {
    const std::ifstream file{path, std::ios::binary};
    if (!file) fail("{}: {}", path.string(), std::strerror(errno));
    if (is_directory(path)) fail("{}: is a folder, not a file", path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return std::move(text).str();
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    PendingFile file{path};
    file.append(bytes);
    file.commit();
}

}  // namespace lucivox
