#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include <lucivox/io/datasets.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "layouts.hpp"

namespace lucivox::hdf5 {
namespace {

using Dimensions = std::vector<Dimension>;

std::string parentOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }
std::string leafOf(const std::string& path) { return path.substr(path.rfind('/') + 1); }

bool namesLabels(const std::string& path) {
    const auto leaf = lowerCase(leafOf(path));
    return std::ranges::any_of(split(leaf, "_-. 0123456789"), [](std::string_view word) {
        return word == "seg" || word == "ids" || word.starts_with("label") ||
               word.starts_with("segmentation") || word.starts_with("mask") || word == "instances";
    });
}

/// Flat pictures and tables are offered only where there is no volume.
const Entry& chooseArray(File& file, const std::vector<Entry>& arrays, std::string_view wanted,
                         VolumeInfo& info) {
    const auto isVolume = [](const Entry& entry) { return entry.shape.size() > 2; };
    const bool anyVolume = std::ranges::any_of(arrays, isVolume);
    std::vector<const Entry*> offered;
    std::vector<DatasetChoice> choices;
    for (const Entry& entry : arrays) {
        const bool asked = !wanted.empty() && entry.path.ends_with(wanted);
        if (entry.shape.size() < 2 || (anyVolume && !isVolume(entry) && !asked)) continue;
        int64_t size = 1;
        for (const int64_t length : entry.shape) size = checkedProduct(size, length);
        offered.push_back(&entry);
        choices.push_back({entry.path, size});
    }
    const auto dangling = std::ranges::find(arrays, Extents{}, &Entry::shape);
    if (dangling != arrays.end()) {
        if (!anyVolume) fail("its link {} leads to a missing file or object", dangling->path);
        info.notes.push_back(
            fmt::format("The link {} leads to a missing file or object.", dangling->path));
    }
    if (choices.empty()) fail("holds no dataset of numbers with two or more dimensions");

    // Among the largest, a picture comes before its labels, and a NeXus signal before its source.
    const int64_t largest = std::ranges::max(choices, {}, &DatasetChoice::size).size;
    constexpr int mostToAsk = 16;
    for (int asked = 0; DatasetChoice & choice : choices) {
        const bool signal =
            choice.size == largest && ++asked <= mostToAsk &&
            textOf(file.attributes(parentOf(choice.name)), "signal") == leafOf(choice.name);
        choice.size = 4 * choice.size + (signal ? 2 : 0) + (namesLabels(choice.name) ? 0 : 1);
    }
    return *offered[chooseDataset(choices, wanted, info)];
}

/// A list of texts, one text with separators ("theta:y:x"), or a letter each ("zyx").
std::vector<std::string> axisNames(const Value& value, size_t rank) {
    std::vector<std::string> names = value.texts;
    if (names.size() == 1) {
        const auto words = split(value.texts[0], ":, []");
        names.assign(words.begin(), words.end());
        if (words.size() == 1 && words[0].size() == rank) {
            names.clear();
            for (const char letter : words[0]) names.push_back({letter});
        }
    }
    if (names.size() != rank) names.clear();
    return names;
}

/// Takes a step from a dataset of coordinates, as NeXus and netCDF keep them.
void applyCoordinates(File& file, const std::string& path, Dimension& dimension, VolumeInfo& info) {
    const auto at = file.values(path).numbers;
    const bool edges = std::ssize(at) == dimension.length + 1;
    if (at.size() < 2 || (!edges && std::ssize(at) != dimension.length)) return;
    const auto unit = textOf(file.attributes(path), "units");
    if (!unit.empty() && !millimetresPer(unit) && !secondsPer(unit)) return;  // such as an angle
    const double step = (at.back() - at.front()) / static_cast<double>(at.size() - 1);
    if (!std::isnormal(step)) return;
    dimension = {dimension.length, dimension.name, step, at.front() + (edges ? step / 2 : 0), unit};
    for (size_t i = 0; i < at.size(); ++i) {
        if (std::abs((at[i] - at.front()) / step - static_cast<double>(i)) <= 0.1) continue;
        info.notes.push_back(
            fmt::format("The coordinates in {} are uneven; their mean step is used.", path));
        break;
    }
}

/// ilastik's, and VIGRA's.
void applyAxisTags(const std::string& text, Dimensions& dimensions) {
    auto json = nlohmann::json::parse(text, nullptr, false);
    if (!json.is_object() || !json["axes"].is_array() || json["axes"].size() != dimensions.size())
        return;
    for (size_t i = 0; i < dimensions.size(); ++i) {
        const auto& axis = json["axes"][i];
        if (!axis.is_object()) continue;
        dimensions[i].name = axis.value("key", "");
        if (const double step = axis.value("resolution", 0.0); step > 0) dimensions[i].step = step;
    }
}

Dimensions describeDimensions(File& file, const Entry& entry, Attributes& attributes,
                              VolumeInfo& info) {
    auto dimensions = unnamedDimensions(entry.shape);
    const auto group = parentOf(entry.path);
    auto around = file.attributes(group);
    for (const Value* listed : {&around["axes"], &attributes["axes"],
                                &attributes["DIMENSION_LABELS"], &attributes["DIMENSION_LIST"]}) {
        const auto names = axisNames(*listed, dimensions.size());
        for (size_t i = 0; i < names.size(); ++i) {
            if (names[i].empty() || names[i] == ".") continue;
            dimensions[i].name = leafOf(names[i]);
            applyCoordinates(file, names[i][0] == '/' ? names[i] : group + names[i], dimensions[i],
                             info);
        }
    }
    applyAxisTags(textOf(attributes, "axistags"), dimensions);
    return dimensions;
}

/// Fiji's element_size_um is z, y, x; the others follow the array's own order.
void applyVoxelSize(Attributes& attributes, const ArrayAxes& axes, Dimensions& dimensions) {
    for (const std::string key : {"spacing", "resolution", "voxel_size", "element_size_um"}) {
        const auto& steps = attributes[key].numbers;
        const auto& offsets = attributes["offset"].numbers;
        for (size_t axis = 0; axis < 3 && axes.at(axis) >= 0 && axis < steps.size(); ++axis) {
            Dimension& dimension = dimensions[axes.at(axis)];
            const bool forEach = steps.size() == dimensions.size() && steps.size() > 3;
            const bool byName =
                key.ends_with("_um") && dimension.name.size() == 1 && steps.size() == 3 &&
                std::string_view{"zyx"}.find(dimension.name) != std::string_view::npos;
            const size_t i = forEach  ? axes.at(axis)
                             : byName ? 'z' - dimension.name[0]
                                      : steps.size() - 1 - axis;
            if (steps[i] > 0) dimension.step = steps[i];
            if (offsets.size() == steps.size()) dimension.origin = offsets[i];
            if (key.ends_with("_um")) dimension.unit = "um";
        }
    }
}

/// ITK keeps its geometry, in LPS, in datasets beside the voxels.
void applyItkGeometry(File& file, const std::string& group, VolumeInfo& info) {
    const auto spacing = file.values(group + "Spacing").numbers,
               origin = file.values(group + "Origin").numbers;
    const auto directions = file.values(group + "Directions").numbers;
    const size_t rank = spacing.size();
    if (rank < 2 || origin.size() != rank || directions.size() != rank * rank) return;
    glm::dmat4 matrix{1};
    for (int axis = 0; axis < std::min<int>(rank, 3); ++axis) {
        matrix[3][axis] = origin[axis];
        for (int world = 0; world < std::min<int>(rank, 3); ++world)
            matrix[axis][world] = directions[axis * rank + world] * spacing[axis];
    }
    info.indexToWorld = lpsToRas(matrix);
    info.space = WorldSpace::Ras;
    info.spacingKnown = true;
}

}  // namespace

