#include "output_guard.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include <lucivox/core/error.hpp>

namespace lucivox::cli {
namespace {

std::optional<std::pair<uint64_t, uint64_t>> identityOf(const std::filesystem::path& path) {
    struct stat facts{};
    if (stat(path.c_str(), &facts) != 0) return {};
    return {{facts.st_dev, facts.st_ino}};
}

}  // namespace

OutputGuard::OutputGuard(const SceneOptions& options, const Scene& scene) {
    std::vector<std::string> files = options.inputs;
    for (const Layer& layer : scene.layers) files.push_back(layer.file);
    for (const std::string& file : filesNamedBy(options.layers)) files.push_back(file);
    for (const std::string& file : files)
        if (const auto identity = identityOf(file)) inputs_.insert(*identity);
}

void OutputGuard::check(const std::filesystem::path& output) const {
    if (const auto identity = identityOf(output); identity && inputs_.contains(*identity))
        fail("{}: is an input; choose another output", output.string());
    std::error_code absent;
    const auto kind = status(output, absent);
    if (is_directory(kind)) fail("{}: is a folder; name a file", output.string());
    const auto folder = absolute(output).parent_path();
    if (!is_directory(folder, absent))
        fail("{}: cannot write: there is no folder {}", output.string(), folder.string());
    if (!is_other(kind) && !is_symlink(output, absent) && access(folder.c_str(), W_OK) != 0)
        fail("{}: cannot write: {}", output.string(), std::strerror(errno));
}

void OutputGuard::makeRoomFor(const std::filesystem::path& output) const {
    std::error_code error;
    create_directories(absolute(output).parent_path(), error);
    if (error) fail("{}: cannot make its folder: {}", output.string(), error.message());
    check(output);
}

}  // namespace lucivox::cli
