#include <algorithm>
#include <cstring>

#include <lucivox/core/parallel.hpp>
#include <lucivox/texture/driver.hpp>

namespace lucivox {

void copyRows(const PitchedBytes& to, const PitchedBytes& from, uint64_t rowBytes, int rows,
              int slices) {
    const uint64_t total = rowBytes * rows * slices;
    if (total == 0) return;
    // Threads that first touch one huge page wait for each other, so large copies take large
    // pieces.
    const uint64_t piece = std::clamp<uint64_t>(total / (2 * threadCount()), 256 << 10, 4 << 20);
    parallelFor((total + piece - 1) / piece, [&](int64_t index) {
        const uint64_t end = std::min(total, (index + 1) * piece);
        for (uint64_t done = index * piece; done < end;) {
            const uint64_t row = done / rowBytes, x = done % rowBytes;
            const uint64_t y = row % rows, z = row / rows;
            const uint64_t bytes = std::min(rowBytes - x, end - done);
            std::memcpy(to.data + z * to.slicePitch + y * to.rowPitch + x,
                        from.data + z * from.slicePitch + y * from.rowPitch + x, bytes);
            done += bytes;
        }
    });
}

}  // namespace lucivox