Layout datasetLayout(File& file, const std::vector<Entry>& arrays, std::string_view wanted) {
    Layout layout;
    VolumeInfo& info = layout.info;
    const Entry& entry = chooseArray(file, arrays, wanted, info);
    if (entry.path.starts_with("/minc-2.0/"))
        fail("is MINC, whose orientation and scaling are not supported; convert it with mnc2nii");
    layout.datasets = {entry.path};

    auto attributes = file.attributes(entry.path);
    auto dimensions = describeDimensions(file, entry, attributes, info);
    const bool itk = entry.path.starts_with("/ITKImage/") && leafOf(entry.path) == "VoxelData";
    if (itk && file.values(parentOf(entry.path) + "Dimension").numbers.size() < dimensions.size())
        dimensions.back().name = "c";
    VolumeInfo trial;
    applyVoxelSize(attributes, describeArray(dimensions, trial), dimensions);
    layout.axes = describeArray(dimensions, info);
    if (itk) applyItkGeometry(file, parentOf(entry.path), info);

    if (const auto& scale = attributes["scale_factor"].numbers; !scale.empty())
        info.slope = scale[0];
    if (const auto& add = attributes["add_offset"].numbers; !add.empty()) info.intercept = add[0];
    info.valueUnit = textOf(attributes, "units");
    if (namesLabels(entry.path) && isInteger(file.storage(entry.path).type))
        info.content = Content::Labels;
    else if (attributes.contains("axistags") || !attributes["element_size_um"].numbers.empty())
        info.content = Content::Microscopy;
    return layout;
}

}  // namespace lucivox::hdf5
