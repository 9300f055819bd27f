#pragma once

#include <functional>

#include <lucivox/core/progress.hpp>
#include <lucivox/io/bytes.hpp>

namespace lucivox {

/// Bytes that can be read at any offset: a file, memory, or what compressed data expands to.
class ByteStream {
public:
    virtual ~ByteStream() = default;

    /// The size, or for compressed data the most that it could expand to.
    [[nodiscard]] virtual uint64_t sizeLimit() const = 0;

    /// Fills `out` from `offset`, and returns how much there was. `progress` is only for
    /// cancelling.
    virtual size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& progress) = 0;

    /// Whether reads are cheap only in rising order, and must come one at a time.
    [[nodiscard]] virtual bool sequential() const { return false; }

    /// All the bytes in place, or no data where they cannot be had without copying.
    [[nodiscard]] virtual Bytes mapped() { return {}; }

    /// Says that nothing after `offset` will be read, so that a checksum there can be verified.
    virtual void finish(uint64_t /*offset*/) {}

    /// Fills all of `out`, or fails, saying that the data is truncated.
    void read(uint64_t offset, std::span<std::byte> out,
              Progress& progress = Progress::unwatched());

    /// The exact size, or `most` if it is larger. Compressed data is expanded but not kept.
    [[nodiscard]] uint64_t countBytes(uint64_t most);

    /// The first `count` bytes, or all that there are.
    [[nodiscard]] std::string head(size_t count);
};

using SharedStream = std::shared_ptr<ByteStream>;

/// A regular file, as it is. Errors do not name the file.
[[nodiscard]] SharedStream openFile(const std::filesystem::path& path);

[[nodiscard]] SharedStream memoryStream(Bytes bytes);

/// The `size` bytes that `decode` makes when they are first needed.
[[nodiscard]] SharedStream lazyStream(uint64_t size, std::function<Bytes()> decode);

}  // namespace lucivox
