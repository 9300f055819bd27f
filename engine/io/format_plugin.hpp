#pragma once

#include <lucivox/core/error.hpp>
#include <lucivox/io/open_volume.hpp>

namespace lucivox {

/// Raised whenever a reader built before the change could no longer run.
inline constexpr int formatInterfaceVersion = 1;

/// What a reader is asked to open. It lasts only for the call.
struct OpenRequest {
    std::filesystem::path path;  ///< a file, or a folder that the manifest asked for
    /// For a folder of files, those that match the manifest, in natural order; otherwise empty.
    std::vector<std::filesystem::path> files;
    const OpenOptions& options;
    Progress& progress;
};

/// A reader's entry point. Its module defines one, outside any namespace:
///
///     const lucivox::FormatPlugin lucivoxFormat{.open = openMyFormat};
///
/// format_manifest.hpp describes the manifest that goes with it. The engine does these for every
/// reader: it puts the path before errors, checks the VolumeInfo and each Selection, sets `format`,
/// applies `options.spacing`, respells `lengthUnit` and notes a missing spacing.
struct FormatPlugin {
    int interfaceVersion = formatInterfaceVersion;
    std::unique_ptr<VolumeSource> (*open)(const OpenRequest&) = nullptr;
};

}  // namespace lucivox

extern "C" [[gnu::visibility("default")]] const lucivox::FormatPlugin lucivoxFormat;
