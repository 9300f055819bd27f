#include "nrrd_axes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <span>
#include <vector>

#include <lucivox/io/channels.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox {
namespace {

using NrrdAxes = std::vector<const NrrdAxisInfo*>;

glm::dvec3 spaceVector(const Nrrd& array, const double* components) {
    glm::dvec3 vector{0};
    for (unsigned i = 0; i < std::min(array.spaceDim, 3U); ++i)
        vector[static_cast<int>(i)] = components[i];
    return vector;
}

bool hasDirection(const NrrdAxisInfo& axis) { return std::isfinite(axis.spaceDirection[0]); }

/// For each axis, 's' for space, 'c' for channels or 't' for frames.
std::string axisRoles(const Nrrd& array, Content content) {
    const std::span axes{array.axis, array.dim};
    const bool directed = std::ranges::any_of(axes, hasDirection);
    std::string roles;
    for (const auto& axis : axes) {
        const bool domain = axis.kind == nrrdKindUnknown || axis.kind == nrrdKindDomain ||
                            axis.kind == nrrdKindSpace;
        if (hasDirection(axis)) {
            const bool alongTime =
                array.spaceDim > 3 && length(spaceVector(array, axis.spaceDirection)) == 0;
            roles += alongTime ? 't' : 's';
        } else if (axis.kind == nrrdKindList && content == Content::Labels) {
            roles += 'c';  // layers of segments that overlap
        } else if (axis.kind == nrrdKindList || axis.kind == nrrdKindTime) {
            roles += 't';
        } else if (domain && directed) {
            roles += roles.empty() ? 'c' : 't';
        } else {
            roles += domain ? 's' : 'c';
        }
    }
    // Old headers give no kinds: a short or unspaced first axis holds components.
    const bool unspaced = std::isnan(axes[0].spacing) && std::isfinite(axes.back().spacing);
    if (std::ranges::count(roles, 's') > 3 && axes[0].kind == nrrdKindUnknown && !directed &&
        (axes[0].size <= 4 || unspaced))
        roles[0] = 'c';
    while (std::ranges::count(roles, 's') > 3) roles[roles.rfind('s')] = 't';
    return roles;
}

void describeChannelAxis(const NrrdAxisInfo& axis, VolumeInfo& info) {
    if (axis.kind == nrrdKindComplex && info.channels == 2) setComplexChannels(info);
    if (axis.kind == nrrdKindRGBColor || axis.kind == nrrdKindRGBAColor ||
        axis.kind == nrrdKind3Color || axis.kind == nrrdKind4Color)
        nameColorChannels(info);
}

void describeFrameAxis(const Nrrd& array, const NrrdAxisInfo& axis, VolumeInfo& info) {
    const bool inSpace = hasDirection(axis) && array.spaceDim > 3;
    const char* const unit = inSpace ? array.spaceUnits[3] : axis.units;
    if (const auto seconds = secondsPer(unit ? unit : ""))
        info.frameSeconds = *seconds * (inSpace ? axis.spaceDirection[3] : axis.spacing);
}

/// Brings each world axis to the unit `common`, where both units are known.
void convertUnits(VolumeInfo& info, const std::vector<const char*>& units, const char* common) {
    if (!common) return;
    info.lengthUnit = common;
    glm::dvec3 scale{1};
    for (int axis = 0; axis < std::ssize(units); ++axis) {
        const auto from = millimetresPer(units[axis] ? units[axis] : ""),
                   to = millimetresPer(common);
        if (from && to) scale[axis] = *from / *to;
    }
    info.indexToWorld = axisAligned(scale) * info.indexToWorld;
}

void placeByDirections(const Nrrd& array, const NrrdAxes& axes, VolumeInfo& info) {
    glm::dmat3 steps{0};
    for (int axis = 0; axis < std::ssize(axes); ++axis)
        steps[axis] = spaceVector(array, axes[axis]->spaceDirection);
    const bool hasOrigin = std::isfinite(array.spaceOrigin[0]);
    info.indexToWorld =
        affine(steps, hasOrigin ? spaceVector(array, array.spaceOrigin) : glm::dvec3{0});
    info.spacingKnown = true;
    info.space = WorldSpace::Ras;
    switch (array.space) {
        case nrrdSpaceRightAnteriorSuperior:
        case nrrdSpaceRightAnteriorSuperiorTime: break;
        case nrrdSpaceLeftAnteriorSuperior:
        case nrrdSpaceLeftAnteriorSuperiorTime:
            info.indexToWorld = axisAligned({-1, 1, 1}) * info.indexToWorld;
            break;
        case nrrdSpaceLeftPosteriorSuperior:
        case nrrdSpaceLeftPosteriorSuperiorTime:
            info.indexToWorld = lpsToRas(info.indexToWorld);
            break;
        case nrrdSpace3DLeftHanded:
        case nrrdSpace3DLeftHandedTime:
            info.indexToWorld = axisAligned({1, 1, -1}) * info.indexToWorld;
            info.notes.emplace_back("Its space is left-handed, so z is negated.");
            [[fallthrough]];
        default: info.space = WorldSpace::File;
    }
    convertUnits(info, {array.spaceUnits, array.spaceUnits + 3},
                 info.space == WorldSpace::Ras ? "mm" : array.spaceUnits[0]);
}

void placeBySpacings(const NrrdAxes& axes, VolumeInfo& info) {
    glm::dvec3 spacing{0}, origin{0};
    std::vector<const char*> units;
    for (int i = 0; i < std::ssize(axes); ++i) {
        const auto& axis = *axes[i];
        const bool nodes = axis.center == nrrdCenterNode;  // Teem's default is cells
        const double intervals = static_cast<double>(axis.size) - (nodes ? 1 : 0);
        spacing[i] = std::isfinite(axis.spacing) ? axis.spacing : (axis.max - axis.min) / intervals;
        if (std::isfinite(axis.min) && std::isfinite(spacing[i])) {
            origin[i] = axis.min + (nodes ? 0 : spacing[i] / 2);
            info.space = WorldSpace::File;
        }
        units.push_back(axis.units);
    }
    setSpacing(info, spacing);
    info.indexToWorld[3] = {origin, 1};
    convertUnits(info, units, units[0]);
}

}  // namespace

std::string describeNrrdAxes(const Nrrd& array, VolumeInfo& info) {
    const auto roles = axisRoles(array, info.content);
    NrrdAxes spatial;
    std::string order;
    info.size = Index3{1};
    for (size_t i = 0; i < roles.size(); ++i) {
        const auto& axis = array.axis[i];
        const char role = roles[i];
        if (role == 's') {
            info.size[static_cast<int>(spatial.size())] = checkedProduct(axis.size);
            order += "xyz"[spatial.size()];
            spatial.push_back(&axis);
            continue;
        }
        if (axis.size == 1) continue;
        if (order.find(role) == std::string::npos) order += role;
        if (order.back() != role) fail("has two axes of channels or frames with another between");
        if (role == 'c') {
            info.channels =
                checkedCount("channels", checkedProduct(info.channels, axis.size), maxChannels);
            describeChannelAxis(axis, info);
        } else {
            info.frames = checkedCount("frames", checkedProduct(info.frames, axis.size), maxFrames);
            describeFrameAxis(array, axis, info);
        }
    }
    if (spatial.empty()) fail("has no axis in space");
    if (spatial.size() > 1 && hasDirection(*spatial[0]))
        placeByDirections(array, spatial, info);
    else
        placeBySpacings(spatial, info);
    return order + std::string{"xyz"}.substr(spatial.size());
}

}  // namespace lucivox
