#include <lucivox/io/array_axes.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include <lucivox/io/checked_source.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

constexpr char noRole = '?', spatialRole = 's', droppedRole = '-';

char roleNamed(std::string_view name) {
    const auto lower = lowerCase(name);
    if (lower == "x" || lower == "y" || lower == "z") return lower[0];
    if (lower == "c" || lower == "ch" || lower.starts_with("channel")) return 'c';
    return lower == "t" || lower == "time" ? 't' : noRole;
}

bool isSpatialRole(char role) { return role == spatialRole || role >= 'x'; }

/// A letter for each dimension: x, y, z, c, t or one of the roles above.
std::string assignRoles(const std::vector<Dimension>& dimensions, VolumeInfo& info) {
    std::string roles;
    for (const Dimension& dimension : dimensions) {
        const char role = roleNamed(dimension.name);
        roles += roles.find(role) == std::string::npos ? role : noRole;
    }
    const auto lacks = [&](char role) { return roles.find(role) == std::string::npos; };
    const auto spare = [&] {
        return std::ranges::count(roles, noRole) + std::ranges::count_if(roles, isSpatialRole) - 3;
    };
    for (size_t i = 0; i < roles.size() && spare() > 0; ++i)
        if (roles[i] == noRole && dimensions[i].length == 1) roles[i] = droppedRole;

    const bool guessed = spare() > 0;
    constexpr int64_t mostColours = 4, mostStains = 8;
    if (guessed && lacks('c') && roles.back() == noRole && dimensions.back().length <= mostColours)
        roles.back() = 'c';
    while (spare() > 0) {
        const size_t i = roles.find(noRole);
        const bool timeLike = spare() > 1 || !lacks('c') || dimensions[i].length > mostStains;
        roles[i] = timeLike && lacks('t') ? 't' : lacks('c') ? 'c' : noRole;
        if (roles[i] == noRole)
            fail("has {} dimensions, more than three of space, channel and time", roles.size());
    }
    std::ranges::replace(roles, noRole, spatialRole);
    if (guessed) {
        std::vector<std::string> words;
        for (size_t i = 0; i < roles.size(); ++i)
            if (roles[i] == 'c' || roles[i] == 't')
                words.push_back(fmt::format("{} (of length {}) as {}", i, dimensions[i].length,
                                            roles[i] == 'c' ? "channels" : "time"));
        info.notes.push_back(fmt::format("The file does not name every axis; took axis {}.",
                                         fmt::join(words, " and axis ")));
    }
    return roles;
}

/// The world axis along each stored one: by name, and then whichever are left, in order.
std::string worldAxes(const std::string& roles, const ArrayAxes& axes) {
    std::string names, unused = "xyz";
    for (int axis = 0; axis < 3; ++axis) {
        names += axes[axis] < 0 ? spatialRole : roles[axes[axis]];
        std::erase(unused, names.back());
    }
    for (const char name : unused) names[names.find(spatialRole)] = name;
    return names;
}

void placeInWorld(const std::vector<Dimension>& dimensions, const std::string& roles,
                  const ArrayAxes& axes, VolumeInfo& info) {
    const auto names = worldAxes(roles, axes);
    const auto along = [&](int axis) {
        return axes[axis] < 0 ? Dimension{} : dimensions[axes[axis]];
    };
    for (int axis = 2; axis >= 0; --axis)
        if (!along(axis).unit.empty()) info.lengthUnit = along(axis).unit;

    info.spacingKnown = along(0).step.has_value();
    glm::dmat3 steps{0};
    glm::dvec3 origin{0};
    for (int axis = 0; axis < 3; ++axis) {
        const Dimension dimension = along(axis);
        const auto own = millimetresPer(dimension.unit), common = millimetresPer(info.lengthUnit);
        const double scale = own && common ? *own / *common : 1;
        const int world = names[axis] - 'x';
        // An axis of unknown step is taken to be sampled as finely as the first.
        steps[axis][world] =
            dimension.step ? *dimension.step * scale : std::abs(along(0).step.value_or(1));
        origin[world] = dimension.origin * scale;
        info.spacingKnown &= dimension.step || dimension.length == 1;
    }
    info.indexToWorld = affine(steps, origin);
    if (info.spacingKnown || names != "xyz") info.space = WorldSpace::File;
}

}  // namespace

std::vector<Dimension> unnamedDimensions(const Extents& shape) {
    std::vector<Dimension> dimensions(shape.size());
    for (size_t i = 0; i < shape.size(); ++i) dimensions[i].length = shape[i];
    return dimensions;
}

ArrayAxes describeArray(const std::vector<Dimension>& dimensions, VolumeInfo& info) {
    const auto roles = assignRoles(dimensions, info);
    ArrayAxes axes{-1, -1, -1, static_cast<int>(roles.find('c')),
                   static_cast<int>(roles.find('t'))};
    for (int i = static_cast<int>(roles.size()) - 1, axis = 0; i >= 0; --i)
        if (isSpatialRole(roles[i])) axes.at(axis++) = i;

    const auto lengthOf = [&](int axis) {
        return axes[axis] < 0 ? 1 : dimensions[axes[axis]].length;
    };
    info.size = {lengthOf(0), lengthOf(1), lengthOf(2)};
    info.channels = checkedCount("channels", lengthOf(3), maxChannels);
    info.frames = checkedCount("frames", lengthOf(4), maxFrames);
    checkSizes(info);
    placeInWorld(dimensions, roles, axes, info);
    if (info.frames > 1) {
        const Dimension& time = dimensions[axes[4]];
        if (const auto seconds = secondsPer(time.unit); seconds && time.step)
            info.frameSeconds = *time.step * *seconds;
    }
    return axes;
}

}  // namespace lucivox
