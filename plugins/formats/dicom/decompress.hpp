#pragma once

#include <lucivox/io/sandbox.hpp>

#include "pixel_data.hpp"

namespace lucivox::dicom {

/// Decodes frames. JPEG, JPEG-LS and JPEG 2000 go to GDCM, which aborts on some damaged ones
/// and so is kept in a sandbox. Any thread may use it.
class Decompressor {
public:
    explicit Decompressor(int64_t largestFrameBytes);

    /// Interleaved samples in this machine's byte order.
    [[nodiscard]] std::vector<std::byte> decode(const PixelData& pixels, std::string_view frame);

private:
    Sandbox sandbox_;
};

}  // namespace lucivox::dicom
