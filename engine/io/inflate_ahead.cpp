#include <lucivox/io/inflate_ahead.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <lucivox/core/memory.hpp>

namespace lucivox {
namespace {

using Window = std::array<std::byte, deflateWindow>;

/// For place i, the first holds its low byte, and the two differ by one more than its high byte.
const auto madeUpWindows = []() noexcept {
    std::array<Window, 2> windows{};
    for (size_t i = 0; i < deflateWindow; ++i) {
        windows[0][i] = static_cast<std::byte>(i);
        windows[1][i] = static_cast<std::byte>(i ^ (i / 256 + 1));
    }
    return windows;
}();

/// At least 57 bits, lowest first.
uint64_t bitsAt(std::string_view data, uint64_t bit) {
    uint64_t bits = 0;
    std::memcpy(&bits, &data[bit / 8], sizeof bits);
    return bits >> (bit % 8);
}

/// RFC 1951, 3.2.7: few enough codes, and a complete code for their lengths.
bool plausibleCodes(std::string_view data, uint64_t bit) {
    const uint64_t header = bitsAt(data, bit);
    if ((header >> 3) % 32 > 29 || (header >> 8) % 32 > 29) return false;
    uint64_t lengths = bitsAt(data, bit + 17) % (uint64_t{1} << 3 * ((header >> 13) % 16 + 4));
    unsigned share = 0;  // of all codes, in 128ths
    for (int i = 0; i < 19; ++i, lengths >>= 3) share += (128U >> (lengths % 8)) % 128;
    return share == 128;
}

}  // namespace

std::optional<uint64_t> findDeflateBlock(std::string_view data, uint64_t from) {
    constexpr uint64_t searched = 512 << 10, margin = 32, bytesAtOnce = 4;
    const auto trial = std::make_unique<Inflater>();
    std::array<std::byte, 4096> output{};
    for (uint64_t byte = from; byte < from + searched && byte + margin < data.size();
         byte += bytesAtOnce) {
        // A block with codes of its own, and not the last one, starts with the bits 0, 0, 1.
        const uint64_t bits = bitsAt(data, 8 * byte);
        for (auto starts = static_cast<uint32_t>(~bits & ~(bits >> 1) & (bits >> 2)); starts != 0;
             starts &= starts - 1) {
            const uint64_t bit = 8 * byte + std::countr_zero(starts);
            if (!plausibleCodes(data, bit)) continue;
            trial->start(data, bit, madeUpWindows[0]);
            if (trial->inflate(output) == output.size()) return bit;
        }
    }
    return std::nullopt;
}

bool InflatedAhead::decode(std::string_view data, uint64_t firstBit, uint64_t endBit) {
    if (!memory_) memory_ = allocateBytes(2 * capacity);
    std::byte* const first = memory_.get();
    std::byte* const second = first + capacity;
    const auto inflaters = std::make_unique<std::array<Inflater, 2>>();
    auto& [one, other] = *inflaters;
    one.start(data, firstBit, madeUpWindows[0]);
    other.start(data, firstBit, madeUpWindows[1]);

    constexpr size_t step = 256 << 10;
    bool agreed = false;
    for (size_ = doubtful_ = 0; size_ < capacity;) {
        const size_t count = one.inflate({first + size_, step}, endBit);
        if (!agreed) doubtful_ += other.inflate({second + size_, count}, endBit);
        size_ += count;
        if (count < step) break;
        const size_t window = size_ - deflateWindow;
        agreed = agreed || std::memcmp(first + window, second + window, deflateWindow) == 0;
    }
    return one.atBlock(endBit);
}

void InflatedAhead::resolve(std::byte* out, size_t from, size_t to) const {
    const std::byte* const first = memory_.get();
    const std::byte* const second = first + capacity;
    const std::byte* const window = out - deflateWindow;
    std::memcpy(out + from, first + from, to - from);
    const size_t end = std::min(to, doubtful_);
    constexpr size_t run = 8;
    const auto same = [](const std::byte* a, const std::byte* b) {
        return std::memcmp(a, b, run) == 0;
    };
    for (size_t at = from; at < end; at += run) {
        const bool whole = at + run <= end;
        if (whole && same(first + at, second + at)) continue;
        // Most of what is copied from afar is a plain background, which repeats.
        if (whole && at > from && same(first + at, first + at - run) &&
            same(second + at, second + at - run)) {
            std::memcpy(out + at, out + at - run, run);
            continue;
        }
        for (size_t i = at; i < std::min(at + run, end); ++i)
            if (const auto difference = static_cast<size_t>(first[i] ^ second[i]); difference != 0)
                out[i] = window[((difference - 1) * 256 + static_cast<size_t>(first[i])) %
                                deflateWindow];
    }
}

}  // namespace lucivox
