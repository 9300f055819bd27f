#pragma once

#include <glm/ext/matrix_double3x3.hpp>
#include <string>
#include <vector>

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// A box of grid points.
struct VtkExtent {
    Index3 first{0}, points{0};

    /// From "x0 x1 y0 y1 z0 z1".
    [[nodiscard]] static VtkExtent parse(std::string_view text);
};

struct VtkGrid {
    VtkExtent extent;
    glm::dvec3 origin{0}, spacing{1};
    glm::dmat3 directions{1};
};

struct VtkArray {
    enum class Place { Points, Cells };

    std::string name;
    Place place = Place::Points;
    bool active = false;  ///< the scalars that VTK would show
    VoxelType type = VoxelType::U8;
    int64_t components = 1;

    [[nodiscard]] bool isLike(const VtkArray& other) const {
        return name == other.name && place == other.place && type == other.type &&
               components == other.components;
    }

    /// How many values it has along each axis of an extent.
    [[nodiscard]] Index3 sizeIn(const VtkExtent& extent) const;
};

[[nodiscard]] glm::dvec3 parseVtkVector(std::string_view what, std::string_view text);

/// From nine numbers, row by row.
[[nodiscard]] glm::dmat3 parseVtkDirections(std::string_view text);

/// Describes in `info` the array called `wanted`, or else the one with most voxels, the active
/// scalars before others. Returns its index.
[[nodiscard]] size_t chooseVtkArray(const VtkGrid& grid, const std::vector<VtkArray>& arrays,
                                    std::string_view wanted, VolumeInfo& info);

}  // namespace lucivox
