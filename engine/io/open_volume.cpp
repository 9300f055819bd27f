#include <lucivox/io/open_volume.hpp>

#include <map>
#include <mutex>

#include <lucivox/core/shared_library.hpp>
#include <lucivox/io/checked_source.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/recognise.hpp>
#include <lucivox/volume/samples.hpp>

namespace lucivox {
namespace {

const FormatPlugin& loadReader(const FormatManifest& format) {
    static std::mutex mutex;
    // Never unloaded: voxels may outlive their source and be freed by the reader's code.
    static auto& modules = *new std::map<std::filesystem::path, SharedLibrary>;
    const std::scoped_lock lock{mutex};
    const auto& module = modules.try_emplace(format.module, format.module).first->second;
    const auto* plugin = module.find<const FormatPlugin>("lucivoxFormat");
    if (!plugin) fail("{} is not a reader: it defines no lucivoxFormat", format.module.string());
    if (plugin->interfaceVersion != formatInterfaceVersion)
        fail("{} was built for reader interface {}, but this Lucivox has {}; rebuild it",
             format.module.string(), plugin->interfaceVersion, formatInterfaceVersion);
    return *plugin;
}

}  // namespace

std::unique_ptr<VolumeSource> openAmong(const std::vector<FormatManifest>& formats,
                                        const std::filesystem::path& path,
                                        const OpenOptions& options, Progress& progress) {
    return checkedSource(path.string(), options, [&](std::string& format) {
        if (isSample(path.native())) {
            format = "sample";
            return openSample(path.native());
        }
        auto found = recognise(path, options, formats);
        format = found.format.name;
        return loadReader(found.format).open({path, std::move(found.files), options, progress});
    });
}

std::unique_ptr<VolumeSource> openVolume(const std::filesystem::path& path,
                                         const OpenOptions& options, Progress& progress) {
    return openAmong(readFormatManifests(), path, options, progress);
}

}  // namespace lucivox
