#pragma once

#include <filesystem>

#include <lucivox/io/array_axes.hpp>

#include "page.hpp"

namespace lucivox::tiff {

/// A page in one of a stack's files.
struct Plane {
    int file = -1;  ///< negative where the plane was never recorded
    uint64_t directory = 0, skip = 0;
};

/// A volume made of pages. Each sample of a page is a channel of its own.
struct Stack {
    VolumeInfo info;
    PageFormat format;
    std::vector<std::filesystem::path> files;
    std::vector<Plane> planes;  ///< by frame, then page channel, then z
    bool depthKnown = false;    ///< whether the file gives the distance between slices

    [[nodiscard]] int pageChannels() const { return info.channels / format.samples; }
    [[nodiscard]] size_t planeIndex(int64_t z, int64_t pageChannel, int64_t frame) const {
        return (frame * pageChannels() + pageChannel) * info.size.z + z;
    }
};

/// Sets the sizes, geometry and planes of a stack whose format is set. `dimensions` end with a
/// page's y and x, and the others run through `planes` in C order.
void arrangePlanes(Stack& stack, const std::vector<Dimension>& dimensions,
                   const std::vector<Plane>& planes);

/// The pages that `dimensions` come to. Fails past the limit of 2^22.
[[nodiscard]] int64_t countPlanes(const std::vector<Dimension>& dimensions);

/// A TIFF file of any dialect, an OME companion file or a PNG file.
[[nodiscard]] Stack openStack(const std::filesystem::path& path, std::string_view dataset);

}  // namespace lucivox::tiff
