#include <lucivox/core/installation.hpp>

#include <dlfcn.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>

namespace lucivox {
namespace {

std::filesystem::path environmentPath(const char* name) {
    const char* const value = std::getenv(name);
    return value ? value : "";
}

std::filesystem::path baseFolder(const char* variable, const char* underHome) {
    if (auto folder = environmentPath(variable); folder.is_absolute()) return folder;
    if (const auto home = environmentPath("HOME"); home.is_absolute()) return home / underHome;
    const passwd* const account = getpwuid(getuid());
    return std::filesystem::path{account ? account->pw_dir : "/nonexistent"} / underHome;
}

}  // namespace

std::string_view version() { return LUCIVOX_VERSION; }

const std::filesystem::path& installFolder() {
    static const std::filesystem::path folder = [] {
        Dl_info library{};
        dladdr(reinterpret_cast<const void*>(&environmentPath), &library);
        return std::filesystem::canonical(library.dli_fname).parent_path().parent_path();
    }();
    return folder;
}

std::filesystem::path kernelFolder() { return installFolder() / "lib/lucivox/kernels"; }

std::filesystem::path assetFolder() { return installFolder() / "share/lucivox"; }

std::vector<std::filesystem::path> pluginFolders() {
    std::vector<std::filesystem::path> folders;
    std::istringstream list{environmentPath("LUCIVOX_PLUGIN_PATH").string()};
    for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);
    folders.push_back(userFolder(UserFolder::Data) / "plugins");
    folders.push_back(installFolder() / "lib/lucivox/plugins");
    // A relative entry would load code from whichever folder the user happens to be in.
    std::erase_if(folders, [](const auto& folder) {
        std::error_code ignored;
        return !folder.is_absolute() || !is_directory(folder, ignored);
    });
    return folders;
}

std::filesystem::path userFolder(UserFolder kind) {
    switch (kind) {
        case UserFolder::Cache: return baseFolder("XDG_CACHE_HOME", ".cache") / "lucivox";
        case UserFolder::Config: return baseFolder("XDG_CONFIG_HOME", ".config") / "lucivox";
        default: return baseFolder("XDG_DATA_HOME", ".local/share") / "lucivox";
    }
}

}  // namespace lucivox
