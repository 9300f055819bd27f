#include "number_order.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

namespace lucivox::cli {
namespace {

constexpr const char* digits = "0123456789";

/// Whether the digits from `at` on are a counter, as in v1.9 and v1.10: a fraction that is written
/// as short as it can be does not end in 0.
bool counts(const std::vector<std::string>& names, size_t at) {
    std::set<size_t> widths;
    bool endsInZero = false;
    for (const std::string& name : names) {
        const size_t end = std::min(name.find_first_not_of(digits, at), name.size());
        widths.insert(end - at);
        endsInZero = endsInZero || (end > at + 1 && name[end - 1] == '0');
    }
    return widths.size() > 1 && endsInZero;
}

/// Where the first number that differs starts.
size_t startOfNumber(const std::vector<std::string>& names) {
    size_t first = names[0].size();
    for (const std::string& name : names)
        first = std::min<size_t>(first, std::ranges::mismatch(name, names[0]).in1 - name.begin());
    const auto digitsBefore = [&](size_t end) {
        return std::string_view{names[0]}.substr(0, end).find_last_not_of(digits) + 1;
    };
    first = digitsBefore(first);
    if (first < 2 || names[0][first - 1] != '.' || counts(names, first)) return first;
    const size_t whole = digitsBefore(first - 1);
    return whole < first - 1 ? whole : first;
}

}  // namespace

void sortByNumber(std::vector<std::string>& names) {
    if (names.size() < 2) return;
    const size_t first = startOfNumber(names);
    std::vector<double> numbers;
    std::map<double, std::string> sorted;
    std::set<std::string> endings;
    for (const std::string& name : names) {
        double number = 0;
        const auto read = std::from_chars(name.data() + first, name.data() + name.size(), number);
        if (read.ec != std::errc{} || !std::isfinite(number)) return;
        sorted[numbers.emplace_back(number)] = name;
        endings.insert(read.ptr);
    }
    const bool countsDown =
        std::ranges::is_sorted(numbers, std::greater{}) && !std::ranges::is_sorted(names);
    if (endings.size() > 1 || sorted.size() < names.size() || countsDown) return;
    std::ranges::copy(std::views::values(sorted), names.begin());
}

}  // namespace lucivox::cli
