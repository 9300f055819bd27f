#pragma once

#include <lucivox/io/array_axes.hpp>

#include "node.hpp"

namespace lucivox::zarr {

/// An array, and what the group around it says of it.
struct Image {
    std::string name;
    Node node;
    std::shared_ptr<const Node> group;  ///< the OME image that it is a level of, or null
    const Json* multiscale = nullptr;   ///< within `group`
    const Json* level = nullptr;        ///< likewise
    bool labels = false;
};

/// The arrays of two or more dimensions at and below `folder`: images first, finest level first.
[[nodiscard]] std::vector<Image> findImages(const std::filesystem::path& folder);

/// Fills in sizes, geometry, content and channels from OME's metadata, or the array's own.
[[nodiscard]] ArrayAxes describeImage(const Image& image, const Extents& shape, VolumeInfo& info);

}  // namespace lucivox::zarr
