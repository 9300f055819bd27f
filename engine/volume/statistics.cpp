#include <lucivox/volume/statistics.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <type_traits>
#include <utility>

#include <lucivox/core/parallel.hpp>
#include <lucivox/volume/vectorise.hpp>

namespace lucivox {
namespace {

constexpr int64_t sampleSize = 1 << 17;
/// Few enough 16-bit numbers for their sum to fit 32 bits.
constexpr int64_t runLength = 1 << 15;
constexpr int64_t runsPerTask = 16;

using Totals = Tally::Totals;

/// Right only where every value is finite, which shows in the sum.
template <class T>
Totals totalsOfAll(std::span<const T> values) {
    using Value = std::conditional_t<std::is_same_v<T, Half>, float, T>;
    using Sum = std::conditional_t<std::is_integral_v<T> && sizeof(T) <= 2, int32_t, double>;
    Value low = values[0], high = values[0];
    Sum sum = 0;
#pragma omp simd reduction(min : low) reduction(max : high) reduction(+ : sum)
    for (size_t i = 0; i < values.size(); ++i) {
        const Value value = values[i];
        low = value < low ? value : low;
        high = value > high ? value : high;
        sum += static_cast<Sum>(value);
    }
    return {static_cast<double>(low), static_cast<double>(high), static_cast<long double>(sum),
            std::ssize(values)};
}

template <class T>
Totals totalsOfFinite(std::span<const T> values) {
    const Totals all = vectorised([values] { return totalsOfAll(values); });
    if (std::isfinite(all.sum)) return all;
    Totals totals;
    for (const T stored : values)
        if (const auto value = static_cast<double>(stored); std::isfinite(value))
            totals.add({value, value, value, 1});
    return totals;
}

/// SplitMix64's finaliser (Steele, Lea and Flood, 2014).
uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Takes one value from a scrambled place in each stretch: a fixed stride would follow the grid.
template <class T>
void sampleInto(std::vector<double>& sample, std::span<const T> values, int64_t start,
                int64_t stretch) {
    for (int64_t at = -(start % stretch); at < std::ssize(values); at += stretch) {
        const int64_t index = at + static_cast<int64_t>(scramble(start + at + 1) % stretch);
        if (index < 0 || index >= std::ssize(values)) continue;
        if (const auto value = static_cast<double>(values[index]); std::isfinite(value))
            sample.push_back(value);
    }
}

/// A radix sort, several times as fast as std::sort here. Digits that all values share are skipped.
void sortFinite(std::vector<double>& values) {
    constexpr int digitBits = 11;
    std::vector<double> sorted(values.size());
    for (int shift = 64 % digitBits - digitBits; shift < 64; shift += digitBits) {
        const auto digit = [shift](double value) {
            const auto bits = std::bit_cast<uint64_t>(std::abs(value));
            constexpr uint64_t middle = uint64_t{1} << 63;
            const uint64_t key = value < 0 ? middle - bits : middle + bits;
            return (key >> std::max(shift, 0)) % (1U << digitBits);
        };
        const auto differ = [&](double a, double b) { return digit(a) != digit(b); };
        if (std::ranges::adjacent_find(values, differ) == values.end()) continue;
        std::vector<uint32_t> places(1U << digitBits);
        for (const double value : values) ++places[digit(value)];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const double value : values) sorted[places[digit(value)]++] = value;
        values.swap(sorted);
    }
}

}  // namespace

double Statistics::quantile(double fraction) const {
    if (sample.empty()) return 0;
    const double place = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(sample.size() - 1);
    return sample[std::lround(place)];
}

std::vector<double> Statistics::histogram(double low, double high, int bins) const {
    std::vector<double> shares(std::max(bins, 0));
    auto from = std::ranges::lower_bound(sample, low);
    const auto end = std::upper_bound(from, sample.end(), high);
    // Halved, so that the widest range of doubles does not overflow.
    const double width = high / 2 - low / 2;
    for (int bin = 0; bin < bins; ++bin) {
        const auto to = std::partition_point(from, end, [&](double value) {
            return bin == bins - 1 || !(width > 0) ||
                   (value / 2 - low / 2) / width * bins < bin + 1;
        });
        shares[bin] = static_cast<double>(to - from) /
                      static_cast<double>(std::max<size_t>(sample.size(), 1));
        from = to;
    }
    return shares;
}

void Totals::add(const Totals& other) {
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    sum += other.sum;
    finite += other.finite;
}

Tally::Tally(int64_t expected, int64_t first)
    : stretch_{(expected - 1) / sampleSize + 1}, seen_{first} {}

void Tally::join(Team& team) {
    for (const Totals& part : team.concatenate(std::vector{std::exchange(totals_, {})}))
        totals_.add(part);
    sample_ = team.concatenate(sample_);
    seen_ = team.concatenate(std::vector{seen_}).back();
}

void Tally::add(const Voxels& voxels) {
    constexpr int64_t taskLength = runLength * runsPerTask;
    const int64_t count = voxels.count();
    struct Part {
        Totals totals;
        std::vector<double> sample;
    };
    std::vector<Part> parts((count + taskLength - 1) / taskLength);
    visitType(voxels.type, [&]<class T>(T) {
        parallelFor(std::ssize(parts), [&](int64_t task) {
            Part part;
            const int64_t end = std::min(count, (task + 1) * taskLength);
            for (int64_t start = task * taskLength; start < end; start += runLength) {
                const auto run = voxels.as<T>().subspan(start, std::min(runLength, end - start));
                part.totals.add(totalsOfFinite(run));
                sampleInto(part.sample, run, seen_ + start, stretch_);
            }
            parts[task] = std::move(part);
        });
    });
    for (const auto& part : parts) {
        totals_.add(part.totals);
        sample_.insert(sample_.end(), part.sample.begin(), part.sample.end());
    }
    seen_ += count;
}

Statistics Tally::statistics(const VolumeInfo& info) const {
    Statistics statistics{.sample = sample_};
    const auto real = [&](double stored) { return stored * info.slope + info.intercept; };
    std::ranges::transform(sample_, statistics.sample.begin(), real);
    statistics.finite = totals_.finite;
    statistics.nonFinite = seen_ - totals_.finite;
    if (totals_.finite == 0) return statistics;
    statistics.min = std::min(real(totals_.min), real(totals_.max));
    statistics.max = std::max(real(totals_.min), real(totals_.max));
    statistics.mean = real(static_cast<double>(totals_.sum / totals_.finite));
    // The sample can miss a few finite values among many that are not.
    if (statistics.sample.empty()) statistics.sample = {statistics.min, statistics.max};
    sortFinite(statistics.sample);
    return statistics;
}

Statistics measure(const Voxels& voxels, const VolumeInfo& info) {
    Tally tally{voxels.count()};
    tally.add(voxels);
    return tally.statistics(info);
}

}  // namespace lucivox
