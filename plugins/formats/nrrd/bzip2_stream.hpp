#pragma once

#include <lucivox/io/byte_stream.hpp>

namespace lucivox {

/// What bzip2 data expands to, decoded as it is read. Going back starts over.
[[nodiscard]] SharedStream bzip2Stream(Bytes compressed);

}  // namespace lucivox
