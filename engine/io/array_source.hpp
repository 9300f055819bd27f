#pragma once

#include <lucivox/io/byte_stream.hpp>
#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// Where the numbers of an array lie in a stream. Steps are in bytes, and those along x, y and z
/// must rise in that order.
struct ArrayLayout {
    int64_t offset = 0;
    std::endian order = std::endian::little;
    Index3 step{0};
    int64_t channelStep = 0, frameStep = 0;

    /// With no gaps. `axes` lists "xyzct" (c for channel, t for frame) from fastest to slowest.
    [[nodiscard]] static ArrayLayout packed(const VolumeInfo& info, std::string_view axes = "xyzct",
                                            int64_t offset = 0,
                                            std::endian order = std::endian::little);

    /// The offset just past the last number.
    [[nodiscard]] int64_t end(const VolumeInfo& info) const;
};

/// Reads a selection, touching little else. Mapped bytes that need no change are not copied.
[[nodiscard]] Voxels readArray(ByteStream& stream, const ArrayLayout& layout, VoxelType type,
                               const Selection& selection, Progress& progress);

/// The whole source for a format that is a header and one array. Fails if the stream is too short.
[[nodiscard]] std::unique_ptr<VolumeSource> arraySource(VolumeInfo info, SharedStream stream,
                                                        const ArrayLayout& layout);

}  // namespace lucivox
