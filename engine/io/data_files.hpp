#pragma once

#include <vector>

#include <lucivox/io/byte_stream.hpp>

namespace lucivox {

inline constexpr size_t maxHeaderBytes = 16 << 20;  ///< of a text header

/// Data that starts at `offset` in a stream.
struct StreamAt {
    SharedStream stream;
    int64_t offset = 0;
};

/// The names for a pattern such as "slice%03d.raw", from `first` to `last`. The
/// pattern never reaches printf.
[[nodiscard]] std::vector<std::string> numberedNames(std::string_view pattern, int64_t first,
                                                     int64_t last, int64_t step);

/// Where the last `bytes` of a stream start.
[[nodiscard]] int64_t offsetOfLast(ByteStream& stream, int64_t bytes);

/// Finds `bytes` of data, undoing the header's encoding, in a file that has been opened.
using LocateData = std::function<StreamAt(const SharedStream& file, int64_t bytes)>;

/// `bytes` of data shared evenly among the files that a detached header names, relative to itself.
/// Each is checked now, and opened again when it is read. Errors name the data file.
[[nodiscard]] StreamAt openDataFiles(const std::filesystem::path& header,
                                     const std::vector<std::string>& names, int64_t bytes,
                                     LocateData locate);

}  // namespace lucivox
