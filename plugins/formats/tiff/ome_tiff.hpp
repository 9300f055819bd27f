#pragma once

#include "stack.hpp"

namespace lucivox::tiff {

[[nodiscard]] bool isOmeXml(std::string_view text);

/// The image that OME-XML from the file at `path` describes, in that file or those beside it.
[[nodiscard]] Stack openOmeStack(const std::filesystem::path& path, std::string_view xml,
                                 std::string_view dataset);

}  // namespace lucivox::tiff
