#pragma once

#include <cstdint>
#include <vector>

#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// How the finite values of some voxels are distributed, in real units.
struct Statistics {
    int64_t finite = 0, nonFinite = 0;
    double min = 0, max = 0, mean = 0;  ///< exact; zero where nothing is finite

    /// An evenly spread, repeatable sample of the finite values (all of them in a small volume),
    /// ascending. Outliers cannot blur it as they would a histogram's bins.
    std::vector<double> sample;

    /// The value below which `fraction` of the sample lies.
    [[nodiscard]] double quantile(double fraction) const;

    /// The share of the sample in each of `bins` equal parts of [low, high].
    [[nodiscard]] std::vector<double> histogram(double low, double high, int bins) const;
};

[[nodiscard]] Statistics measure(const Voxels& voxels, const VolumeInfo& info);

}  // namespace lucivox
