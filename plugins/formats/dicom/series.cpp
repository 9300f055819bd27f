#include "series.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>

#include <lucivox/core/parallel.hpp>
#include <lucivox/io/datasets.hpp>
#include <lucivox/io/paths.hpp>

#include "sort_by.hpp"

namespace lucivox::dicom {
namespace {

using Images = std::vector<std::unique_ptr<Image>>;
using Group = std::vector<const Plane*>;

constexpr size_t mostGroupsInSeries = 4096;

Images readImages(const std::vector<std::filesystem::path>& files, Progress& progress) {
    Images images(files.size());
    progress.begin("Reading headers", std::ssize(files));
    parallelFor(std::ssize(files), [&](int64_t i) {
        images[i] = readImage(files[i]);
        progress.advance();
    });
    std::erase(images, nullptr);
    return images;
}

/// `named` first, then the other files of its series that lie beside it.
Images withSiblings(std::unique_ptr<Image> named, Progress& progress) {
    if (!named->fault.empty()) throw Error{named->fault};
    if (named->planes.empty())
        fail("holds no image: it is a report, a plan or the like, or it is truncated");
    Images images;
    if (!named->standsAlone && !named->series.empty()) {
        auto files = listFiles(named->path.parent_path());
        std::erase_if(files, [&](auto& file) { return file.filename() == named->path.filename(); });
        images = readImages(files, progress);
        std::erase_if(images, [&](auto& image) { return image->series != named->series; });
    }
    images.insert(images.begin(), std::move(named));
    return images;
}

/// Some anonymisers give every file one identifier, so a copy must also be in the same place.
void dropCopies(Images& images) {
    std::map<std::string_view, std::vector<const Plane*>> seen;
    std::vector<bool> isCopy(images.size());
    for (size_t i = 0; i < images.size(); ++i) {
        if (images[i]->planes.empty() || images[i]->sopInstance.empty()) continue;
        const Plane& plane = images[i]->planes[0];
        auto& namesakes = seen[images[i]->sopInstance];
        isCopy[i] = std::ranges::any_of(namesakes, [&](const Plane* other) {
            return other->position == plane.position && other->order == plane.order &&
                   other->image->series == images[i]->series;
        });
        if (!isCopy[i]) namesakes.push_back(&plane);
    }
    // An unfinished copy does no harm beside a whole one.
    for (size_t i = 0; i < images.size(); ++i)
        if (const auto whole = seen.find(images[i]->sopInstance); images[i]->planes.empty())
            isCopy[i] = whole != seen.end() && whole->second.size() == 1;
    for (size_t i = 0; i < images.size(); ++i)
        if (isCopy[i]) images[i].reset();
    std::erase(images, nullptr);
}

bool stackTogether(const Plane& a, const Plane& b) {
    const Image &first = *a.image, &second = *b.image;
    if (&first != &second && (first.standsAlone || second.standsAlone)) return false;
    if (first.planeSize != second.planeSize || first.content != second.content ||
        a.position.has_value() != b.position.has_value())
        return false;
    constexpr double tolerance = 2e-3;
    const auto spacing = a.spacing.value_or(glm::dvec2{0});
    const auto turn =
        a.directions.value_or(glm::dmat2x3{0}) - b.directions.value_or(glm::dmat2x3{0});
    return first.pixels.channels() == second.pixels.channels() &&
           distance(spacing, b.spacing.value_or(glm::dvec2{0})) <= tolerance * length(spacing) &&
           length(turn[0]) + length(turn[1]) <= tolerance;
}

std::vector<Group> groupPlanes(const Images& images) {
    std::vector<Group> groups;
    std::map<std::string_view, std::vector<size_t>> ofSeries;
    for (const auto& image : images) {
        auto& candidates = ofSeries[image->series];
        for (const Plane& plane : image->planes) {
            const auto match = std::find_if(candidates.rbegin(), candidates.rend(), [&](size_t i) {
                return stackTogether(*groups[i][0], plane);
            });
            if (match != candidates.rend()) {
                groups[*match].push_back(&plane);
                continue;
            }
            if (candidates.size() == mostGroupsInSeries)
                fail("has a series of more than {} orientations and sizes", mostGroupsInSeries);
            candidates.push_back(groups.size());
            groups.push_back({&plane});
        }
    }
    sortBy(groups, [](const Group& group) {
        return std::pair{group[0]->image->seriesNumber, -std::ssize(group)};
    });
    return groups;
}

/// Names such as "3-CT" and "3-CT-2". A description is free text, and may name the patient.
size_t chooseGroup(const std::vector<Group>& groups, std::string wanted, VolumeInfo& info) {
    std::vector<DatasetChoice> choices;
    std::map<std::string, int> uses;
    for (const Group& group : groups) {
        const Image& image = *group[0]->image;
        const auto number = std::to_string(image.seriesNumber);
        auto name = image.modality.empty() ? number : number + '-' + image.modality;
        if (const int use = ++uses[name]; use > 1) name += fmt::format("-{}", use);
        if (!wanted.empty() && (wanted == number || wanted == image.series)) wanted = name;
        choices.push_back({name, image.planeSize.x * image.planeSize.y * std::ssize(group)});
    }
    return chooseDataset(choices, wanted, info);
}

std::string describeFault(const Image& image) {
    return fmt::format("{}: {}", image.path.filename().string(),
                       image.fault.empty() ? "is truncated: it has no pixels" : image.fault);
}

/// A file that breaks off early cannot show which series it is of, and so may be of any.
void checkDamaged(const Images& images, const Image& chosen, VolumeInfo& info) {
    const auto agrees = [](std::string_view part, std::string_view whole) {
        return part.empty() || part == whole;
    };
    const Image* passedOver = nullptr;
    for (const auto& image : images) {
        if (!image->planes.empty() || image->sopClass == directoryClass) continue;
        if (!chosen.standsAlone && agrees(image->series, chosen.series) &&
            agrees(image->sopClass, chosen.sopClass))
            throw Error{describeFault(*image)};
        if (!image->fault.empty()) passedOver = image.get();
    }
    if (passedOver)
        info.notes.push_back(fmt::format("Passed over damaged files of other series, such as {}.",
                                         describeFault(*passedOver)));
}

}  // namespace

Series findSeries(const OpenRequest& request, VolumeInfo& info) {
    Series series;
    const Image* named = nullptr;
    if (!request.files.empty()) {
        series.images = readImages(request.files, request.progress);
    } else if (auto image = readImage(request.path); !image) {
        fail("starts like DICOM, but its attributes cannot be read");
    } else if (image->sopClass == directoryClass) {
        constexpr int deepestInFileSet = 7;
        series.images =
            readImages(listFiles(request.path.parent_path(), deepestInFileSet), request.progress);
    } else {
        named = image.get();
        series.images = withSiblings(std::move(image), request.progress);
    }
    dropCopies(series.images);

    auto groups = groupPlanes(series.images);
    if (named) std::erase_if(groups, [&](const Group& group) { return group[0]->image != named; });
    if (groups.empty()) {
        for (const auto& image : series.images)
            if (!image->fault.empty()) throw Error{describeFault(*image)};
        fail("holds no DICOM images");
    }
    series.planes = std::move(groups[chooseGroup(groups, request.options.dataset, info)]);
    checkDamaged(series.images, *series.planes[0]->image, info);
    return series;
}

}  // namespace lucivox::dicom
