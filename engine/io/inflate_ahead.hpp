#pragma once

// Lets several cores work on one deflate stream. The plan is that of Kerbiriou and Chikhi,
// "Parallel decompression of gzip-compressed files and random access to DNA sequences" (2019):
// find where later blocks start, decode them now, and fill in what they copy from earlier output
// once that is known.

#include <memory>
#include <optional>

#include <lucivox/io/inflater.hpp>

namespace lucivox {

/// The first bit, soon after byte `from`, at which a block very probably starts.
[[nodiscard]] std::optional<uint64_t> findDeflateBlock(std::string_view data, uint64_t from);

/// Blocks decoded before the output that precedes them is known.
///
/// They are decoded twice, after two made-up windows that differ in every byte. Where the results
/// agree, that is the true byte; elsewhere the pair spells the place in the window it came from.
/// The second decoding stops once a whole window agrees.
class InflatedAhead {
public:
    static constexpr size_t capacity = 12 << 20;

    /// Says whether the blocks from `firstBit` end at `endBit`, within `capacity`.
    bool decode(std::string_view data, uint64_t firstBit, uint64_t endBit);

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] size_t decodedTwice() const { return doubtful_; }

    /// Writes the true bytes [`from`, `to`) to their places after `out`. The window lies before it.
    void resolve(std::byte* out, size_t from, size_t to) const;

private:
    std::shared_ptr<std::byte> memory_;  ///< both results, `capacity` apart
    size_t size_ = 0, doubtful_ = 0;
};

}  // namespace lucivox
