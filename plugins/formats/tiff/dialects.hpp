#pragma once

#include <lucivox/io/array_axes.hpp>

#include "tiff_file.hpp"

namespace lucivox::tiff {

/// The dimensions of a file's pages, slowest first, by what ImageJ, a Zeiss LSM or tifffile wrote
/// in the first; or else a plain stack. Sets the content and channels of `info` where those tell.
[[nodiscard]] std::vector<Dimension> describePages(const TiffFile& first, const PageFormat& format,
                                                   int64_t pageCount, VolumeInfo& info);

}  // namespace lucivox::tiff
