#include <lucivox/io/datasets.hpp>

#include <algorithm>

#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

size_t findDataset(const std::vector<std::string>& names, std::string_view wanted) {
    if (const auto exact = std::ranges::find(names, wanted); exact != names.end())
        return exact - names.begin();
    const auto loose = [](std::string_view name) {
        return lowerCase(printable(trim(name.substr(name.starts_with('/') ? 1 : 0))));
    };
    if (std::ranges::count(names, loose(wanted), loose) != 1)
        fail("has no dataset {}; {}", excerpt(wanted), suggest(wanted, names));
    return std::ranges::find(names, loose(wanted), loose) - names.begin();
}

}  // namespace

size_t chooseDataset(const std::vector<DatasetChoice>& choices, std::string_view wanted,
                     VolumeInfo& info) {
    if (choices.empty()) fail("holds no volume");
    info.datasets.clear();
    for (const auto& choice : choices) info.datasets.push_back(choice.name);
    const size_t index =
        wanted.empty()
            ? std::ranges::max_element(choices, {}, &DatasetChoice::size) - choices.begin()
            : findDataset(info.datasets, wanted);
    info.dataset = choices[index].name;
    if (wanted.empty() && choices.size() > 1)
        info.notes.push_back(
            fmt::format("Opened \"{}\", the largest of {} datasets; --dataset chooses another.",
                        info.dataset, choices.size()));
    return index;
}

}  // namespace lucivox
