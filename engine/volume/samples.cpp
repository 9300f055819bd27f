#include <lucivox/volume/samples.hpp>

#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/volume/head_phantom.hpp>

namespace lucivox {
namespace {

/// Fills the slice at index z of a frame.
using SliceMaker = std::function<void(int64_t z, int frame, void* slice)>;

class GeneratedSource : public VolumeSource {
public:
    GeneratedSource(VolumeInfo info, SliceMaker make)
        : info_{std::move(info)}, make_{std::move(make)} {}

    [[nodiscard]] const VolumeInfo& info() const override { return info_; }

    [[nodiscard]] Voxels read(const Selection& part, Progress& progress) override {
        Voxels voxels{info_.type, part.size};
        const auto bytes = allocateBytes(voxels.bytes());
        const auto width = static_cast<int64_t>(byteSize(info_.type));
        progress.begin("Generating", part.size.z);
        parallelFor(part.size.z, [&](int64_t z) {
            std::vector<std::byte> slice(info_.size.x * info_.size.y * width);
            make_(part.first.z + z, part.frame, slice.data());
            for (int64_t y = 0; y < part.size.y; ++y)
                std::memcpy(bytes.get() + (z * part.size.y + y) * part.size.x * width,
                            &slice[((part.first.y + y) * info_.size.x + part.first.x) * width],
                            part.size.x * width);
            progress.advance();
        });
        voxels.data = bytes;
        return voxels;
    }

private:
    VolumeInfo info_;
    SliceMaker make_;
};

/// A function on the cube from -1 to 1, sampled `side` times along each axis.
std::unique_ptr<VolumeSource> sampledCube(int64_t side, int frames,
                                          float (*field)(glm::vec3, float)) {
    const double spacing = 2.0 / static_cast<double>(side - 1);
    const VolumeInfo info{
        .size = Index3{side},
        .frames = frames,
        .type = VoxelType::F32,
        .indexToWorld = scale(translate(glm::dmat4{1}, glm::dvec3{-1}), glm::dvec3{spacing}),
        .space = WorldSpace::File,
        .spacingKnown = true};
    return std::make_unique<GeneratedSource>(info, [=](int64_t z, int frame, void* slice) {
        auto* value = static_cast<float*>(slice);
        for (int64_t y = 0; y < side; ++y)
            for (int64_t x = 0; x < side; ++x)
                *value++ =
                    field(glm::dvec3{x, y, z} * spacing - 1.0, static_cast<float>(frame) / frames);
    });
}

constexpr float halfTurn = std::numbers::pi_v<float>;

/// The test signal of Marschner and Lobb (1994), with their f = 6 and alpha = 0.25.
float marschnerLobb(glm::vec3 p, float /*time*/) {
    const float ripple = std::cos(12 * halfTurn * std::cos(halfTurn * std::hypot(p.x, p.y) / 2));
    return (1 - std::sin(halfTurn * p.z / 2) + .25f * (1 + ripple)) / 2.5f;
}

/// Three filaments wound round a ring, which turn once as time goes from 0 to 1.
float vortexRing(glm::vec3 p, float time) {
    const glm::vec2 across{std::hypot(p.x, p.y) - .6f, p.z};
    if (dot(across, across) > .16f) return 0;
    const float around = std::atan2(p.y, p.x);
    float sum = .25f * std::exp(-dot(across, across) * 40);
    for (const float strand : {0.f, 1.f, 2.f}) {
        const float angle = (4 * around + 2 * halfTurn * strand) / 3 + 2 * halfTurn * time;
        const glm::vec2 offset = across - .19f * glm::vec2{std::cos(angle), std::sin(angle)};
        sum += std::exp(-dot(offset, offset) * 180) *
               (.8f + .2f * std::sin(2 * around - 2 * halfTurn * time));
    }
    return sum;
}

}  // namespace

std::vector<std::string> sampleNames() {
    return {"sample:head", "sample:marschner-lobb", "sample:vortex"};
}

std::unique_ptr<VolumeSource> openSample(std::string_view input) {
    switch (choose(input, sampleNames())) {
        case 0:
            return std::make_unique<GeneratedSource>(
                HeadPhantom::info(), [head = HeadPhantom{}](int64_t z, int, void* slice) {
                    head.fillSlice(z, static_cast<int16_t*>(slice));
                });
        case 1: return sampledCube(41, 1, marschnerLobb);
        default: return sampledCube(128, 48, vortexRing);
    }
}

}  // namespace lucivox
