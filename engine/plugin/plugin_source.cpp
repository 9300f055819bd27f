#include <lucivox/plugin/plugin_source.hpp>

#include <set>

#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/plugin/compilers.hpp>

namespace lucivox {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t largestSource = 16 << 20;

size_t hashOf(const std::string& text) { return std::hash<std::string>{}(text); }

/// `text`, and then every file beside it that it includes in quotes.
std::string withIncludes(const std::string& text, const fs::path& folder,
                         std::set<fs::path>& seen) {
    std::string all = text;
    for (const auto line : split(text, "\n")) {
        const auto parts = split(line, "\"");
        if (parts.size() < 2 || !trim(parts[0]).starts_with('#') ||
            !trim(parts[0]).ends_with("include"))
            continue;
        std::error_code absent;
        const auto path = canonical(folder / parts[1], absent);
        if (!absent && seen.insert(path).second)
            all += withIncludes(readFile(path), path.parent_path(), seen);
    }
    return all;
}

size_t fingerprintOf(const std::string& text, const fs::path& file) {
    std::set<fs::path> seen;
    return hashOf(withIncludes(text, absolute(file).parent_path(), seen));
}

size_t engineFingerprint() {
    static const size_t fingerprint = [] {
        size_t sum = hashOf(std::string{version()});
        for (const auto& entry :
             fs::recursive_directory_iterator{includeFolder() / "lucivox/kernels"})
            if (entry.is_regular_file()) sum += hashOf(readFile(entry));
        return sum;
    }();
    return fingerprint;
}

/// Returns the module's name without the device's ending.
fs::path compileToCache(const CompileJob& job, size_t fingerprint) {
    const fs::path folder = userFolder(UserFolder::Cache) / "plugins";
    const size_t key =
        hashOf(fmt::format("{} {} {}", fingerprint, engineFingerprint(), describeCompilation(job)));
    auto stem = folder / fmt::format("{:016x}", key);
    const auto module = job.device.moduleFile(stem);
    if (exists(module)) return stem;
    if (std::error_code cause; !create_directories(folder, cause) && cause)
        fail(
            "{}: cannot make this folder for compiled plugins: {}; set XDG_CACHE_HOME to one that "
            "can be written",
            folder.string(), cause.message());
    writeFile(module, compilePlugin(job, folder));
    return stem;
}

}  // namespace

bool isPluginSource(std::string_view name) {
    const std::string lower = lowerCase(name);
    return lower.ends_with(".cu") || lower.ends_with(".cpp");
}

PluginSource::PluginSource(Device device, fs::path file, PluginBuild build)
    : device_{std::move(device)}, file_{std::move(file)}, build_{build} {}

bool PluginSource::changed() const {
    try {
        const std::string text = readFile(file_);
        return !text.empty() && fingerprintOf(text, file_) != shared_->fingerprint;
    } catch (const Error&) {
        return false;  // an editor may take the file away, or empty it, while it saves
    }
}

CompiledPlugin PluginSource::compile() {
    if (std::error_code absent; file_size(file_, absent) > largestSource && !absent)
        fail("{}: is over 16 MiB, too large for a plugin", file_.string());
    const CompileJob job{device_, file_, readFile(file_), shared_->inUse, build_};
    const size_t fingerprint = shared_->fingerprint = fingerprintOf(job.text, file_);
    if (job.text.find("LUCIVOX_PLUGIN") == std::string::npos)
        fail(
            "{}: is not a plugin: it has no LUCIVOX_PLUGIN line; `lucivox new-plugin` writes one "
            "to start from",
            file_.string());
    (void)compileToCache(job, fingerprint);
    const auto loader = [job, fingerprint, shared = shared_](Variant variant) {
        CompileJob wanted = job;
        shared->inUse = wanted.variant = variant;
        return job.device.load(compileToCache(wanted, fingerprint));
    };
    return {loader, job.variant};
}

}  // namespace lucivox
