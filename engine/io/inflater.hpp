#pragma once

#include <isa-l/igzip_lib.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace lucivox {

/// How far back deflate data may refer.
inline constexpr size_t deflateWindow = 32 << 10;

/// A place in bare deflate data. ISA-L's state is a plain struct, so a copy resumes from there.
class Inflater {
public:
    static constexpr uint64_t noStop = uint64_t{1} << 63;

    /// At the block that starts at `bit` of `data`, with `window` as the output before it.
    void start(std::string_view data, uint64_t bit, std::span<const std::byte> window = {});

    /// Fills `out` unless the data ends, is damaged, or reaches `stopBit`. Returns the count.
    size_t inflate(std::span<std::byte> out, uint64_t stopBit = noStop);

    [[nodiscard]] bool damaged() const { return damaged_; }
    [[nodiscard]] bool ended() const { return state_.block_state == ISAL_BLOCK_FINISH; }

    /// The first bit that has not been decoded.
    [[nodiscard]] uint64_t bit() const;

    /// Whether everything before `at` has been output, and a block starts there.
    [[nodiscard]] bool atBlock(uint64_t at) const;

private:
    inflate_state state_{};
    std::string_view data_;
    uint64_t consumed_ = 0;
    bool damaged_ = false;
};

}  // namespace lucivox
