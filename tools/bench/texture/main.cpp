// Times the texture library against direct CUDA calls, and its CPU back end.

#include <cuda_runtime_api.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <random>

#include <lucivox/core/error.hpp>
#include <lucivox/core/handle.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/texture/module.hpp>
#include <lucivox/texture/texture.hpp>

#include "fetches.hpp"

namespace lucivox::bench {
namespace {

using Work = std::function<void()>;

void check(cudaError_t status) {
    if (status != cudaSuccess) fail("a direct CUDA call failed: {}", cudaGetErrorString(status));
}

double secondsOf(const Device& device, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    device.synchronize();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The rivals take turns, so that a change of clock speed reaches all alike.
std::vector<double> medianSeconds(const Device& device, int rounds,
                                  const std::vector<Work>& rivals) {
    std::vector<std::vector<double>> times(rivals.size());
    for (int round = 0; round < rounds; ++round)
        for (size_t i = 0; i < rivals.size(); ++i) times[i].push_back(secondsOf(device, rivals[i]));
    std::vector<double> medians;
    for (auto& series : times) {
        std::ranges::sort(series);
        medians.push_back(series[series.size() / 2]);
    }
    return medians;
}

/// Random bytes, small enough to be finite when read as half or float.
std::vector<uint64_t> noise(uint64_t bytes) {
    std::vector<uint64_t> words(bytes / 8);
    std::ranges::generate(
        words, [random = std::mt19937_64{1}]() mutable { return random() & 0x3f3f3f3f3f3f3f3f; });
    return words;
}

void copyDirectly(void* array, const ArrayDesc& desc, void* host, cudaMemcpyKind direction) {
    const size_t width = desc.size.x, height = desc.size.y;
    const bool uploads = direction == cudaMemcpyHostToDevice;
    cudaMemcpy3DParms plan{.extent = {width, height, size_t(desc.size.z)}, .kind = direction};
    (uploads ? plan.dstArray : plan.srcArray) = static_cast<cudaArray_t>(array);
    (uploads ? plan.srcPtr : plan.dstPtr) =
        cudaPitchedPtr{host, width * desc.format.bytes(), width, height};
    check(cudaMemcpy3D(&plan));
}

/// A trilinear texture made with no help from the library.
struct DirectTexture {
    DirectTexture(const ArrayDesc& desc, void* texels) {
        const int bits = 8 * desc.format.channelBytes(), more = desc.format.channels > 1 ? bits : 0;
        const ChannelKind kind = desc.format.kind();
        const cudaChannelFormatDesc format{bits, more, more, more,
                                           kind == ChannelKind::Float ? cudaChannelFormatKindFloat
                                           : kind == ChannelKind::Signed
                                               ? cudaChannelFormatKindSigned
                                               : cudaChannelFormatKindUnsigned};
        cudaResourceDesc resource{.resType = cudaResourceTypeArray};
        const size_t side = desc.size.x;
        check(cudaMalloc3DArray(&resource.res.array.array, &format, {side, side, side}));
        array = decltype(array){resource.res.array.array};
        copyDirectly(array.get(), desc, texels, cudaMemcpyHostToDevice);

        const cudaTextureDesc sampler{
            .addressMode = {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
            .filterMode = cudaFilterModeLinear,
            .readMode = cudaTextureReadMode(desc.format.isNormalizable())};
        cudaTextureObject_t made = 0;
        check(cudaCreateTextureObject(&made, &resource, &sampler, nullptr));
        object = decltype(object){made};
    }

    Handle<cudaArray_t, cudaFreeArray> array;
    Handle<cudaTextureObject_t, cudaDestroyTextureObject> object;
};

void timeFetches(const KernelModule& kernels, TexelFormat format, int side) {
    const Device& device = kernels.device();
    const bool onGpu = device.backend() == Backend::Cuda;
    const int width = onGpu ? 2048 : 128, steps = onGpu ? 1024 : 256;
    const auto desc = ArrayDesc::plain3D({side, side, side}, format);
    auto texels = noise(desc.bytes());
    const auto marching = [&](std::string_view route, TextureView volume, const Buffer& sums) {
        const March job{
            volume, width, steps, .85f * side / width, float(side) / steps, sums.pointer<float>()};
        return [=, kernel = kernels.kernel(fmt::format("{}{}", route, format.channels))] {
            launch(kernel, {width, width, 1}, job);
        };
    };

    const Texture texture =
        Texture::fromHost(device, desc, texels, SamplerDesc::interpolating(format));
    const Buffer sums{device, sizeof(float) * width * width}, directSums{device, sums.bytes()};
    std::vector<Work> rivals{marching("library", texture.view(), sums)};
    std::optional<DirectTexture> direct;
    if (onGpu) {
        direct.emplace(desc, texels.data());
        rivals.emplace_back(marching("direct", {direct->object.get()}, directSums));
    }
    const auto seconds = medianSeconds(device, onGpu ? 15 : 3, rivals);
    const double billions = 1e-9 * width * width * steps;
    fmt::print("  {:38} {:8.4g} G samples/s", desc.name(), billions / seconds[0]);
    if (onGpu) {
        if (sums.download<float>() != directSums.download<float>()) fail("the two routes disagree");
        fmt::print("; direct {:.4g}, time {:+.2f}%", billions / seconds[1],
                   100 * (seconds[0] / seconds[1] - 1));
    }
    fmt::print("\n");
}

void timeCopy(const Device& device, const ArrayDesc& desc, cudaMemcpyKind direction, int rounds) {
    const bool uploads = direction == cudaMemcpyHostToDevice;
    auto host = noise(desc.bytes());
    const Array array{device, desc};
    std::vector<Work> rivals{[&] { uploads ? array.upload(host) : array.download(host.data()); }};
    const double first = secondsOf(device, rivals[0]);
    if (device.backend() == Backend::Cuda)
        rivals.emplace_back([&] { copyDirectly(array.handle(), desc, host.data(), direction); });
    const auto seconds = medianSeconds(device, rounds, rivals);
    fmt::print("  {:8} {:9} first {:.3g} ms, then {:.3g} ms", uploads ? "upload" : "download",
               formatBytes(desc.bytes()), 1e3 * first, 1e3 * seconds[0]);
    if (seconds.size() > 1) fmt::print("; cudaMemcpy3D {:.3g} ms", 1e3 * seconds[1]);
    fmt::print("\n");
}

void timeLaunches(const KernelModule& kernels) {
    constexpr int count = 1000;
    const Buffer sum{kernels.device(), sizeof(float)};
    const Kernel kernel = kernels.kernel("library1");
    const auto launches = [&] {
        for (int i = 0; i < count; ++i)
            launch(kernel, {1, 1, 1}, March{.sums = sum.pointer<float>()});
    };
    fmt::print("  an empty launch: {:.3g} us\n",
               1e6 * medianSeconds(kernels.device(), 5, {launches})[0] / count);
}

void timeDevice(const Device& device) {
    using enum TexelType;
    fmt::print("{}\n", device.name());
    const KernelModule kernels = device.load(installFolder() / "lib/lucivox/bench/texture-bench");
    for (const TexelFormat format :
         {TexelFormat{U8, 1}, {U16, 1}, {F16, 1}, {F32, 1}, {U8, 4}, {I16, 4}, {F16, 4}, {F32, 4}})
        timeFetches(kernels, format, 32);
    timeFetches(kernels, {U16, 1}, 512);
    timeLaunches(kernels);
    timeCopy(device, ArrayDesc::plain3D({512, 512, 512}, {U16, 1}), cudaMemcpyHostToDevice, 5);
    timeCopy(device, ArrayDesc::plain3D({1024, 1024, 1024}, {U16, 1}), cudaMemcpyHostToDevice, 3);
    timeCopy(device, ArrayDesc::plain2D({1920, 1080}, {U8, 4}), cudaMemcpyDeviceToHost, 41);
}

}  // namespace
}  // namespace lucivox::bench

int main() try {
    using namespace lucivox;
    const Device best = Device::open();
    bench::timeDevice(best);
    if (best.backend() == Backend::Cuda) bench::timeDevice(Device::cpu());
} catch (const std::exception& error) {
    fmt::print(stderr, "texture-bench: {}\n", error.what());
    return 1;
}
