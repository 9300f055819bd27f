#include <lucivox/io/ascii_numbers.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

constexpr auto partsNumbers = [](char letter) { return isBlank(letter) || letter == ','; };

/// Pieces of about 256 KiB that end between numbers.
std::vector<std::string_view> cutBetweenNumbers(std::string_view text) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const auto* least = text.begin() + std::min<size_t>(text.size(), 256 << 10);
        pieces.emplace_back(text.begin(), std::find_if(least, text.end(), partsNumbers));
        text.remove_prefix(pieces.back().size());
    }
    return pieces;
}

int64_t countNumbers(std::string_view piece) {
    int64_t count = partsNumbers(piece[0]) ? 0 : 1;
    for (size_t i = 1; i < piece.size(); ++i)
        count += static_cast<int>(partsNumbers(piece[i - 1])) &
                 ~static_cast<int>(partsNumbers(piece[i]));
    return count;
}

template <class T>
T parseVoxel(std::string_view word, VoxelType type) {
    if constexpr (!std::is_same_v<T, Half>) {
        T value{};
        const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
        if (error == std::errc{} && end == word.end()) return value;
    }
    // Such as "+3", "3.0" for an integer, or a double too small for a float.
    const double number = parseNumber("the data", word);
    if constexpr (std::is_integral_v<T>) {
        using Limits = std::numeric_limits<T>;
        if (number != std::floor(number) || number < static_cast<double>(Limits::min()) ||
            number >= std::ldexp(1.0, Limits::digits))
            fail("the data holds {}, which is no {}", excerpt(word), typeName(type));
    }
    return static_cast<T>(number);
}

Bytes parseAscii(std::string_view text, VoxelType type, int64_t count) {
    const auto pieces = cutBetweenNumbers(text);
    std::vector<int64_t> starts(pieces.size() + 1);
    parallelFor(std::ssize(pieces), [&](int64_t i) { starts[i + 1] = countNumbers(pieces[i]); });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    if (starts.back() < count)
        fail("is truncated: it has {} numbers, but needs {}", starts.back(), count);

    const uint64_t size = count * byteSize(type);
    auto memory = allocateBytes(size);
    visitType(type, [&]<class T>(T) {
        parallelFor(std::ssize(pieces), [&](int64_t i) {
            const char* end = pieces[i].begin();
            for (int64_t at = starts[i]; at < std::min(starts[i + 1], count); ++at) {
                const char* const start = std::find_if_not(end, pieces[i].end(), partsNumbers);
                end = std::find_if(start, pieces[i].end(), partsNumbers);
                reinterpret_cast<T*>(memory.get())[at] = parseVoxel<T>({start, end}, type);
            }
        });
    });
    return {std::move(memory), size};
}

}  // namespace

SharedStream asciiStream(Bytes text, VoxelType type, int64_t count) {
    if (std::cmp_greater(count, (text.size + 1) / 2))
        fail("is truncated: {} bytes of text cannot hold {} numbers", text.size, count);
    return lazyStream(checkedProduct(count, byteSize(type)), [held = std::move(text), type, count] {
        return parseAscii(held.text(), type, count);
    });
}

}  // namespace lucivox
