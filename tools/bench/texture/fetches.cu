#define LUCIVOX_SCALAR
#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/texture.hpp>

#include "fetches.hpp"

using namespace lucivox;
using bench::March;

namespace {

template <class Fetch>
LUCIVOX_KERNEL void march(const March& job, Int3 pixel, Fetch fetch) {
    Float3 at{pixel.x * job.pixelSize, pixel.y * job.pixelSize, .5f};
    const Float3 step = Float3{.11f, .07f, 1} * job.stepSize;
    float sum = 0;
    for (int i = 0; i < job.steps; ++i, at += step) sum += fetch(at);
    job.sums[pixel.y * job.width + pixel.x] = sum;
}

LUCIVOX_KERNEL float total(auto texel) { return texel.x + texel.y + texel.z + texel.w; }

}  // namespace

LUCIVOX_KERNEL void library1(const March& job, Int3 pixel) {
    march(job, pixel, [&](Float3 at) { return sampleTexture(job.volume, at); });
}
LUCIVOX_EXPORT(library1);

LUCIVOX_KERNEL void library4(const March& job, Int3 pixel) {
    march(job, pixel, [&](Float3 at) { return total(sampleTexture<Float4>(job.volume, at)); });
}
LUCIVOX_EXPORT(library4);

#ifdef __CUDACC__
LUCIVOX_KERNEL void direct1(const March& job, Int3 pixel) {
    march(job, pixel, [&](Float3 at) { return tex3D<float>(job.volume.handle, at.x, at.y, at.z); });
}
LUCIVOX_EXPORT(direct1);

LUCIVOX_KERNEL void direct4(const March& job, Int3 pixel) {
    march(job, pixel,
          [&](Float3 at) { return total(tex3D<float4>(job.volume.handle, at.x, at.y, at.z)); });
}
LUCIVOX_EXPORT(direct4);
#endif
