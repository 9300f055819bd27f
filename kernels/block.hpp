#pragma once

#include <lucivox/kernels/march_map.hpp>
#include <lucivox/kernels/transfer.hpp>

namespace lucivox {

/// Bounds on the samples in a box of voxels, as levels: 0 and 1 at the transfer function's ends.
template <class T>
struct LevelRange {
    T darkest, brightest;
    /// A difference in level that cannot be seen. It is 0 when the user fixes the step.
    float tolerance;
};

template <class T>
LUCIVOX_KERNEL LevelRange<T> levelRange(const LayerView& layer, const Vec2<T>& raw) {
    const bool reversed = layer.level.scale < 0;
    return {layer.level(reversed ? raw.y : raw.x), layer.level(reversed ? raw.x : raw.y),
            layer.tolerance};
}

/// A small box of voxels, as a plugin sees it when it says what may be skipped or hurried through.
struct Block : LevelRange<float> {
    const LayerView& layer;
    float lowest, highest;  ///< in the data's units
    float roughness;        ///< the largest second difference, as a level
    bool hasGaps;           ///< some voxels have no value, or may be masked
    bool clear;             ///< no sample here has extinction
    float densest;          ///< no sample here has more extinction

    /// Estimates the second derivative, along a ray, of the light given off per voxel.
    float unevenness;
    /// From 0, where normals agree, to 1, where they change from voxel to voxel.
    float bumpiness;
};

/// The stride, in voxels, at which each step of a sum adds about the same small error. The
/// midpoint rule's error grows as the second derivative times the stride squared.
LUCIVOX_KERNEL float strideFor(float secondDerivative) {
    constexpr float errorPerStep = .006f;
    return sqrt(errorPerStep / (secondDerivative + 1e-9f));
}

LUCIVOX_KERNEL Block describeBlock(const LayerView& layer, Float2 raw, float rawRoughness) {
    const TransferView& transfer = layer.transfer;
    const float from = placeOf<Variant::Single>(transfer, raw.x);
    const float to = placeOf<Variant::Single>(transfer, raw.y);
    const Float4 before = lookUp(transfer.sums, toInt(from));
    const Float4 after = lookUp(transfer.sums, toInt(to));
    const Float4 beyond = lookUp(transfer.sums, toInt(to) + 1);
    const float ends = matterAt(transfer, from).extinction + matterAt(transfer, to).extinction;
    const float densest = .5f * (ends + beyond.w - before.w);

    // Whole entries count, so scale their sums down to the part that the block's values span.
    const float share = (to - from) / toReal(toInt(to) + 1 - toInt(from));
    const bool gaps = rawRoughness >= huge;
    const float change = (beyond.y - before.y) * share + (gaps ? densest : 0.f);
    const float noise = min(rawRoughness / (raw.y - raw.x + 1e-37f), 3.f);
    const float bend = (beyond.z - before.z) * (to - from) * (1.f / 6);

    const float a = layer.value(raw.x), b = layer.value(raw.y);
    return {levelRange(layer, raw),
            layer,
            min(a, b),
            max(a, b),
            rawRoughness * abs(layer.level.scale),
            gaps,
            ends <= 0 && after.x == before.x,
            densest,
            min(change * noise + bend, 3 * change) + change * densest,
            min(3 * noise, 1.f)};
}

/// The part of a march map's code that depends on the plugin.
template <class Plugin>
LUCIVOX_KERNEL void classifyBlock(const Plugin& plugin, const ClassifyArguments& job, Int3 at) {
    const LayerView& layer = job.layer;
    const Int3 count = layer.blocks.count;
    const auto indexOf = [&](Int3 block) {
        return (block.z * count.y + block.y) * count.x + block.x;
    };
    const BlockSlab& slab = job.slab;
    at.z += slab.firstLayer;
    Float2 raw = lookUp(slab.ranges, indexOf(at) - slab.firstHeld);
    if constexpr (requires { Plugin::reconstructsWithinTwoVoxels; }) {
        for (int n = 0; n < 27; ++n) {
            const Int3 near = perAxis([](int i, int limit) { return clamp(i, 0, limit - 1); },
                                      at + Int3{n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1}, count);
            const Float2 other = lookUp(slab.ranges, indexOf(near) - slab.firstHeld);
            raw = {min(raw.x, other.x), max(raw.y, other.y)};
        }
    }
    Block block = describeBlock(layer, {raw.x * slab.toRaw, raw.y * slab.toRaw},
                                lookUp(slab.roughness, indexOf(at) - slab.firstHeld) * slab.toRaw);

    block.hasGaps = block.hasGaps || job.masked;

    // Ids have no order, so a plugin cannot judge labels by their range.
    bool ignored = raw.x > raw.y || (layer.holdsLabels && block.clear);
    if constexpr (requires { plugin.ignores(block); })
        ignored = ignored || (!layer.holdsLabels && plugin.ignores(block));
    const bool skipped = ignored && job.skipping;
    float stride = shortestStride;

    if constexpr (requires { plugin.stride(block); }) {
        if (!job.steadySteps && !skipped)
            stride = clamp(plugin.stride(block), shortestStride, longestStride);
    }
    const Byte code = skipped ? emptyCode + 1 : toInt(stride * strideCodesPerVoxel);
    const Int3 mirrored = count - 1 - at;
    const auto fill = [&](int octant, int y, int z) {
        Byte* const row = job.codes + indexOf({0, y, z + octant * count.z});
        row[at.x] = row[indexOf({mirrored.x, 0, count.z})] = code;
    };
    fill(0, at.y, at.z);
    fill(2, mirrored.y, at.z);
    fill(4, at.y, mirrored.z);
    fill(6, mirrored.y, mirrored.z);
}

}  // namespace lucivox
