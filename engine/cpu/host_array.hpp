#pragma once

#include <memory>

#include <lucivox/texture/array.hpp>

namespace lucivox {

/// Bytes around an allocation that vector loads may read.
inline constexpr int readableSlack = 64;

/// An array of the CPU back end.
struct HostArray {
    explicit HostArray(const ArrayDesc& shape);

    ArrayDesc desc;
    TexelMemory texels;
    std::shared_ptr<std::byte> memory;
};

/// Describes texels of this shape, with no padding between slices.
[[nodiscard]] TexelMemory texelsAt(void* data, const ArrayDesc& shape, int64_t rowPitch);

[[nodiscard]] inline Byte* texelAt(const TexelMemory& texels, Int3 at) {
    return texels.data + at.z * texels.slicePitch + at.y * texels.rowPitch +
           int64_t{at.x} * texels.texelBytes;
}

}  // namespace lucivox
