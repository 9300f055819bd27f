// nifti_clib only interprets the header: its reader turns NaN into 0 and may open another file.

#include <nifti1_io.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/channels.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/paths.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "nifti_header.hpp"

namespace lucivox {
namespace {

/// The other half of a .hdr and .img pair: by preference, one compressed as `path` is.
std::filesystem::path partner(std::filesystem::path path, const std::string& extension) {
    const bool zipped = lowerCase(path.extension().native()) == ".gz";
    if (zipped) path.replace_extension();
    for (const char* ending : {zipped ? ".gz" : "", zipped ? "" : ".gz"})
        if (const auto found =
                findFile(std::filesystem::path{path}.replace_extension(extension + ending)))
            return *found;
    fail("the other file of its pair, {}, is missing", path.replace_extension(extension).string());
}

SharedStream openPartner(const std::filesystem::path& path, const std::string& extension) {
    const auto other = partner(path, extension);
    return withContext(other.string(), [&] { return unzipped(openFile(other)); });
}

void setDatatype(VolumeInfo& info, int datatype) {
    switch (datatype) {
        case DT_UINT8: info.type = VoxelType::U8; break;
        case DT_INT8: info.type = VoxelType::I8; break;
        case DT_UINT16: info.type = VoxelType::U16; break;
        case DT_INT16: info.type = VoxelType::I16; break;
        case DT_UINT32: info.type = VoxelType::U32; break;
        case DT_INT32: info.type = VoxelType::I32; break;
        case DT_UINT64: info.type = VoxelType::U64; break;
        case DT_INT64: info.type = VoxelType::I64; break;
        case DT_FLOAT32: info.type = VoxelType::F32; break;
        case DT_FLOAT64: info.type = VoxelType::F64; break;
        case DT_COMPLEX64:
        case DT_COMPLEX128:
            info.type = datatype == DT_COMPLEX64 ? VoxelType::F32 : VoxelType::F64;
            setComplexChannels(info);
            break;
        case DT_RGB24:
        case DT_RGBA32:
            info.channels = datatype == DT_RGB24 ? 3 : 4;
            nameColorChannels(info);
            break;
        default:
            fail("datatype {} ({}) is not supported", datatype, nifti_datatype_string(datatype));
    }
}

/// Returns the order of the axes, for ArrayLayout::packed().
std::string_view setDimensions(VolumeInfo& info, const NiftiHeader& header) {
    const int rank = checkedCount("dimensions", header.dim[0], 7);
    const auto length = [&](int axis) -> int64_t {
        return axis > rank || (axis > 3 && header.dim[axis] == 0) ? 1 : header.dim[axis];
    };
    info.size = {length(1), length(2), length(3)};
    info.frames = checkedCount("frames", length(4), maxFrames);
    const int components =
        checkedCount("channels", checkedProduct(length(5), length(6), length(7)), maxChannels);
    if (info.channels == 1) {
        info.channels = components;
        return "xyztc";
    }
    if (components > 1) fail("vectors of colours or complex numbers are not supported");
    return "cxyzt";
}

void applyIntent(VolumeInfo& info, int intent) {
    constexpr int firstCifti = 3000, lastCifti = 3099;
    if (intent >= firstCifti && intent <= lastCifti) fail("is a CIFTI matrix, not a volume");
    if (intent == NIFTI_INTENT_LABEL || intent == NIFTI_INTENT_NEURONAME)
        info.content = Content::Labels;
    if (intent == NIFTI_INTENT_RGB_VECTOR || intent == NIFTI_INTENT_RGBA_VECTOR)
        nameColorChannels(info);
}

/// Whether two matrices put some corner of the volume more than a tenth of a voxel apart.
bool disagree(const VolumeInfo& info, const glm::dmat4& other) {
    const auto spacing = info.spacing();
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec4 index{Index3{corner & 1, (corner >> 1) & 1, corner >> 2} * info.size, 1};
        if (distance(info.indexToWorld * index, other * index) >
            0.1 * std::min({spacing.x, spacing.y, spacing.z}))
            return true;
    }
    return false;
}

void applyMatrix(VolumeInfo& info, const NiftiHeader& header, const std::string& wanted) {
    const bool hasSform = header.hasSform, hasQform = header.hasQform;
    const bool useSform =
        wanted.empty() ? hasSform
                       : lookUp<bool>("--affine", wanted, {{"sform", true}, {"qform", false}});
    if (!(useSform ? hasSform : hasQform)) {
        if (wanted.empty()) return;
        fail("has no {}", wanted);
    }
    const auto qform = header.qform(info.spacing());
    info.indexToWorld = useSform ? header.sform : qform;
    info.space = WorldSpace::Ras;
    info.spacingKnown = info.spacingKnown || useSform;
    completeFlatAxis(info);
    if (!hasSform || !hasQform || !wanted.empty()) return;
    if (!isUsableAffine(info.indexToWorld))
        fail("its sform is singular or not finite; --affine qform uses its other matrix");
    if (disagree(info, qform))
        info.notes.emplace_back(fmt::format(
            "Its sform and qform disagree{}; using the sform. --affine qform uses the other.",
            determinant(qform) * determinant(info.indexToWorld) < 0 ? " on left and right" : ""));
}

void applyUnits(VolumeInfo& info, int units, double timeStep) {
    const double millimetres = millimetresPer(nifti_units_string(XYZT_TO_SPACE(units))).value_or(1);
    info.indexToWorld = axisAligned(glm::dvec3{millimetres}) * info.indexToWorld;
    const auto seconds = secondsPer(nifti_units_string(XYZT_TO_TIME(units)));
    if (seconds && info.frames > 1) info.frameSeconds = timeStep * *seconds;
}

std::unique_ptr<VolumeSource> openNifti(const OpenRequest& request) {
    const auto name = lowerCase(request.path.filename().native());
    const auto stream = name.ends_with(".img") || name.ends_with(".img.gz")
                            ? openPartner(request.path, ".hdr")
                            : unzipped(openFile(request.path));
    const NiftiHeader header{*stream};
    VolumeInfo info;
    setDatatype(info, header.datatype);
    const auto axes = setDimensions(info, header);
    // In Analyze files these two hold SPM's scale and offset.
    if (info.content != Content::Color && std::isfinite(header.slope) && header.slope != 0) {
        info.slope = header.slope;
        info.intercept = std::isfinite(header.intercept) ? header.intercept : 0;
    }
    setSpacing(info, abs(glm::dvec3{header.pixdim[1], header.pixdim[2], header.pixdim[3]}));
    info.lengthUnit = "mm";
    if (header.version > 0) {
        applyIntent(info, header.intent);
        applyMatrix(info, header, request.options.affine);
        applyUnits(info, header.units, header.pixdim[4]);
    } else if (!request.options.affine.empty()) {
        fail("is an Analyze file, which has no sform or qform");
    }
    if (info.space == WorldSpace::Unoriented)
        info.notes.emplace_back("The file gives no orientation, so left and right are unknown.");

    if (const auto at = header.voxOffset; std::isnan(at) || at < 0 || at > maxVolumeBytes)
        fail("its vox_offset, {}, is no place in a file", at);
    const bool oneFile = header.oneFile;
    constexpr int64_t extensionFlags = 4;
    const int64_t offset = std::max<int64_t>(static_cast<int64_t>(header.voxOffset),
                                             oneFile ? header.bytes + extensionFlags : 0);
    const auto layout = ArrayLayout::packed(info, axes, offset, header.order);
    return arraySource(std::move(info), oneFile ? stream : openPartner(request.path, ".img"),
                       layout);
}

}  // namespace
}  // namespace lucivox

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::openNifti};
