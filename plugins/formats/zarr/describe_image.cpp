#include <algorithm>

#include <lucivox/io/text.hpp>

#include "image.hpp"

namespace lucivox::zarr {
namespace {

using Dimensions = std::vector<Dimension>;

/// Empty unless `list` has a number for each dimension.
std::vector<double> numberEach(const Json& list, const Dimensions& dimensions) {
    const bool fits = list.is_array() && list.size() == dimensions.size() &&
                      std::ranges::all_of(list, &Json::is_number);
    return fits ? list.get<std::vector<double>>() : std::vector<double>{};
}

/// An axis is a name until NGFF 0.3, and then an object.
void nameAxes(const Json& axes, Dimensions& dimensions) {
    if (!axes.is_array()) return;
    if (axes.size() != dimensions.size())
        fail("names {} axes for an array of {} dimensions", axes.size(), dimensions.size());
    for (size_t i = 0; i < dimensions.size(); ++i) {
        const auto type = textMember(axes[i], "type");
        const auto name =
            axes[i].is_string() ? axes[i].get<std::string>() : textMember(axes[i], "name");
        dimensions[i].name = type == "time" || type == "channel" ? type : name;
        dimensions[i].unit = textMember(axes[i], "unit");
    }
}

void applyTransforms(const Json& transforms, Dimensions& dimensions) {
    for (const Json& transform : transforms) {
        const auto type = textMember(transform, "type");
        if (type == "identity") continue;
        if (type == "sequence") {
            applyTransforms(member(transform, "transformations"), dimensions);
            continue;
        }
        const bool scales =
            lookUp<bool>("the transformation", type, {{"scale", true}, {"translation", false}});
        const auto values = numberEach(member(transform, type.c_str()), dimensions);
        if (values.empty()) fail("the {} does not have a number for each axis", type);
        for (size_t i = 0; i < values.size(); ++i) {
            Dimension& dimension = dimensions[i];
            if (scales) dimension.step = dimension.step.value_or(1) * values[i];
            dimension.origin = scales ? dimension.origin * values[i] : dimension.origin + values[i];
        }
    }
}

void describeLevel(const Json& multiscale, const Json& level, Dimensions& dimensions) {
    // Before NGFF 0.3 the axes are implied, and after 0.5 they belong to a coordinate system.
    const Json& systems = member(multiscale, "coordinateSystems");
    const Json& axes = member(systems.empty() ? multiscale : systems.front(), "axes");
    nameAxes(axes.is_null() && dimensions.size() == 5 ? Json{"t", "c", "z", "y", "x"} : axes,
             dimensions);
    applyTransforms(member(level, "coordinateTransformations"), dimensions);
    if (systems.empty())
        applyTransforms(member(multiscale, "coordinateTransformations"), dimensions);
}

/// The attributes that xarray, funlib and ilastik write, all in the array's order.
void describePlainArray(const Node& node, Dimensions& dimensions) {
    for (const Json* names :
         {&member(node.array, "dimension_names"), &member(node.attributes, "_ARRAY_DIMENSIONS"),
          &member(node.attributes, "axis_names")})
        if (names->size() == dimensions.size()) nameAxes(*names, dimensions);

    const Json& units = member(node.attributes, "units");
    const auto offsets = numberEach(member(node.attributes, "offset"), dimensions);
    for (const std::string key : {"resolution", "voxel_size", "element_size_um"}) {
        const auto steps = numberEach(member(node.attributes, key.c_str()), dimensions);
        for (size_t i = 0; i < steps.size(); ++i) {
            if (steps[i] > 0) dimensions[i].step = steps[i];
            if (!offsets.empty()) dimensions[i].origin = offsets[i];
            if (units.is_array() && i < units.size() && units[i].is_string())
                dimensions[i].unit = units[i].get<std::string>();
            if (key.ends_with("_um")) dimensions[i].unit = "um";
        }
    }
}

ChannelInfo channelOf(const Json& channel) {
    ChannelInfo info{.name = textMember(channel, "label")};
    auto digits = textMember(channel, "color");
    std::erase(digits, '#');
    if (digits.size() == 6 && std::ranges::all_of(digits, [](unsigned char digit) {
            return std::isxdigit(digit) != 0;
        })) {
        const auto rgb = decodeHex(digits);
        info.color = glm::dvec3{uint8_t(rgb[0]), uint8_t(rgb[1]), uint8_t(rgb[2])} / 255.0;
    }
    return info;
}

}  // namespace

ArrayAxes describeImage(const Image& image, const Extents& shape, VolumeInfo& info) {
    auto dimensions = unnamedDimensions(shape);
    if (!image.group) {
        describePlainArray(image.node, dimensions);
        return describeArray(dimensions, info);
    }
    describeLevel(*image.multiscale, *image.level, dimensions);
    info.content = image.labels && isInteger(info.type) ? Content::Labels : Content::Microscopy;
    for (const Json& channel : member(member(image.group->attributes, "omero"), "channels"))
        info.channelInfo.push_back(channelOf(channel));
    return describeArray(dimensions, info);
}

}  // namespace lucivox::zarr
