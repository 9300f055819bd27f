#include <lucivox/io/bytes.hpp>

#include <algorithm>

#include <lucivox/io/byte_stream.hpp>
#include <lucivox/volume/vectorise.hpp>

namespace lucivox {
namespace {

template <class Word>
void swapEach(std::span<std::byte> words, auto swap) {
    for (size_t i = 0; i < words.size() / sizeof(Word); ++i) {
        Word word;
        std::memcpy(&word, &words[i * sizeof word], sizeof word);
        word = swap(word);
        std::memcpy(&words[i * sizeof word], &word, sizeof word);
    }
}

}  // namespace

Bytes Bytes::own(std::string bytes) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return {{owner, reinterpret_cast<const std::byte*>(owner->data())}, owner->size()};
}

Bytes Bytes::slice(uint64_t offset, uint64_t count) const {
    requireBytes(size, offset, count);
    return {{data, data.get() + offset}, count};
}

Bytes Bytes::from(uint64_t offset) const { return slice(offset, size - std::min(offset, size)); }

Bytes mapFile(const std::filesystem::path& path) { return openFile(path)->mapped(); }

void requireBytes(uint64_t size, uint64_t offset, uint64_t count) {
    if (offset > size || count > size - offset)
        fail("is truncated: it has {} bytes, but {} are needed at offset {}", size, count, offset);
}

void swapBytes(std::span<std::byte> words, size_t width) {
    vectorised([=] {
        if (width == 2)
            swapEach<uint16_t>(words, [](auto word) { return __builtin_bswap16(word); });
        if (width == 4)
            swapEach<uint32_t>(words, [](auto word) { return __builtin_bswap32(word); });
        if (width == 8)
            swapEach<uint64_t>(words, [](auto word) { return __builtin_bswap64(word); });
    });
}

}  // namespace lucivox
