#pragma once

#include <lucivox/scene/transfer_function.hpp>

// VTK's transfer functions, which ParaView and Slicer save, as straight ramps.

namespace lucivox {

/// How the ramp after a point runs.
struct RampShape {
    double midpoint = .5;  ///< the share of its length at which it is half-way
    double sharpness = 0;  ///< 0 is straight, 1 is a step
};

template <class Point>
struct Shaped {
    Point point;
    RampShape shape;
};

/// The space that colours are blended in. HsvWrap takes the shorter way round the hues.
enum class ColorSpace { Rgb, Hsv, HsvWrap, Lab, Diverging, Step };

/// Both fail on a number outside its range. Points may come in any order, as VTK sorts them.
[[nodiscard]] std::vector<OpacityPoint> straightened(std::vector<Shaped<OpacityPoint>> points,
                                                     bool log = false);
[[nodiscard]] std::vector<ColorPoint> straightened(std::vector<Shaped<ColorPoint>> points,
                                                   ColorSpace space, bool log = false);

}  // namespace lucivox
