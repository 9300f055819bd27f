#include <lucivox/io/bytes.hpp>

#include <algorithm>
#include <array>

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

template <size_t Width>
void pickEvery(int64_t step, const std::byte* from, std::byte* to, int64_t count) {
    const auto pick = [=](auto bytesApart) {
        vectorised([=] {
            for (int64_t i = 0; i < count; ++i)
                std::memcpy(to + i * Width, from + i * bytesApart, Width);
        });
    };
    // Known steps let the compiler use shuffles for colours.
    if (step == 3 * Width)
        pick(std::integral_constant<int64_t, 3 * Width>{});
    else if (step == 4 * Width)
        pick(std::integral_constant<int64_t, 4 * Width>{});
    else
        pick(step);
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

void copyNumbers(const std::byte* from, int64_t step, std::span<std::byte> to, size_t width) {
    constexpr std::array byWidth{pickEvery<1>, pickEvery<2>, pickEvery<4>, pickEvery<8>};
    const int shift = std::countr_zero(width);
    if (step == static_cast<int64_t>(width))
        std::memcpy(to.data(), from, to.size());
    else
        byWidth.at(shift)(step, from, to.data(), std::ssize(to) >> shift);
}

}  // namespace lucivox
