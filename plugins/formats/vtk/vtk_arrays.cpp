#include "vtk_arrays.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include <lucivox/io/channels.hpp>
#include <lucivox/io/checked_source.hpp>
#include <lucivox/io/datasets.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {

VtkExtent VtkExtent::parse(std::string_view text) {
    const auto ends = parseIntegers("the extent", text, 6);
    VtkExtent extent;
    for (int axis = 0; axis < 3; ++axis) {
        const int64_t first = ends[2L * axis], last = ends[2L * axis + 1];
        if (!std::in_range<int>(first) || !std::in_range<int>(last))
            fail("the extent {} is out of range", excerpt(text));
        extent.first[axis] = first;
        extent.points[axis] = std::max<int64_t>(last - first + 1, 0);
    }
    return extent;
}

Index3 VtkArray::sizeIn(const VtkExtent& extent) const {
    if (place == Place::Points) return extent.points;
    // A flat axis has one point and one layer of cells.
    return extent.points - Index3{greaterThan(extent.points, Index3{1})};
}

glm::dvec3 parseVtkVector(std::string_view what, std::string_view text) {
    return glm::make_vec3(parseNumbers(what, text, 3).data());
}

glm::dmat3 parseVtkDirections(std::string_view text) {
    return transpose(glm::make_mat3(parseNumbers("the direction", text, 9).data()));
}

size_t chooseVtkArray(const VtkGrid& grid, const std::vector<VtkArray>& arrays,
                      std::string_view wanted, VolumeInfo& info) {
    if (arrays.empty()) fail("has no array of numbers on its points or cells");
    std::vector<DatasetChoice> choices;
    std::set<std::string> names;
    for (const auto& array : arrays) {
        const auto size = array.sizeIn(grid.extent);
        const bool bookkeeping = array.name == "vtkGhostType" || array.name == "vtkValidPointMask";
        const int64_t rank = 2 * checkedProduct(size.x, size.y, size.z) + (array.active ? 1 : 0);
        const bool distinct = !array.name.empty() && names.insert(array.name).second;
        choices.push_back(
            {distinct ? array.name : fmt::format("{}#{}", array.name, choices.size() + 1),
             bookkeeping ? 0 : rank});
    }
    const size_t index = chooseDataset(choices, wanted, info);
    const auto& array = arrays[index];
    info.size = array.sizeIn(grid.extent);
    info.type = array.type;
    info.channels = checkedCount("components", array.components, maxChannels);
    if (info.type == VoxelType::U8) nameColorChannels(info);
    checkSizes(info);

    const glm::dmat3 steps = grid.directions * glm::dmat3{axisAligned(grid.spacing)};
    const auto toCellCentre = glm::dvec3{grid.extent.points - info.size} / 2.0;
    info.indexToWorld =
        affine(steps, grid.origin + steps * (glm::dvec3{grid.extent.first} + toCellCentre));
    info.space = WorldSpace::File;
    info.spacingKnown = true;
    return index;
}

}  // namespace lucivox
