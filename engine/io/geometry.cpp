#include <lucivox/io/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/matrix.hpp>

#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

struct KnownUnit {
    std::string_view symbol;
    double size;
    std::string_view spellings;
};

constexpr std::array<KnownUnit, 9> lengthUnits{{
    {"km", 1e6, "km kilometer kilometre"},
    {"m", 1e3, "m meter metre"},
    {"in", 25.4, "in inch inches"},
    {"cm", 10, "cm centimeter centimetre"},
    {"mm", 1, "mm millimeter millimetre"},
    {"µm", 1e-3, "um µm μm \xb5m \\u00b5m micron micrometer micrometre"},
    {"nm", 1e-6, "nm nanometer nanometre"},
    {"Å", 1e-7, "a \u00c5 \u00e5 \u212b \\u00c5 angstrom ångström Ångström"},
    {"pm", 1e-9, "pm picometer picometre"},
}};

constexpr std::array<KnownUnit, 7> timeUnits{{
    {"d", 86400, "d day"},
    {"h", 3600, "h hr hour"},
    {"min", 60, "min minute"},
    {"s", 1, "s sec second"},
    {"ms", 1e-3, "ms msec millisecond"},
    {"µs", 1e-6, "us µs μs usec microsecond"},
    {"ns", 1e-9, "ns nanosecond"},
}};

bool isSpelling(std::string_view spellings, std::string_view unit) {
    const auto name = lowerCase(trim(unit));
    return std::ranges::any_of(split(spellings), [&](std::string_view spelling) {
        return name == spelling || (spelling.size() > 2 && name == std::string{spelling} + 's');
    });
}

const KnownUnit* findUnit(std::span<const KnownUnit> units, std::string_view unit) {
    for (const auto& known : units)
        if (isSpelling(known.spellings, unit)) return &known;
    return nullptr;
}

std::optional<double> sizeOfUnit(std::span<const KnownUnit> units, std::string_view unit) {
    const auto* known = findUnit(units, unit);
    return known ? std::optional{known->size} : std::nullopt;
}

}  // namespace

glm::dmat4 affine(const glm::dmat3& steps, const glm::dvec3& origin) {
    glm::dmat4 matrix{steps};
    matrix[3] = {origin, 1};
    return matrix;
}

glm::dmat4 axisAligned(const glm::dvec3& spacing, const glm::dvec3& origin) {
    return affine({spacing.x, 0, 0, 0, spacing.y, 0, 0, 0, spacing.z}, origin);
}

void setSpacing(VolumeInfo& info, glm::dvec3 spacing) {
    info.spacingKnown = true;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::isnormal(spacing[axis])) continue;
        spacing[axis] = 1;
        if (info.size[axis] > 1) info.spacingKnown = false;
    }
    info.indexToWorld = axisAligned(spacing);
}

glm::dmat4 lpsToRas(const glm::dmat4& indexToLps) { return axisAligned({-1, -1, 1}) * indexToLps; }

bool isUsableAffine(const glm::dmat4& indexToWorld) {
    glm::dmat3 directions{indexToWorld};
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(indexToWorld[3][axis])) return false;
        directions[axis] /= length(directions[axis]);
    }
    return std::abs(determinant(directions)) > 1e-6;  // false for NaN too
}

void completeFlatAxis(VolumeInfo& info) {
    auto& matrix = info.indexToWorld;
    for (int axis = 0; axis < 3; ++axis) {
        if (info.size[axis] != 1 || length(matrix[axis]) != 0) continue;
        const glm::dvec3 u{matrix[(axis + 1) % 3]}, v{matrix[(axis + 2) % 3]};
        matrix[axis] = {normalize(cross(u, v)) * std::min(length(u), length(v)), 0};
    }
}

std::string unitSymbol(std::string_view unit) {
    if (isSpelling("pixel px voxel unit none unknown", unit)) return {};
    const auto* known = findUnit(lengthUnits, unit);
    return std::string{known ? known->symbol : trim(unit)};
}

std::optional<double> millimetresPer(std::string_view unit) {
    return sizeOfUnit(lengthUnits, unit);
}

std::optional<double> secondsPer(std::string_view unit) { return sizeOfUnit(timeUnits, unit); }

}  // namespace lucivox
