#pragma once

#include <lucivox/io/byte_stream.hpp>

namespace lucivox {

/// What surrounds deflate data.
enum class Deflate { Bare, Zlib, Gzip };

/// No deflate data expands by more than this. Check a claimed size against it before allocating.
inline constexpr uint64_t maxDeflateRatio = 1032;

/// Gzip or Zlib, whichever `bytes` start with.
[[nodiscard]] Deflate deflateWrapper(std::string_view bytes);

/// Inflates a chunk in one step, on any thread, and returns its size. Fails if it is damaged or
/// would not fit in `out`.
size_t inflateChunk(Deflate wrapper, std::span<const std::byte> compressed,
                    std::span<std::byte> out);

/// What `compressed` expands to, inflated as it is read. The stream remembers places to resume
/// from, so going back does not start over. Gzip members that follow each other are joined.
[[nodiscard]] SharedStream inflateStream(Deflate wrapper, Bytes compressed);

/// What `file` expands to if it is gzip, and otherwise `file` itself.
[[nodiscard]] SharedStream unzipped(const SharedStream& file);

/// As unzipped(), for a reader that needs mapped(). Fails if gzip data expands past 256 MiB.
[[nodiscard]] SharedStream unzippedInMemory(const SharedStream& file);

}  // namespace lucivox
