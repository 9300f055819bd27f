#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <lucivox/core/error.hpp>

namespace lucivox {

inline constexpr int64_t maxAxisLength = int64_t{1} << 24;
inline constexpr int64_t maxChannels = 1 << 12;
inline constexpr int64_t maxFrames = 1 << 20;
inline constexpr int64_t maxVolumeBytes = int64_t{1} << 50;  ///< of all channels and frames

/// The product of sizes from a header. Fails if one is negative or the result passes 1 PiB.
template <std::integral... Sizes>
[[nodiscard]] int64_t checkedProduct(Sizes... sizes) {
    int64_t product = 1;
    for (const int64_t size : {static_cast<int64_t>(sizes)...}) {
        if (size < 0) fail("the header gives a negative size, {}", size);
        if (__builtin_mul_overflow(product, size, &product) || product > maxVolumeBytes)
            fail("the sizes in the header come to more than the limit of 1 PiB");
    }
    return product;
}

/// The sum of offsets and sizes from a header, checked likewise.
template <std::integral... Sizes>
[[nodiscard]] int64_t checkedSum(Sizes... sizes) {
    return checkedProduct((checkedProduct(sizes) + ...));
}

/// `count` as an int. Fails unless it is from 1 to `most`.
[[nodiscard]] inline int checkedCount(std::string_view what, int64_t count, int64_t most) {
    if (count < 1 || count > most) fail("has {} {}; expected from 1 to {}", count, what, most);
    return static_cast<int>(count);
}

}  // namespace lucivox
