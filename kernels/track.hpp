#pragma once

#include <lucivox/kernels/hooks.hpp>
#include <lucivox/kernels/span.hpp>

namespace lucivox {

/// What a ray should do next.
struct Advice {
    Mask skip;
    Real steps = 0.f;  ///< how far to leap, or how long a stride to sample
};

/// A piece of a ray in one layer's grid of blocks, counted in steps from the piece's start.
class Track {
public:
    Track() = default;

    LUCIVOX_KERNEL Track(const LayerView& layer, const Line& line, Real from, float step) {
        const BlocksView& blocks = layer.blocks;
        start_ = layer.toTexels(line.at(from)) + layer.texelOrigin;
        stride_ = layer.toTexels(line.direction) * step;
        // Mirroring the axes that the ray runs down lets one rule find every block's far walls.
        scale_ = perAxis([&](Real x) { return select(x < 0.f, -blocks.perTexel, blocks.perTexel); },
                         stride_);
        pace_ = perAxis([](Real x) { return safeReciprocal(x); }, stride_ * scale_);
        const Int octant = select(stride_.x < 0.f, 1, 0) + select(stride_.y < 0.f, 2, 0) +
                           select(stride_.z < 0.f, 4, 0);
        mapStart_ = octant * (blocks.count.x * blocks.count.y * blocks.count.z);
    }

    LUCIVOX_KERNEL Real3 texel(Real at) const { return start_ + stride_ * at; }

    /// Looks at the block that holds the point `at`. `slack` turns a stride in voxels into steps.
    template <class Plugin, class Rule, class Ray>
    LUCIVOX_KERNEL Advice advise(const LayerView& layer, const Rule& rule, const Ray& ray, Real at,
                                 Real slack, Mask active) const {
        if constexpr (!usesMap<Plugin>) return {false, 1.f};
        const BlocksView& blocks = layer.blocks;
        const Real3 place = (texel(at) + .5f) * scale_;
        const auto x = splitWhole(place.x), y = splitWhole(place.y), z = splitWhole(place.z);
        const Vec3<Int> block =
            perAxis([](Int i) { return i ^ (i >> 31); }, Vec3{x.index, y.index, z.index});
        const Int index = indexIn(blocks.count, block, active);
        const Int code = lookUp(blocks.map, mapStart_ + index);

        Mask skip = code >= emptyCode;
        Real3 walls = Real3{x.whole, y.whole, z.whole} + toReal(code - emptyCode);
        if constexpr (requires { rule.ignores(ray, LevelRange<Real>{}); }) {
            if (blocks.groupRanges && anyLane(active && !skip)) {
                const auto ignores = [&](const Float2* ranges, Int entry) {
                    return Mask(rule.ignores(ray, levelRange(layer, lookUp(ranges, entry))));
                };
                const Mask passes = active && !skip && ignores(blocks.ranges, index);
                if (anyLane(passes)) {
                    const auto group = perAxis([](Int i) { return i >> 2; }, block);
                    const Real side = select(
                        ignores(blocks.groupRanges, indexIn(blocks.groupCount, group, active)), 4.f,
                        1.f);
                    const Real perSide = 1.f / side;
                    const auto wall = [&](Real u) {
                        return (splitWhole(u * perSide).whole + 1.f) * side;
                    };
                    walls = select(passes, perAxis(wall, place), walls);
                    skip = skip || passes;
                }
            }
        }

        Advice advice{skip, toReal(code) * slack};
        if (anyLane(skip))
            advice.steps = select(skip, splitWhole(smallest((walls - place) * pace_)).whole + 1.f,
                                  advice.steps);
        return advice;
    }

private:
    /// Stays inside the grid whatever rounding does to a ray, and in idle lanes.
    LUCIVOX_KERNEL static Int indexIn(Int3 count, const Vec3<Int>& at, Mask active) {
        const Int row = multiplyWrapping(at.z, count.y) + at.y;
        const Int index = (multiplyWrapping(row, count.x) + at.x) & 0x7fffffff;
        return select(active, min(index, Int(count.x * count.y * count.z - 1)), Int(0));
    }

    Real3 start_, stride_;  ///< in texels
    Real3 scale_;           ///< texels to mirrored blocks
    Real3 pace_;            ///< steps for each block
    Int mapStart_;
};

}  // namespace lucivox
