#include "slice_folder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <lucivox/core/parallel.hpp>
#include <lucivox/io/datasets.hpp>
#include <lucivox/io/sizes.hpp>

#include "slice_names.hpp"

namespace lucivox::tiff {
namespace {

namespace fs = std::filesystem;

/// Files that may make one volume. A fault in them matters only if they are chosen.
struct Family {
    std::string name;
    std::vector<fs::path> files;
    std::vector<Stack> stacks;
    std::string fault;

    [[nodiscard]] bool flat() const { return stacks[0].info.size.z == 1; }

    [[nodiscard]] int64_t size() const {
        int64_t pixels = 0;
        for (const Stack& stack : stacks)
            pixels = checkedSum(pixels, checkedProduct(stack.format.width, stack.format.height,
                                                       stack.planes.size()));
        return pixels;
    }
};

void openMembers(Family& family, size_t first, size_t end, Progress& progress) {
    family.stacks.resize(end);
    std::vector<std::string> faults(end);
    parallelFor(static_cast<int64_t>(end - first), [&](int64_t offset) {
        const size_t i = first + offset;
        try {
            family.stacks[i] = openStack(family.files[i], {});
        } catch (const Error& error) {
            faults[i] = fmt::format("{}: {}", family.files[i].filename().string(), error.what());
        }
        progress.advance();
    });
    for (const auto& fault : faults)
        if (family.fault.empty()) family.fault = fault;
}

/// Opens the files by the pattern of their names. An OME set is opened once, by its first file.
std::vector<Family> familiesByName(const std::vector<fs::path>& files, Progress& progress) {
    std::map<std::string, std::vector<fs::path>> byPattern;
    for (const auto& file : files) byPattern[namePattern(file)].push_back(file);
    progress.begin("Reading headers", std::ssize(files));

    std::vector<Family> families;
    std::set<fs::path> inOmeSets;
    for (auto& [pattern, members] : byPattern) {
        for (;;) {
            std::erase_if(members, [&](const auto& file) { return inOmeSets.contains(file); });
            if (members.empty()) break;
            Family family{pattern, members};
            openMembers(family, 0, 1, progress);
            const auto& used = family.stacks[0].files;
            if (used.empty() || used == std::vector{members[0]}) {
                // Each file of an OME set that lacks one would only repeat the search for it.
                const bool brokenSet = used.empty() && pattern.find(".ome.") != std::string::npos;
                if (!brokenSet) openMembers(family, 1, members.size(), progress);
                families.push_back(std::move(family));
                break;
            }
            const bool isNew = !inOmeSets.contains(used[0]);
            inOmeSets.insert(used.begin(), used.end());
            inOmeSets.insert(members[0]);
            family.files.resize(1);
            family.name = members[0].filename();
            if (isNew) families.push_back(std::move(family));
        }
    }
    return families;
}

/// Pictures named unlike any other are pooled by format; stacks that are not numbered by channel
/// or time are volumes of their own.
std::vector<Family> regroup(std::vector<Family> byName) {
    std::vector<Family> families;
    std::map<std::string, Family> pools;
    for (Family& family : byName) {
        const bool sound = family.fault.empty();
        const bool pooled = sound && family.flat() && family.files.size() == 1;
        if (!pooled && (!sound || family.flat() || gridOfNames(family.files, false).slices == 1)) {
            if (family.files.size() == 1) family.name = family.files[0].filename();
            families.push_back(std::move(family));
            continue;
        }
        for (size_t i = 0; i < family.files.size(); ++i) {
            Family& home = pooled ? pools[family.stacks[i].format.text()] : families.emplace_back();
            if (home.name.empty()) home.name = family.files[i].filename();
            home.files.push_back(family.files[i]);
            home.stacks.push_back(std::move(family.stacks[i]));
        }
    }
    for (auto& [format, pool] : pools) families.push_back(std::move(pool));
    return families;
}

Stack joinFamily(const Family& family) {
    const Stack& first = family.stacks[0];
    if (family.stacks.size() == 1) return first;
    const FileGrid grid = gridOfNames(family.files, family.flat());
    Stack joined{.info = first.info, .format = first.format};
    VolumeInfo& info = joined.info;
    info.size.z *= grid.slices;
    info.channels = checkedCount("channels", info.channels * grid.channels, maxChannels);
    info.frames = checkedCount("frames", info.frames * grid.frames, maxFrames);
    if (grid.channels > 1) {
        info.channelInfo.clear();
        info.content = Content::Microscopy;
    }
    // One slice cannot know how far off the next is, unless it says so.
    if (grid.slices > 1) info.spacingKnown &= first.depthKnown;
    if (!grid.gap.empty()) info.notes.push_back(grid.gap);

    joined.planes.resize(first.planes.size() * grid.order.size());
    for (int64_t place = 0; place < std::ssize(grid.order); ++place) {
        const Stack& part = family.stacks[grid.order[place]];
        if (part.format != first.format || part.info.size != first.info.size ||
            part.info.channels != first.info.channels || part.info.frames != first.info.frames)
            fail("{} has {} page(s) of {}, but {} has {} of {}",
                 family.files[grid.order[place]].filename().string(), part.planes.size(),
                 part.format.text(), family.files[0].filename().string(), first.planes.size(),
                 first.format.text());
        const int64_t depth = part.info.size.z, channels = part.pageChannels();
        for (int64_t i = 0; Plane plane : part.planes) {
            if (plane.file >= 0) plane.file += static_cast<int>(joined.files.size());
            joined.planes[joined.planeIndex(
                place % grid.slices * depth + i % depth,
                place / grid.slices % grid.channels * channels + i / depth % channels,
                place / grid.slices / grid.channels * part.info.frames + i / depth / channels)] =
                plane;
            ++i;
        }
        joined.files.insert(joined.files.end(), part.files.begin(), part.files.end());
    }
    return joined;
}

}  // namespace

Stack openSliceFolder(const OpenRequest& request) {
    const auto families = regroup(familiesByName(request.files, request.progress));
    const std::string& wanted = request.options.dataset;
    if (families.size() == 1) {
        const Family& only = families[0];
        if (!only.fault.empty()) throw Error{only.fault};
        return only.files.size() == 1 && !wanted.empty() ? openStack(only.files[0], wanted)
                                                         : joinFamily(only);
    }
    std::vector<DatasetChoice> choices;
    choices.reserve(families.size());
    for (const Family& family : families) choices.push_back({family.name, family.size()});
    VolumeInfo listing;
    const Family& chosen = families[chooseDataset(choices, wanted, listing)];
    if (!chosen.fault.empty()) throw Error{chosen.fault};

    Stack stack = joinFamily(chosen);
    stack.info.dataset = listing.dataset;
    stack.info.datasets = listing.datasets;
    stack.info.notes.insert(stack.info.notes.begin(), listing.notes.begin(), listing.notes.end());
    for (const Family& family : families)
        if (!family.fault.empty())
            stack.info.notes.push_back(fmt::format("Passed over {}.", family.fault));
    return stack;
}

}  // namespace lucivox::tiff
