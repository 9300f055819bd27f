#pragma once

#include "pixel_data.hpp"

namespace lucivox::dicom {

inline constexpr std::string_view runLengthSyntax = "1.2.840.10008.1.2.5";

/// Interleaved samples in this machine's byte order. GDCM mixes up colours of more than 8 bits.
[[nodiscard]] std::vector<std::byte> decodeRunLength(const SampleFormat& format,
                                                     std::string_view frame);

}  // namespace lucivox::dicom
