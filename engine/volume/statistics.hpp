#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include <lucivox/core/team.hpp>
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

/// Gathers the statistics of voxels that arrive in parts.
class Tally {
public:
    /// The sample is spread over `expected` voxels. This tally gets those from `first` on.
    explicit Tally(int64_t expected, int64_t first = 0);

    void add(const Voxels& voxels);
    /// Takes in the other members' parts, which lie in order of rank.
    void join(Team& team);
    [[nodiscard]] Statistics statistics(const VolumeInfo& info) const;

    /// Of finite stored numbers.
    struct Totals {
        double min = std::numeric_limits<double>::infinity(), max = -min;
        long double sum = 0;
        int64_t finite = 0;

        void add(const Totals& other);
    };

private:
    int64_t stretch_;  ///< voxels for each value in the sample
    int64_t seen_;
    Totals totals_;
    std::vector<double> sample_;
};

[[nodiscard]] Statistics measure(const Voxels& voxels, const VolumeInfo& info);

}  // namespace lucivox
