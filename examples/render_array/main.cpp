#include <cmath>

#include <lucivox/render/png.hpp>
#include <lucivox/render/renderer.hpp>

int main() {
    using namespace lucivox;
    constexpr int side = 96;
    std::vector<float> field;
    for (int z = 0; z < side; ++z)
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                field.push_back(
                    std::max(0.0, 12 - std::hypot(std::hypot(x - 48, y - 48) - 30, z - 48)));

    Scene scene;
    scene.layers.push_back({.volume = std::make_shared<Volume>(
                                copyVoxels(field.data(), VoxelType::F32, Index3{side}))});
    writePng("ring.png", Renderer{}.render(scene));
}
