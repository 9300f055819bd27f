#include "slice_names.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <lucivox/io/text.hpp>

namespace lucivox::tiff {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view digits = "0123456789", letters = "abcdefghijklmnopqrstuvwxyz";

struct NumberInName {
    std::string label;  ///< the word before it
    int64_t value = 0;
};

/// Also gives the name with each number as '#'.
std::vector<NumberInName> numbersInName(const fs::path& file, std::string& pattern) {
    const auto name = lowerCase(file.stem().native());
    std::vector<NumberInName> numbers;
    for (std::string_view rest = name; !rest.empty();) {
        auto text = rest.substr(0, rest.find_first_of(digits));
        pattern += text;
        rest.remove_prefix(text.size());
        const auto number = rest.substr(0, rest.find_first_not_of(digits));
        if (number.empty()) break;
        pattern += '#';
        rest.remove_prefix(number.size());
        if (text.ends_with('=')) text.remove_suffix(1);
        numbers.push_back({std::string{text.substr(text.find_last_not_of(letters) + 1)},
                           toInteger(number).value_or(0)});
    }
    return numbers;
}

bool isAmong(std::string_view label, std::string_view words) {
    return std::ranges::count(split(words), label) > 0;
}

std::string gapInNumbers(const std::vector<fs::path>& files, const std::vector<int64_t>& numbers) {
    std::vector<int64_t> steps(numbers.size());
    std::adjacent_difference(numbers.begin(), numbers.end(), steps.begin());
    const auto [least, most] = std::minmax_element(steps.begin() + 1, steps.end());
    if (*least == *most) return {};
    const size_t after = most - steps.begin();
    return fmt::format("The numbers skip from {} to {}; the slices are stacked with no gap there.",
                       files[after - 1].filename().string(), files[after].filename().string());
}

}  // namespace

std::string namePattern(const fs::path& file) {
    std::string pattern;
    numbersInName(file, pattern);
    const auto extension = lowerCase(file.extension().native());
    if (extension.size() > 1 && toInteger(extension.substr(1))) return pattern + ".#";
    return pattern + (extension == ".tiff" ? ".tif" : extension);
}

FileGrid gridOfNames(const std::vector<fs::path>& files, bool flat) {
    std::vector<std::vector<NumberInName>> names;
    names.reserve(files.size());
    for (std::string pattern; const auto& file : files)
        names.push_back(numbersInName(file, pattern));
    const size_t fields = std::ranges::min(names, {}, &std::vector<NumberInName>::size).size();

    std::vector<size_t> varying;
    for (size_t i = 0; i < fields; ++i)
        if (std::ranges::any_of(names,
                                [&](auto& name) { return name[i].value != names[0][i].value; }))
            varying.push_back(i);
    std::optional<size_t> channelField, timeField;
    for (const size_t i : varying) {
        if (isAmong(names[0][i].label, "c ch chan channel w")) channelField = i;
        if (isAmong(names[0][i].label, "t tp time")) timeField = i;
    }
    if (flat && varying.size() == size_t{channelField.has_value()} + timeField.has_value())
        (timeField ? timeField : channelField).reset();

    std::map<std::pair<int64_t, int64_t>, std::vector<size_t>> byTimeAndChannel;
    std::set<int64_t> channels;
    for (size_t i = 0; i < files.size(); ++i) {
        const int64_t channel = channelField ? names[i][*channelField].value : 0;
        byTimeAndChannel[{timeField ? names[i][*timeField].value : 0, channel}].push_back(i);
        channels.insert(channel);
    }
    std::set<int64_t> times;
    FileGrid grid{std::ssize(byTimeAndChannel.begin()->second), std::ssize(channels)};
    for (const auto& [key, slices] : byTimeAndChannel) {
        if (std::ssize(slices) != grid.slices)
            fail("has {} slices like {}, but {} like {}", grid.slices, files[0].filename().string(),
                 slices.size(), files[slices[0]].filename().string());
        grid.order.insert(grid.order.end(), slices.begin(), slices.end());
        times.insert(key.first);
    }
    grid.frames = std::ssize(times);
    if (grid.frames * grid.channels != std::ssize(byTimeAndChannel))
        fail("lacks a channel at some time step of the files like {}",
             files[0].filename().string());

    if (varying.size() == 1 && grid.slices > 2) {
        std::vector<int64_t> numbers;
        numbers.reserve(names.size());
        for (const auto& name : names) numbers.push_back(name[varying[0]].value);
        grid.gap = gapInNumbers(files, numbers);
    }
    return grid;
}

}  // namespace lucivox::tiff
