#include "nifti_header.hpp"

#include <nifti1_io.h>

#include <glm/gtc/quaternion.hpp>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

constexpr uint32_t secondVersionBytes = 540;

/// Analyze keeps all that is used here in the same places.
void readFirstVersion(ByteStream& stream, NiftiHeader& header) {
    nifti_1_header raw{};
    stream.read(0, std::as_writable_bytes(std::span{&raw, 1}));
    if (header.order != std::endian::native) swap_nifti_header(&raw, 1);
    header.version = NIFTI_VERSION(raw);
    header.oneFile = header.version > 0 && NIFTI_ONEFILE(raw);
    header.datatype = raw.datatype;
    header.intent = raw.intent_code;
    header.units = static_cast<unsigned char>(raw.xyzt_units);
    std::copy_n(raw.dim, 8, header.dim.begin());
    std::copy_n(raw.pixdim, 8, header.pixdim.begin());
    header.voxOffset = raw.vox_offset;
    header.slope = raw.scl_slope;
    header.intercept = raw.scl_inter;
    header.hasSform = raw.sform_code > 0;
    header.hasQform = raw.qform_code > 0;
    for (int i = 0; i < 4; ++i)
        header.sform[i] = {raw.srow_x[i], raw.srow_y[i], raw.srow_z[i], i == 3};
    header.quaternion = {raw.quatern_b, raw.quatern_c, raw.quatern_d};
    header.qoffset = {raw.qoffset_x, raw.qoffset_y, raw.qoffset_z};
}

/// By the standard's offsets, as not every copy of nifti_clib knows this version.
void readSecondVersion(ByteStream& stream, NiftiHeader& header) {
    std::string raw(secondVersionBytes, '\0');
    stream.read(0, std::as_writable_bytes(std::span{raw}));
    const std::string_view magic = std::string_view{raw}.substr(4, 3);
    if (magic != "n+2" && magic != "ni2")
        fail("has the header size of NIfTI-2, but not its signature");
    const auto real = [&](size_t at) { return loadNumber<double>(raw, at, header.order); };
    const auto integer = [&](size_t at) { return loadNumber<int32_t>(raw, at, header.order); };
    header.version = 2;
    header.oneFile = magic == "n+2";
    header.datatype = loadNumber<int16_t>(raw, 12, header.order);
    header.intent = integer(504);
    header.units = integer(500);
    for (int i = 0; i < 8; ++i) {
        header.dim.at(i) = loadNumber<int64_t>(raw, 16 + 8 * i, header.order);
        header.pixdim.at(i) = real(104 + 8 * i);
    }
    header.voxOffset = static_cast<double>(loadNumber<int64_t>(raw, 168, header.order));
    header.slope = real(176);
    header.intercept = real(184);
    header.hasQform = integer(344) > 0;
    header.hasSform = integer(348) > 0;
    for (int i = 0; i < 12; ++i) header.sform[i % 4][i / 4] = real(400 + 8 * i);
    header.quaternion = {real(352), real(360), real(368)};
    header.qoffset = {real(376), real(384), real(392)};
}

}  // namespace

NiftiHeader::NiftiHeader(ByteStream& stream) {
    // A header starts with its own size, which makes sense in only one byte order.
    const auto head = stream.head(sizeof(uint32_t));
    for (const auto tried : {std::endian::little, std::endian::big}) {
        order = tried;
        bytes = loadNumber<uint32_t>(head, 0, order);
        if (bytes != sizeof(nifti_1_header) && bytes != secondVersionBytes) continue;
        (bytes == secondVersionBytes ? readSecondVersion : readFirstVersion)(stream, *this);
        return;
    }
    fail("has no NIfTI or Analyze header");
}

glm::dmat4 NiftiHeader::qform(const glm::dvec3& spacing) const {
    // Half a turn has no real part, but rounding leaves it a little one of either sign.
    const double square = 1 - dot(quaternion, quaternion);
    glm::dmat4 matrix =
        mat4_cast(normalize(glm::dquat{square < 1e-7 ? 0 : std::sqrt(square), quaternion}));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= spacing[axis];
    if (pixdim[0] < 0) matrix[2] *= -1;
    matrix[3] = {qoffset, 1};
    return matrix;
}

}  // namespace lucivox
