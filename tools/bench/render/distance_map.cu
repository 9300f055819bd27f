// The yardstick: a marcher at half-voxel steps with early termination and a Chebyshev distance map
// (Deakin and Knackstedt, 2020). It shares only the texture calls with the engine.

#include "distance_map.hpp"

#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/surface.hpp>
#include <lucivox/kernels/texture.hpp>

using namespace lucivox;
using namespace lucivox::baseline;

LUCIVOX_KERNEL int indexOf(Int3 at, Int3 count) { return (at.z * count.y + at.y) * count.x + at.x; }

/// How many steps from `texel` leave the cube of `reach` blocks about its own.
LUCIVOX_KERNEL float stepsAcross(Int3 block, int reach, Float3 texel, Float3 pace) {
    const Float3 wall = perAxis(
        [&](int at, float along) {
            return toReal((along > 0 ? at + reach : at + 1 - reach) * blockSide);
        },
        block, pace);
    return max(ceil(smallest((wall - texel) * pace)), 1.f);
}

template <bool Peak, bool Lit>
LUCIVOX_KERNEL void march(const March& job, Int3 pixel) {
    const auto here = [&](const AcrossImage& v) {
        return v.centre + v.perColumn * (toReal(pixel.x) + .5f - .5f * toReal(job.size.x)) +
               v.perRow * (toReal(pixel.y) + .5f - .5f * toReal(job.size.y));
    };
    const auto fetch = [&](Float3 at) { return sampleTexture<float>(job.voxels, at); };
    const auto classify = [&](float raw) {
        return sampleTexture<Float4>(job.table, job.toTable(raw));
    };
    const Float3 direction = normalize(here(job.camera.direction));
    const Float3 origin = job.layer.toTexels(here(job.camera.origin)) + job.layer.texelOrigin;
    const Float3 stride = job.layer.toTexels(direction) * .5f;
    const Float3 pace = perAxis([](float x) { return 1 / x; }, stride);
    const Float3 a = -origin * pace, b = (job.layer.size - origin) * pace;
    const float enter = largest(perAxis([](float x, float y) { return min(x, y); }, a, b)) + .5f;
    const float steps = smallest(perAxis([](float x, float y) { return max(x, y); }, a, b)) - enter;

    Float3 light;
    float clear = 1, peak = -huge, step = 0;
    bool idle = true;  // the map is read only after a sample that added nothing
    while (step < steps && clear >= 1.f / 255) {
        const Float3 texel = origin + stride * (enter + step);
        if (idle) {
            const Int3 block =
                perAxis([](float x, int count) { return min(toInt(x) / blockSide, count - 1); },
                        texel, job.blocks);
            const int index = indexOf(block, job.blocks);
            if (const int reach = Peak ? job.ranges[index].y <= peak : job.distances[index];
                reach > 0) {
                step += stepsAcross(block, reach, texel, pace);
                continue;
            }
        }
        ++step;
        const float raw = fetch(texel);
        if (Peak) {
            idle = raw <= peak;
            peak = max(peak, raw);
            continue;
        }
        const Float4 matter = classify(raw);
        idle = matter.w <= 0;
        if (idle) continue;
        Float3 color{matter.x, matter.y, matter.z};
        if (Lit) {
            const auto across = [&](Float3 axis) {
                return fetch(texel + axis) - fetch(texel - axis);
            };
            const Float3 gradient = job.layer.toTexels.transposed(
                Float3{across({1, 0, 0}), across({0, 1, 0}), across({0, 0, 1})});
            const float facing = abs(dot(normalize(gradient), direction));
            color = color * (.3f + .7f * facing) + .2f * pow(facing, 20.f);
        }
        light += color * (clear * matter.w);
        clear *= 1 - matter.w;
    }
    if (Peak && steps > 0) {
        const Float4 matter = classify(peak);
        light = Float3{matter.x, matter.y, matter.z} * matter.w;
    }
    storeColor(job.image, Int2{pixel.x, pixel.y}, Float4{light.x, light.y, light.z, 1});
}
LUCIVOX_EXPORT_AS(mip, 1, march<true, false>);
LUCIVOX_EXPORT_AS(lit, 1, march<false, true>);
LUCIVOX_EXPORT_AS(unlit, 1, march<false, false>);

LUCIVOX_KERNEL void markBlocks(const Mark& job, Int3 block) {
    constexpr int side = blockSide + 2;
    Float2 range{huge, -huge};
    for (int i = 0; i < side * side * side; ++i) {
        const Int3 voxel =
            block * int{blockSide} + Int3{i % side, i / side % side, i / side / side} - 1;
        const auto raw = sampleTexture<float>(job.march.voxels, convert<float>(voxel) + .5f);
        range = {min(range.x, raw), max(range.y, raw)};
    }
    const auto entry = [&](float raw) {
        return clamp(job.march.toTable(raw) - .5f, 0.f, tableSize - 1.f);
    };
    const bool shown =
        job.shownBefore[toInt(ceil(entry(range.y))) + 1] > job.shownBefore[toInt(entry(range.x))];
    job.march.ranges[indexOf(block, job.march.blocks)] = range;
    job.distances[indexOf(block, job.march.blocks)] = shown ? 0 : furthest;
}
LUCIVOX_EXPORT(markBlocks);

LUCIVOX_KERNEL void spreadDistances(const Spread& job, Int3 block) {
    int nearest = job.from[indexOf(block, job.blocks)];
    for (int away = 1; away < nearest; ++away)
        for (int side = -1; side <= 1; side += 2) {
            const Int3 other = block + job.axis * (away * side);
            if (smallest(other) >= 0 && smallest(job.blocks - other) > 0)
                nearest = min(nearest, max(away, int{job.from[indexOf(other, job.blocks)]}));
        }
    job.to[indexOf(block, job.blocks)] = nearest;
}
LUCIVOX_EXPORT(spreadDistances);

/// Trilinear fetches that all hit the cache: the most that the texture units can do.
LUCIVOX_KERNEL void fetchFromCache(const March& job, Int3 pixel) {
    const Float3 start{1.3f + toReal(pixel.x % 8) * .2f, 1.3f + toReal(pixel.y % 4) * .2f, 1.3f};
    float sum = 0;
    for (int i = 0; i < fetchesEach; ++i)
        sum += sampleTexture<float>(job.voxels, start + toReal(i) * (4.f / fetchesEach));
    storeColor(job.image, Int2{pixel.x, pixel.y}, Float4{sum, 0, 0, 1});
}
LUCIVOX_EXPORT(fetchFromCache);
