#include <lucivox/io/recognise.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include <lucivox/core/error.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/paths.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

using Formats = std::vector<FormatManifest>;

std::string signatureBytes(const std::filesystem::path& path, const Formats& formats) {
    size_t count = 0;
    for (const auto& format : formats)
        for (const auto& mark : format.signatures)
            count = std::max(count, mark.offset + mark.within + mark.bytes.size());
    const auto file = openFile(path);
    try {
        return unzipped(file)->head(count);
    } catch (const Error&) {
        return file->head(count);  // a reader found by extension will name the damage
    }
}

/// Compares by: a strong signature, the extension's length, the signature's length and offset.
auto evidence(const FormatManifest& format, std::string_view name, std::string_view head) {
    size_t extension = 0;
    for (const auto& ending : format.extensions)
        if (name.ends_with(ending)) extension = std::max(extension, ending.size());
    std::tuple best{false, extension, size_t{0}, size_t{0}};
    for (const auto& mark : format.signatures) {
        const auto window =
            head.substr(std::min(mark.offset, head.size()), mark.within + mark.bytes.size());
        if (window.find(mark.bytes) != std::string_view::npos)
            best = std::max(best, {!mark.weak, extension, mark.bytes.size(), mark.offset});
    }
    return best;
}

const FormatManifest* formatOfFile(const std::filesystem::path& path, const Formats& formats) {
    const auto head = signatureBytes(path, formats);
    const auto name = lowerCase(path.filename().string());
    const FormatManifest* chosen = nullptr;
    decltype(evidence(formats[0], name, head)) best{};
    for (const auto& format : formats) {
        if (const auto found = evidence(format, name, head); found > best) {
            best = found;
            chosen = &format;
        }
    }
    return chosen;
}

Recognition recogniseFolder(const std::filesystem::path& folder, const Formats& formats) {
    for (const auto& format : formats)
        for (const auto& marker : format.folderMarkers)
            if (exists(folder / marker)) return {format};

    constexpr int deepestSubfolder = 6;
    const auto files = listFiles(folder, deepestSubfolder);
    std::vector<const FormatManifest*> found(files.size());
    parallelFor(std::ssize(files), [&](int64_t i) {
        try {
            found[i] = formatOfFile(files[i], formats);
        } catch (const Error& error) {
            // Passing over an unreadable file could silently drop a slice.
            fail("{}: {}", files[i].lexically_relative(folder).string(), error.what());
        }
    });

    Recognition best;
    for (const auto& format : formats) {
        if (format.folders == FormatManifest::Folders::None) continue;
        Recognition candidate{format};
        for (size_t i = 0; i < files.size(); ++i)
            if (found[i] == &format && (format.folders == FormatManifest::Folders::Tree ||
                                        files[i] == folder / files[i].filename()))
                candidate.files.push_back(files[i]);
        if (candidate.files.size() > best.files.size()) best = std::move(candidate);
    }
    if (!best.files.empty()) return best;
    for (size_t i = 0; i < files.size(); ++i)
        if (found[i])
            fail("is a folder with no series of slices in it; name one file, such as {}",
                 files[i].string());
    fail("is a folder with no volume in it");
}

}  // namespace

Recognition recognise(const std::filesystem::path& path, const OpenOptions& options,
                      const Formats& formats) {
    if (formats.empty()) fail("no reader plugins are installed");
    if (!options.raw.empty()) {
        const auto format = std::ranges::find_if(formats, &FormatManifest::headerless);
        if (format == formats.end()) fail("no reader of headerless files is installed");
        return {*format};
    }
    if (std::error_code ignored; is_directory(path, ignored)) return recogniseFolder(path, formats);
    if (openFile(path)->sizeLimit() == 0) fail("the file is empty");
    if (openFile(path)->head(64).starts_with("version https://git-lfs"))
        fail("is a Git LFS pointer, not the data; fetch it with `git lfs pull`");
    if (const auto* format = formatOfFile(path, formats)) return {*format};
    std::vector<std::string> names;
    for (const auto& format : formats) names.push_back(format.name);
    fail("is in no known format ({}); if it has no header, describe it with --raw",
         fmt::join(names, ", "));
}

}  // namespace lucivox
