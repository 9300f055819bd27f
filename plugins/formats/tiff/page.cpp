#include "page.hpp"

#include <algorithm>

#include <lucivox/io/bytes.hpp>

namespace lucivox::tiff {
namespace {

template <class T>
void unpackRow(const std::byte* row, int64_t firstBit, int64_t step, int bits, std::span<T> out) {
    for (int64_t bit = firstBit; T & value : out) {
        uint32_t gathered = 0;
        const int64_t end = bit + bits;
        for (int64_t byte = bit / 8; byte * 8 < end; ++byte)
            gathered = gathered << 8 | static_cast<uint32_t>(row[byte]);
        value = gathered >> (-end & 7) & ((1U << bits) - 1);
        bit += step;
    }
}

}  // namespace

std::string PageFormat::text() const {
    return fmt::format("{}x{} {}{}", width, height, typeName(type),
                       samples > 1 ? fmt::format(" x {}", samples) : "");
}

void copyRows(const Rows& rows, const Window& window, VoxelType type, std::byte* out) {
    const size_t width = byteSize(type);
    const int64_t left = std::max(rows.x, window.x), top = std::max(rows.y, window.y);
    const size_t count = std::min(rows.x + rows.width, window.x + window.width) - left;
    const int64_t bottom = std::min(rows.y + rows.height, window.y + window.height);
    const int64_t step = int64_t{rows.samples} * rows.bits;
    const int64_t firstBit =
        (left - rows.x) * step + (rows.samples > 1 ? window.sample * rows.bits : 0);
    for (int64_t y = top; y < bottom; ++y) {
        const std::byte* const row = rows.data + (y - rows.y) * rows.rowBytes();
        std::byte* const to = out + ((y - window.y) * window.width + left - window.x) * width;
        if (rows.bits % 8 == 0)
            copyNumbers(row + firstBit / 8, step / 8, {to, count * width}, width);
        else if (width == 1)
            unpackRow(row, firstBit, step, rows.bits,
                      std::span{reinterpret_cast<uint8_t*>(to), count});
        else
            unpackRow(row, firstBit, step, rows.bits,
                      std::span{reinterpret_cast<uint16_t*>(to), count});
    }
}

}  // namespace lucivox::tiff
