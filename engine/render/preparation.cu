// The engine's own kernels. All but the last run when a volume or its look changes.

#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/march_map.hpp>
#include <lucivox/kernels/pixel.hpp>
#include <lucivox/render/preparation.hpp>

using namespace lucivox;

LUCIVOX_KERNEL Byte lesser(Byte a, Byte b) { return a < b ? a : b; }

/// Eight empty cubes of side m, `offset` apart, make one of side m + offset, if m >= offset.
/// Strides are shortened to those of the blocks that they may run into.
LUCIVOX_KERNEL void spreadCodes(const SpreadArguments& job, Int3 at) {
    const Int3 count = job.count;
    // The last stretch of a row overlaps the one before, as whole ones are the fastest.
    const int width = onGpu ? spreadWidthOnGpu : min(spreadWidthOnCpu, count.x);
    const int first = min(at.x * width, count.x - width);
    const int nextY = min(at.y + job.offset, count.y - 1);
    const int nextZ = at.z + min(job.offset, count.z - 1 - at.z % count.z);
    const auto start = [&](int y, int z) { return (z * count.y + y) * count.x + first; };
    const Byte *const own = job.from + start(at.y, at.z),
                      *const beside = job.from + start(nextY, at.z),
                      *const behind = job.from + start(at.y, nextZ),
                      *const across = job.from + start(nextY, nextZ);
    const Byte withinRow = clamp(count.x - job.offset - first, 0, width);
    const Byte enough = emptyCode + job.offset, floor = job.settledStride;
    Byte* __restrict const to = job.to + start(at.y, at.z);
    Byte place = 0;
#pragma GCC ivdep
    for (int x = 0; x < width; ++x, ++place) {
        const auto column = [&](int i) {
            return lesser(lesser(own[i], beside[i]), lesser(behind[i], across[i]));
        };
        const Byte least =
            lesser(column(x), column(x + job.offset) | (place < withinRow ? 0 : 255));
        const Byte grown = least + job.offset;
        const Byte kept =
            own[x] < emptyCode ? lesser(own[x], least < floor ? floor : least) : own[x];
        to[x] = least >= enough && grown > kept ? grown : kept;
    }
}
LUCIVOX_EXPORT(spreadCodes);

LUCIVOX_KERNEL void cacheGradients(const GradientArguments& job, GridLanes at) {
    const Real3 centre = Real3{toReal(at.x), toReal(at.y), toReal(at.z)} + (.5f - gradientMargin);
    Real3 gradient = job.toTexels.transposed(fetchDifferences(job.relief, centre, at.inside));
    // What would overflow keeps its direction.
    const float limit = job.pack.scale == 0 ? 6e4f : 1.f;
    gradient *= limit / max(largest(perAxis([](Real x) { return abs(x); }, gradient)), limit);
    const Vec3<Int> place{at.x, at.y, at.z};
    if (job.pack.scale == 0) {
        storeColor(job.gradients, place, Real4{gradient.x, gradient.y, gradient.z, 0.f}, at.inside);
    } else {
        const auto bits = [](Real x) {
            return toInt(floor(clamp(x, -1.f, 1.f) * 32767.f + .5f)) & 0xffff;
        };
        const Real value = job.pack(fetchValue(job.relief, centre));
        storeTexel<Int2>(
            job.gradients, place,
            Vec2{bits(gradient.x) | bits(gradient.y) << 16, bits(gradient.z) | bits(value) << 16},
            at.inside);
    }
}
LUCIVOX_EXPORT(cacheGradients);

LUCIVOX_KERNEL void stretchVoxels(const StretchArguments& job, Int3 at) {
    at += job.first;
    storeTexel<short>(job.voxels, at, loadTexel<short>(job.voxels, at) * job.factor);
}
LUCIVOX_EXPORT(stretchVoxels);

/// The sum of a grid's values at up to `count` points, from `start` on, until it is past `enough`.
LUCIVOX_KERNEL Real sumAlong(const TextureView& grid, const Real3& start, const Float3& step,
                             int count, float enough) {
    const Float3 size = convert<float>(grid.size);
    Real sum = 0.f;
    for (int i = 0; i < count; ++i) {
        const Real3 at = start + step * toReal(i);
        const Mask inside = smallest(at) > 0.f && smallest(size - at) > 0.f;
        if (!anyLane(inside && sum < enough)) break;
        sum += select(inside, fetchValue(grid, at), Real(0.f));
    }
    return sum;
}

