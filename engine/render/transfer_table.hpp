#pragma once

#include <lucivox/kernels/frame.hpp>
#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// A transfer function or a list of labels, in the form that kernels read (see TransferView).
struct TransferTable {
    std::vector<Float4> entries, sums;
    std::vector<float> knots;
    Linear place, level;
    /// The largest difference in level that changes no colour by more than one step of eight bits.
    float tolerance = 0;
    float surfaceLevel = .5f, clearLevel = -3e38f;
};

struct TableUnits {
    double voxelSize = 1;  ///< the world length that extinction is given per
    double opacity = 1;    ///< the layer's
};

/// `transfer` is over raw values: those that the voxel texture returns.
[[nodiscard]] TransferTable tabulate(const TransferFunction& transfer, const TableUnits& units,
                                     Look look);

/// Label i has the raw value `i * rawStep`, and its opacity is per `unit` of world length.
[[nodiscard]] TransferTable tabulate(const std::vector<Label>& labels, double rawStep, double unit,
                                     const TableUnits& units);

}  // namespace lucivox
