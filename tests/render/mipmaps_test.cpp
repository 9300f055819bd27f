#include <algorithm>

#include <lucivox/scene/mip_levels.hpp>

#include "phantoms.hpp"

namespace lucivox::test {
namespace {

using MipLevels = RendererTest;
INSTANTIATE_TEST_SUITE_P(, MipLevels, everyBackend(), deviceName);

Scene mipmapped(Scene scene) {
    scene.mipmaps = true;
    return scene;
}

TEST_P(MipLevels, FineWallsShowAsTheirMeanAndNotAsMoire) {
    // A pixel spans 4.1 voxels, so single rays drift on and off the walls.
    const Scene scene = sceneOf(Grid{{272, 16, 272}}.sample(walls(4)), ramp(.1), 4.1 * 64);
    const double mean = 1 - std::pow(1 - .1 / 4, 16);
    const auto error = [&](const FloatImage& image) {
        double largest = 0;
        for (const glm::vec4 pixel : image.pixels)
            largest = std::max(largest, std::abs(pixel.w - mean));
        return largest;
    };
    EXPECT_GT(error(floats(scene)), .3);
    EXPECT_LT(error(floats(mipmapped(scene))), oneStep);
}

TEST_P(MipLevels, AViewAsLargeAsTheDataIsUnchanged) {
    const Scene scene = sceneOf(Grid{}.sample(walls(4)), ramp(.1), 64);
    EXPECT_EQ(difference(scene, mipmapped(scene)), 0);
}

TEST_P(MipLevels, EveryLevelKeepsAFeatureInItsPlace) {
    const dvec3 spot{9.3, 0, -6.6};
    const Field blob = [&](dvec3 p) { return std::exp(-dot(p - spot, p - spot) / 200); };
    const auto volume = Grid{{101, 40, 91}}.sample(blob);
    for (const int level : {1, 2, 3})
        for (const char* plugin : {"dvr", "mip", "slice"}) {
            const double pixel = 1 << level;
            const Scene scene =
                mipmapped(withPlugin(sceneOf(volume, ramp(.1), 64 * pixel), plugin));
            ASSERT_EQ(atMipLevels(scene, renderer().camera(scene)).layers[0].volume,
                      volume->mipLevel(level));
            const glm::dvec2 seen = centroid(floats(scene));
            EXPECT_NEAR(seen.x, 32 - spot.x / pixel, .1) << plugin << level;
            EXPECT_NEAR(seen.y, 32 - spot.z / pixel, .1) << plugin << level;
        }
}

TEST_P(MipLevels, TheDefaultLookStaysThatOfTheFinestLevel) {
    const Scene scene = withPlugin(sceneOf(Grid{{256, 8, 256}}.sample(walls(4)), {}, 256), "slice");
    EXPECT_NEAR(middleOf(floats(mipmapped(scene))).x, .25, oneStep);
}

TEST_P(MipLevels, LabelsAreNeverAveraged) {
    Scene scene = withPlugin(sceneOf(Grid{{256, 8, 256}}.sample(walls(3)), {}, 256), "slice");
    scene.layers[0].kind = LayerKind::Labels;
    EXPECT_EQ(difference(scene, mipmapped(scene)), 0);
}

TEST(MipChain, ALevelIsTheMeanOfItsFiniteVoxelsInEveryType) {
    for (int type = 0; type <= static_cast<int>(VoxelType::F64); ++type) {
        const bool whole = isInteger(static_cast<VoxelType>(type));
        const Field field = [=](dvec3 p) {
            return !whole && p.x == -4 ? NAN : 50 + 2 * p.x + 4 * p.y + 8 * p.z;
        };
        const auto level =
            Grid{{9, 4, 2}, glm::dmat3{1}, static_cast<VoxelType>(type)}.sample(field)->mipLevel(1);
        const std::vector<double> expected{whole ? 39.0 : 40, 43, 47, 51, 54,
                                           whole ? 47.0 : 48, 51, 55, 59, 62};
        visitType(level->info().type, [&]<class T>(T) {
            const auto values = level->voxels().as<T>();
            EXPECT_EQ(std::vector<double>(values.begin(), values.end()), expected) << type;
        });
    }
}

}  // namespace
}  // namespace lucivox::test
