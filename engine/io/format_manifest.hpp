#pragma once

#include <lucivox/io/open_volume.hpp>

namespace lucivox {

/// Bytes that mark a format, in the file itself or in the gzip stream that it holds.
struct Signature {
    size_t offset = 0;
    size_t within = 0;  ///< how much further on than `offset` they may start
    std::string bytes;
    bool weak = false;  ///< could occur by chance, so another format's extension counts for more
};

/// A reader's NAME.format.json. Only "description" is required:
///
///     {"description": "...", "extensions": [".dcm"],
///      "signatures": [{"offset": 128, "text": "DICM"}, {"hex": "0800", "weak": true},
///                     {"text": "<Root", "within": 1024}],
///      "folder_markers": ["zarr.json"], "folders": "tree", "headerless": false}
struct FormatManifest : FormatSummary {
    /// Whether the reader takes a folder of its files: "files", or "tree" to search subfolders too.
    enum class Folders { None, Files, Tree };

    std::filesystem::path module;
    std::vector<Signature> signatures;
    std::vector<std::string> folderMarkers;  ///< a folder that holds one of these is the reader's
    Folders folders = Folders::None;
    bool headerless = false;  ///< takes any file whose layout is given in OpenOptions::raw
};

/// The readers in pluginFolders(), by name. An earlier folder hides a later one's namesake.
[[nodiscard]] std::vector<FormatManifest> readFormatManifests();

}  // namespace lucivox