/// The share of light that gets through those points, where a value of 1 is an optical depth of
/// `unit`.
LUCIVOX_KERNEL Real clearance(const TextureView& grid, const Real3& start, const Float3& step,
                              int count, float unit) {
    return exp(-unit * sumAlong(grid, start, step, count, 5 / unit));
}

/// In cells: rays through the depths start one away, so that a cell does not shade itself.
constexpr float shadeStride = 1.5f;
constexpr int stridesInALeg = 6;

/// The mean depth over the first leg of the way to a light, so that whole rays can go leg by leg.
LUCIVOX_KERNEL void measureLegs(const LegArguments& job, GridLanes at) {
    const Real3 centre = Real3{toReal(at.x), toReal(at.y), toReal(at.z)} + .5f;
    const Real sum = sumAlong(job.depths, centre + job.direction,
                              job.direction * float{shadeStride}, stridesInALeg, huge);
    storeTexel<short>(job.legs, Vec3<Int>{at.x, at.y, at.z},
                      toInt(sum * (65535.f / stridesInALeg) + .5f), at.inside);
}
LUCIVOX_EXPORT(measureLegs);

LUCIVOX_KERNEL void castShade(const ShadeArguments& job, GridLanes at) {
    const Real3 centre = Real3{toReal(at.x), toReal(at.y), toReal(at.z)} + .5f;
    // Rays to the corners of a small tetrahedron about the light soften its shadows.
    const auto lit = [&](int light) {
        if (!job.shadows || light >= job.lighting.lightCount) return Real(1.f);
        constexpr float leg = shadeStride * stridesInALeg;
        Real sum = 0.f;
        for (int i = 0; i < 4; ++i) {
            const Float3 corner = convert<float>(Int3{i & 1, i >> 1, (i ^ i >> 1) & 1}) * 2.f - 1.f;
            const Float3 direction = normalize(job.lighting.directions[light] + corner * .03f);
            sum += clearance(job.legs[light], centre, direction * leg, 1 << 10, deepestCell * leg);
        }
        return sum * .25f;
    };
    // Just above a flat surface, half of all directions are open. More adds no light.
    constexpr int directions = 24;
    Real open = 0.f;
    for (int i = 0; i < directions && job.occlusion > 0 && anyLane(open < .5f * directions); ++i) {
        // A Fibonacci spiral covers the sphere evenly.
        const float z = 1 - (2 * toReal(i) + 1) / directions, radius = sqrt(1 - z * z),
                    angle = 2.39996f * toReal(i);
        const Float3 direction{radius * cos(angle), radius * sin(angle), z};
        open += clearance(job.depths, centre + direction, direction * float{shadeStride}, 8,
                          deepestCell * shadeStride);
    }
    const Real ambient = mix(1.f, saturate(open * (2.f / directions)), job.occlusion);
    const Real first = job.lighting.lightCount == 0 ? ambient : lit(0);
    storeColor(job.shade, Vec3<Int>{at.x, at.y, at.z}, Real4{first, lit(1), lit(2), ambient},
               at.inside);
}
LUCIVOX_EXPORT(castShade);

LUCIVOX_KERNEL void mergeShares(const MergeArguments& job, GridLanes at) {
    const ImageView& image = job.image;
    const Int index = select(at.inside, at.y * image.sumPitch + at.x, Int(0));
    at = at.movedBy({0, image.first.y, 0});
    const Line line =
        cameraRay(image, toReal(at.x + image.corner.x) + .5f, toReal(at.y + image.corner.y) + .5f);
    const Mask backwards = job.toTexels(line.direction).z < 0.f;
    Color merged;
    for (int i = 0; i < job.partCount; ++i) {
        const Real4 stored = lookUp(job.parts + static_cast<long long>(i) * job.partPitch, index);
        const Color part{{stored.x, stored.y, stored.z}, stored.w};
        merged = select(backwards, over(part, merged), over(merged, part));
    }
    display(image, at, accumulate(image, at, merged));
}
LUCIVOX_EXPORT(mergeShares);
