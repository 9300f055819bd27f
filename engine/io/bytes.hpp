#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <lucivox/core/error.hpp>

namespace lucivox {

/// Read-only bytes and a share in whatever keeps them alive.
struct Bytes {
    std::shared_ptr<const std::byte> data;
    uint64_t size = 0;

    [[nodiscard]] static Bytes own(std::string bytes);

    [[nodiscard]] std::span<const std::byte> span() const { return {data.get(), size}; }
    [[nodiscard]] std::string_view text() const {
        return {reinterpret_cast<const char*>(data.get()), size};
    }

    /// These fail, saying that the file is truncated, where the part is not all there.
    [[nodiscard]] Bytes slice(uint64_t offset, uint64_t count) const;
    [[nodiscard]] Bytes from(uint64_t offset) const;
};

/// Maps a regular file. Pages are read when first touched. Errors do not name the file.
[[nodiscard]] Bytes mapFile(const std::filesystem::path& path);

/// Fails, saying that the file is truncated, unless `count` bytes at `offset` lie within `size`.
void requireBytes(uint64_t size, uint64_t offset, uint64_t count);

/// Reverses each word of `width` bytes (1, 2, 4 or 8) in place.
void swapBytes(std::span<std::byte> words, size_t width);

/// Fills `to` with the words of `width` bytes (1, 2, 4 or 8) that lie `step` bytes apart at `from`.
void copyNumbers(const std::byte* from, int64_t step, std::span<std::byte> to, size_t width);

/// The number at `offset`, which need not be aligned. Fails if it lies past the end.
template <class Number>
[[nodiscard]] Number loadNumber(std::string_view bytes, uint64_t offset, std::endian order) {
    requireBytes(bytes.size(), offset, sizeof(Number));
    Number number;
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    if (order != std::endian::native)
        swapBytes(std::as_writable_bytes(std::span{&number, 1}), sizeof number);
    return number;
}

}  // namespace lucivox
