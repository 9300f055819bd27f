#pragma once

#include <lucivox/io/byte_stream.hpp>
#include <lucivox/io/format_plugin.hpp>

namespace lucivox {

/// Opens XML image data: a .vti of one piece or several, or a .pvti that names such files.
[[nodiscard]] std::unique_ptr<VolumeSource> openVtkXml(const SharedStream& file,
                                                       const OpenRequest& request);

}  // namespace lucivox
