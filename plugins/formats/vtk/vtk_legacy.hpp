#pragma once

#include <lucivox/io/byte_stream.hpp>
#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// Opens a legacy file of structured points, ASCII or binary.
[[nodiscard]] std::unique_ptr<VolumeSource> openVtkLegacy(const SharedStream& file,
                                                          std::string_view dataset);

}  // namespace lucivox
