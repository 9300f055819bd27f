#pragma once

#include <lucivox/io/byte_stream.hpp>
#include <lucivox/volume/voxels.hpp>

namespace lucivox {

/// The first `count` numbers in `text`, between blanks or commas, in this machine's byte order.
/// They are parsed on all cores when first read; one that `type` cannot hold is an error.
[[nodiscard]] SharedStream asciiStream(Bytes text, VoxelType type, int64_t count);

}  // namespace lucivox
