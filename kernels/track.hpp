#pragma once

#include <lucivox/kernels/hooks.hpp>
#include <lucivox/kernels/span.hpp>

namespace lucivox {

/// What a ray should do next. Lengths are in steps.
struct Advice {
    Mask skip;
    Real leap = 0.f;    ///< where it skips: how far
    Real stride = 0.f;  ///< elsewhere: how long a stride may be, before the plugin's slack
    Real holds = 0.f;   ///< and for how far that is true
};

/// A piece of a ray in one layer's grid of blocks, counted in steps from the piece's start.
/// The grid is mirrored along the axes that the ray runs down, so the ray only ever heads up it.
class Track {
public:
    Track() = default;

    LUCIVOX_KERNEL Track(const LayerView& layer, const Line& line, Real from, float step) {
        const BlocksView& blocks = layer.blocks;
        start_ = layer.toTexels(line.at(from)) + layer.texelOrigin;
        stride_ = layer.toTexels(line.direction) * step;
        const auto mirror = [](Real heading, Real place, int count) {
            return select(heading < 0.f, toReal(count) - place, place);
        };
        place_ = perAxis(mirror, stride_, (start_ + .5f) * blocks.perTexel, blocks.count);
        speed_ = perAxis([](Real x) { return abs(x); }, stride_) * blocks.perTexel;
        pace_ = perAxis([](Real x) { return safeReciprocal(x); }, speed_);
        const Int octant = select(stride_.x < 0.f, 1, 0) + select(stride_.y < 0.f, 2, 0) +
                           select(stride_.z < 0.f, 4, 0);
        mapStart_ = octant * (blocks.count.x * blocks.count.y * blocks.count.z);
    }

    LUCIVOX_KERNEL Real3 texel(Real at) const { return start_ + stride_ * at; }

    LUCIVOX_KERNEL Real stepNearestZ(float z) const {
        return floor(clamp((z - start_.z) * safeReciprocal(stride_.z), -1e9f, 1e9f) + .5f);
    }

    /// Whether the point `at` lies in the layer's blocks.
    LUCIVOX_KERNEL Mask within(const LayerView& layer, Real at) const {
        const Real3 place = place_ + speed_ * at;
        return smallest(place) >= 0.f && smallest(convert<float>(layer.blocks.count) - place) > 0.f;
    }

    /// Looks at the block that holds the point `at`.
    template <class Plugin, class Rule, class Ray>
    LUCIVOX_KERNEL Advice advise(const FrameView& frame, const LayerView& layer, const Rule& rule,
                                 const Ray& ray, Real at) const {
        if constexpr (!usesMap<Plugin>) return {false, 0.f, 0.f, huge};
        const BlocksView& blocks = layer.blocks;
        const Real3 place = place_ + speed_ * at;
        const Cell block{place};
        const Int code = lookUp(blocks.map, block.indexIn(blocks.count, mapStart_, 8));
        const Real stride = toReal(code) * frame.stepsPerCode;
        Advice advice{code >= emptyCode, 0.f, stride,
                      max(stride * float{longestRun}, frame.trustedSteps)};
        Real3 walls = block.corner + (toReal(code) - float{emptyCode});

        if constexpr (requires { rule.ignores(ray, LevelRange<Real>{}); }) {
            if (blocks.groupRanges && !everyLane(advice.skip)) {
                Cell group{place * (1.f / groupSide)};
                const Int3 count = blocks.groupCount;
                group.index = perAxis(
                    [](Real heading, Int i, int n) { return select(heading < 0.f, n - 1 - i, i); },
                    stride_, group.index, count);
                const auto range =
                    levelRange(layer, lookUp(blocks.groupRanges, group.indexIn(count, 0, 1)));
                const Mask passes = !advice.skip && Mask(rule.ignores(ray, range));
                walls = select(passes, (group.corner + 1.f) * float{groupSide}, walls);
                advice.skip = advice.skip || passes;
            }
        }
        if (anyLane(advice.skip))
            advice.leap = splitWhole(smallest((walls - place) * pace_)).whole + 1.f;
        return advice;
    }

private:
    struct Cell {
        Real3 corner;
        Vec3<Int> index;

        LUCIVOX_KERNEL explicit Cell(const Real3& place) {
            const auto x = splitWhole(place.x), y = splitWhole(place.y), z = splitWhole(place.z);
            corner = {x.whole, y.whole, z.whole};
            index = {x.index, y.index, z.index};
        }

        /// Stays within `grids` such grids whatever rounding does to a ray, and in idle lanes.
        LUCIVOX_KERNEL Int indexIn(Int3 count, Int first, int grids) const {
            const Int row = multiplyWrapping(index.z, count.y) + index.y;
            return minUnsigned(multiplyWrapping(row, count.x) + index.x + first,
                               grids * count.x * count.y * count.z - 1);
        }
    };

    Real3 start_, stride_;        ///< in texels
    Real3 place_, speed_, pace_;  ///< in blocks; the pace is steps for each block
    Int mapStart_;
};

/// Adds to a layer's advice that the ray may leap wherever its mask has no visible label.
template <class Plugin>
LUCIVOX_SHARED Advice heedMask(Advice advice, const FrameView& frame, const LayerView& mask,
                               const Line& line, Real distance) {
    const Track track{mask, line, distance, frame.step};
    const Advice masks = track.advise<Plugin>(frame, mask, 0, 0, 0.f);
    const Mask hidden = masks.skip && track.within(mask, 0.f);
    advice.leap =
        select(hidden, max(masks.leap, select(advice.skip, advice.leap, Real(0.f))), advice.leap);
    advice.skip = advice.skip || hidden;
    return advice;
}

}  // namespace lucivox
