#pragma once

#include <lucivox/core/files.hpp>
#include <lucivox/core/handle.hpp>
#include <lucivox/figure/figure.hpp>

#include "support/errors.hpp"
#include "support/png_reader.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {

/// A patient's volume of 40 x 16 x 16 voxels of 0.5 mm, whose values rise along x from 0 to 39.
inline Scene rampScene() {
    std::vector<float> values(40 * 16 * 16);
    for (size_t i = 0; i < values.size(); ++i) values[i] = i % 40;
    VolumeInfo info{.space = WorldSpace::Ras, .spacingKnown = true, .lengthUnit = "mm"};
    for (int axis = 0; axis < 3; ++axis) info.indexToWorld[axis][axis] = .5;
    const Voxels voxels = copyVoxels(values.data(), VoxelType::F32, {40, 16, 16});
    return {.layers = {{.kind = LayerKind::Intensity,
                        .volume = std::make_shared<Volume>(voxels, info)}},
            .size = {96, 64}};
}

class FigureFixture : public testing::Test {
protected:
    Renderer renderer{Device::open(Backend::Cpu)};
    Scene scene = rampScene();
    TemporaryFolder folder;
};

}  // namespace lucivox::test
