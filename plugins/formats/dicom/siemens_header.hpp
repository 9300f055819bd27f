#pragma once

#include <string_view>
#include <vector>

namespace lucivox::dicom {

/// The numbers of a field in a Siemens CSA header; none where it has no such field.
[[nodiscard]] std::vector<double> siemensNumbers(std::string_view header, std::string_view field);

}  // namespace lucivox::dicom
