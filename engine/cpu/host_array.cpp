#include <lucivox/cpu/host_array.hpp>

#include <lucivox/core/memory.hpp>

namespace lucivox {

TexelMemory texelsAt(void* data, const ArrayDesc& shape, int64_t rowPitch) {
    return {static_cast<Byte*>(data), shape.size, shape.format.type,      shape.format.channels,
            shape.format.bytes(),     rowPitch,   rowPitch * shape.size.y};
}

HostArray::HostArray(const ArrayDesc& shape) : desc{shape} {
    // At such strides, the neighbours of a voxel would compete for a few sets of the L1 and L2
    // caches.
    const bool staggered = desc.kind == ArrayKind::Plain3D && desc.bytes() >= 256 << 10;
    int64_t rowPitch = int64_t{desc.size.x} * desc.format.bytes();
    if (staggered && rowPitch % 512 == 0) rowPitch += 64;
    texels = texelsAt(nullptr, desc, rowPitch);
    if (staggered && texels.slicePitch % 4096 == 0) texels.slicePitch += rowPitch;

    memory = allocateBytes(texels.slicePitch * desc.size.z + 2 * readableSlack);
    texels.data = reinterpret_cast<Byte*>(memory.get()) + readableSlack;
}

}  // namespace lucivox
