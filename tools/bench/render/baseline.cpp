// usage: lucivox-baseline INPUT FRAMES OUT.png [BACKEND]
// Times distance_map.cu over one orbit by the wall clock, as `lucivox bench` does, and prints JSON.

#include <chrono>
#include <cmath>

#include <lucivox/core/installation.hpp>
#include <lucivox/render/png.hpp>
#include <lucivox/render/scene_space.hpp>
#include <lucivox/render/texel_source.hpp>

#include "distance_map.hpp"
#include "job.hpp"

using namespace lucivox;
using namespace lucivox::baseline;

namespace {

double secondsFor(const Kernel& kernel, const March& march, const Device& device) {
    const auto start = std::chrono::steady_clock::now();
    launch(kernel, {march.size.x, march.size.y, 1}, march);
    device.synchronize();
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

/// In halves, which are read twice as fast as floats. Alpha is that of one step.
std::vector<Half> tableOf(const Job& job, double step) {
    std::vector<Half> table;
    const glm::dvec2 range = job.transfer.range();
    for (int i = 0; i < tableSize; ++i) {
        const double value = range.x + (range.y - range.x) * i / (tableSize - 1);
        const glm::dvec3 color = job.transfer.colorAt(value);
        const double opacity = job.transfer.opacityAt(value);
        for (const double part :
             {color.x, color.y, color.z,
              job.peak ? opacity : 1 - std::pow(1 - opacity, step / job.transfer.unit)})
            table.push_back(static_cast<Half>(part));
    }
    return table;
}

void timeOrbit(const Job& job, const Device& device, int frames, const std::string& output) {
    const SceneSpace space{job.scene};
    const Voxels& voxels = job.volume().voxels();
    const TexelFormat format =
        TexelSource{job.scene.layers[0].volume, LayerKind::Intensity}.format(Sheet::Values);
    const Texture volume = Texture::fromHost(
        device, ArrayDesc::plain3D(toInt3(voxels.size), format),
        static_cast<const void*>(voxels.data.get()), SamplerDesc::interpolating(format));
    const std::vector<Half> entries = tableOf(job, space.voxelSize / 2);
    const Texture table =
        Texture::fromHost(device, ArrayDesc::plain1D(tableSize, {TexelType::F16, 4}), entries,
                          {.filter = Filter::Linear});
    std::vector<int> shown{0};
    for (int i = 0; i < tableSize; ++i) shown.push_back(shown.back() + (entries[4 * i + 3] > 0));

    const glm::ivec2 size = job.scene.size;
    const Surface image{
        Array{device, ArrayDesc::plain2D({size.x, size.y}, {TexelType::U8, 4}).withLoadStore()}};
    const Int3 blocks = toInt3(thinned(voxels.size, blockSide));
    const uint64_t count = uint64_t{1} * blocks.x * blocks.y * blocks.z;
    const Buffer ranges{device, count * sizeof(Float2)}, shownBefore{device, shown};
    Buffer distances{device, count}, scratch{device, count};
    const double storedPerRaw = visitType(voxels.type, []<class T>(T) {
        return std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1.0;
    });
    const glm::dvec2 range = job.transfer.range();
    const double perStored = (tableSize - 1) / (range.y - range.x);
    March march{.voxels = volume.view(),
                .table = table.view(),
                .toTable = {static_cast<float>(storedPerRaw * perStored),
                            static_cast<float>(.5 - range.x * perStored)},
                .blocks = blocks,
                .ranges = ranges.pointer<Float2>(),
                .image = image.view(),
                .size = {size.x, size.y}};
    space.place(job.scene.layers[0], march.layer);

    const KernelModule kernels = device.load(installFolder() / "lib/lucivox/bench/distance-map");
    launch(kernels.kernel("markBlocks"), blocks,
           Mark{march, shownBefore.pointer<int>(), distances.pointer<Byte>()});
    for (const Int3 axis : {Int3{1, 0, 0}, Int3{0, 1, 0}, Int3{0, 0, 1}}) {
        launch(kernels.kernel("spreadDistances"), blocks,
               Spread{blocks, axis, distances.pointer<Byte>(), scratch.pointer<Byte>()});
        std::swap(distances, scratch);
    }
    march.distances = distances.pointer<Byte>();

    const Kernel kernel = kernels.kernel(job.peak ? "mip" : job.lit ? "lit" : "unlit");
    const auto draw = [&](int frame) {
        march.camera = space.cameraView(job.camera.orbited(1.0 * frame / frames), size);
        return secondsFor(kernel, march, device);
    };
    draw(0);
    Image first{size};
    image.array().download(first.pixels.data());
    writePng(output, first);
    double seconds = 0;
    for (int frame = 0; frame < frames; ++frame) seconds += draw(frame);

    const double fetches = 1.0 * fetchesEach * size.x * size.y;
    fmt::print("{{\"frame_ms\": {}, \"fetches_per_second\": {}}}\n", 1e3 * seconds / frames,
               fetches / secondsFor(kernels.kernel("fetchFromCache"), march, device));
}

}  // namespace

int main(int count, char** arguments) try {
    if (count < 4) fail("usage: lucivox-baseline INPUT FRAMES OUT.png [BACKEND]");
    timeOrbit(Job{arguments[1]}, Device::open(parseBackend(count > 4 ? arguments[4] : "cuda")),
              std::stoi(arguments[2]), arguments[3]);
} catch (const std::exception& error) {
    fmt::print(stderr, "lucivox-baseline: {}\n", error.what());
    return 1;
}
