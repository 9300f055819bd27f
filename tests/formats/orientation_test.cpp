#include <glm/matrix.hpp>

#include <lucivox/volume/probe.hpp>
#include <lucivox/volume/survey.hpp>

#include "format_test.hpp"

namespace lucivox::test {
namespace {

using Orientation = FormatTest;

/// A patient whose value at (x, y, z) in RAS is x + 4 y + 12 z, stored along some axes.
struct StoredPatient {
    StoredPatient(const std::array<int, 3>& axes, int flips) {
        const glm::ivec3 extent{4, 3, 2};
        for (int axis = 0; axis < 3; ++axis) {
            const int along = axes.at(axis);
            const bool flipped = (flips >> axis & 1) != 0;
            size[axis] = extent[along];
            steps[axis][along] = flipped ? -1 : 1;
            origin[along] = flipped ? extent[along] - 1.f : 0;
        }
        for (int i = 0; i < 24; ++i) {
            const glm::ivec3 index{i % size.x, i / size.x % size.y, i / size.x / size.y};
            voxels +=
                static_cast<char>(dot(origin + steps * glm::vec3{index}, glm::vec3{1, 4, 12}));
        }
    }

    /// `form` takes three numbers.
    [[nodiscard]] static std::string inLps(fmt::format_string<float, float, const float&> form,
                                           const glm::vec3& ras) {
        return fmt::format(form, -ras.x, -ras.y, ras.z);
    }

    [[nodiscard]] std::string nrrd() const {
        const auto vector = [](const glm::vec3& ras) { return inLps("({},{},{})", ras); };
        return fmt::format(
            "NRRD0004\ntype: uchar\ndimension: 3\nsizes: {} {} {}\nspace: LPS\nencoding: raw\n"
            "space directions: {} {} {}\nspace origin: {}\n\n{}",
            size.x, size.y, size.z, vector(steps[0]), vector(steps[1]), vector(steps[2]),
            vector(origin), voxels);
    }

    [[nodiscard]] std::string metaImage() const {
        const auto vector = [](const glm::vec3& ras) { return inLps("{} {} {}", ras); };
        return fmt::format(
            "NDims = 3\nDimSize = {} {} {}\nElementType = MET_UCHAR\nTransformMatrix = {} {} {}\n"
            "Offset = {}\nElementDataFile = LOCAL\n{}",
            size.x, size.y, size.z, vector(steps[0]), vector(steps[1]), vector(steps[2]),
            vector(origin), voxels);
    }

    [[nodiscard]] std::string nifti() const {
        BinaryHeader header{std::string(352, '\0')};
        header.set<int32_t>(0, {348})
            .set<int16_t>(40, {3})
            .set<int16_t>(70, {2, 8})
            .set<int16_t>(254, {1})
            .set<char>(344, {'n', '+', '1'});
        for (int i = 0; i < 3; ++i)
            header.set<int16_t>(42 + 2 * i, {static_cast<int16_t>(size[i])})
                .set<float>(280 + 16 * i, {steps[0][i], steps[1][i], steps[2][i], origin[i]});
        return header.bytes + voxels;
    }

    [[nodiscard]] std::string mgh() const {
        BinaryHeader header{std::string(284, '\0'), std::endian::big};
        header.set<int32_t>(0, {1, size.x, size.y, size.z, 1})
            .set<int16_t>(28, {1})
            .set<float>(30, {1, 1, 1});
        const glm::mat4x3 columns{steps[0], steps[1], steps[2],
                                  origin + steps * glm::vec3{size} / 2.f};
        for (int i = 0; i < 4; ++i)
            header.set<float>(42 + 12 * i, {columns[i].x, columns[i].y, columns[i].z});
        return header.bytes + voxels;
    }

    glm::ivec3 size{0};
    glm::mat3 steps{0};
    glm::vec3 origin{0};
    std::string voxels;
};

TEST_F(Orientation, All48StorageOrdersGiveOnePatientInEveryMedicalFormat) {
    std::array axes{0, 1, 2};
    for (int order = 0; order < 48; ++order) {
        if (order % 8 == 0) std::ranges::next_permutation(axes);
        const StoredPatient patient{axes, order % 8};
        for (const auto& file :
             {patient.nrrd(), patient.metaImage(), patient.nifti(), patient.mgh()}) {
            const auto source = open("patient", file);
            const auto& info = source->info();
            EXPECT_EQ(info.space, WorldSpace::Ras);
            for (const glm::dvec3 at : {glm::dvec3{0}, {3, 0, 0}, {0, 2, 0}, {0, 0, 1}})
                EXPECT_EQ(readValueAt(*source, worldToIndex(info, at), Progress::unwatched()),
                          at.x + 4 * at.y + 12 * at.z)
                    << info.format << order;
        }
    }
}

}  // namespace
}  // namespace lucivox::test
