#include <lucivox/core/error.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace lucivox {
namespace {

/// Levenshtein distance, ignoring letter case.
size_t editDistance(std::string_view a, std::string_view b) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j) {
            const size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string suggest(std::string_view unknown, const std::vector<std::string>& known) {
    if (known.empty()) return "there are none";
    const auto distance = [&](const std::string& name) { return editDistance(unknown, name); };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    if (distance(nearest) <= std::max<size_t>(2, unknown.size() / 3))
        return fmt::format("did you mean \"{}\"?", nearest);
    return fmt::format("expected one of: {}", fmt::join(known, ", "));
}

size_t choose(std::string_view name, const std::vector<std::string>& known) {
    for (size_t i = 0; i < known.size(); ++i)
        if (editDistance(name, known[i]) == 0) return i;
    fail("\"{}\" is unknown; {}", name, suggest(name, known));
}

}  // namespace lucivox
