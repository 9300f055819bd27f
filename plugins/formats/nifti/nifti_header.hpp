#pragma once

#include <array>
#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/vector_double3.hpp>

#include <lucivox/io/byte_stream.hpp>

namespace lucivox {

/// What NIfTI-1, NIfTI-2 and Analyze headers have in common, under the standard's names.
struct NiftiHeader {
    int version = 0;  ///< 0 for Analyze
    bool oneFile = false;
    int64_t bytes = 0;
    std::endian order{};

    int datatype = 0, intent = 0, units = 0;
    std::array<int64_t, 8> dim{};
    std::array<double, 8> pixdim{};
    double voxOffset = 0, slope = 0, intercept = 0;

    bool hasSform = false, hasQform = false;
    glm::dmat4 sform{1};
    glm::dvec3 quaternion{0}, qoffset{0};

    explicit NiftiHeader(ByteStream& stream);

    [[nodiscard]] glm::dmat4 qform(const glm::dvec3& spacing) const;
};

}  // namespace lucivox
