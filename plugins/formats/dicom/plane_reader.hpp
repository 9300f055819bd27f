#pragma once

#include "decompress.hpp"
#include "image.hpp"

namespace lucivox::dicom {

/// A rectangle of one channel of a plane.
struct Window {
    Index2 first{0}, size{0};
    int channel = 0;
};

/// Writes stored numbers of the type of the plane's image: unused bits are cleared, the sign is
/// extended, tables are applied and colour is RGB. Errors name the file.
void readPlane(const Plane& plane, const Window& window, Decompressor& decompressor,
               std::byte* out);

}  // namespace lucivox::dicom
