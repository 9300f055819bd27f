#include <algorithm>
#include <glm/geometric.hpp>
#include <pugixml.hpp>
#include <set>

#include <lucivox/io/datasets.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/paths.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "layouts.hpp"

namespace lucivox::hdf5 {
namespace {

/// One channel of one tile, angle or illumination.
struct Setup {
    std::string name;  ///< such as "s00"
    Extents shape;
    std::map<int64_t, std::string> cellsAt;  ///< the finest level, by time point
    pugi::xml_node description;
    glm::dmat4 registration{1};
};

pugi::xml_node loadSpimData(pugi::xml_document& document, const std::filesystem::path& xml) {
    if (const auto result = document.load_file(xml.c_str()); !result)
        fail("{} is damaged at byte {}: {}", xml.filename().string(), result.offset,
             result.description());
    return document.child("SpimData");
}

/// Datasets are called /t00000/s00/0/cells.
std::map<int64_t, Setup> findSetups(const std::vector<Entry>& arrays) {
    std::map<int64_t, Setup> setups;
    for (const Entry& entry : arrays) {
        const auto parts = split(entry.path, "/");
        if (parts.size() != 4 || parts[0][0] != 't' || parts[1][0] != 's' || parts[2] != "0" ||
            parts[3] != "cells" || entry.shape.size() != 3)
            continue;
        const auto time = toInteger(parts[0].substr(1)), id = toInteger(parts[1].substr(1));
        if (!time || !id) continue;
        Setup& setup =
            setups.try_emplace(*id, Setup{std::string{parts[1]}, entry.shape}).first->second;
        setup.cellsAt[*time] = entry.path;
    }
    return setups;
}

/// The transforms are listed outermost first. Those of the first time point serve for all.
void describeSetups(pugi::xml_node root, std::map<int64_t, Setup>& setups) {
    for (const auto node :
         root.first_element_by_path("SequenceDescription/ViewSetups").children("ViewSetup"))
        if (const auto found = setups.find(node.child("id").text().as_llong());
            found != setups.end())
            found->second.description = node;
    for (const auto view : root.child("ViewRegistrations").children("ViewRegistration")) {
        const auto found = setups.find(view.attribute("setup").as_llong());
        if (found == setups.end() ||
            view.attribute("timepoint").as_llong() != found->second.cellsAt.begin()->first)
            continue;
        for (const auto transform : view.children("ViewTransform")) {
            const auto rows = parseNumbers("a view's affine", transform.child_value("affine"), 12);
            glm::dmat4 matrix{1};
            for (int i = 0; i < 12; ++i) matrix[i % 4][i / 4] = rows[i];
            found->second.registration *= matrix;
        }
    }
}

bool areChannelsOfOneView(const Setup& a, const Setup& b) {
    const auto agree = [&](const char* kind) {
        return std::string_view{a.description.child("attributes").child_value(kind)} ==
               b.description.child("attributes").child_value(kind);
    };
    return a.shape == b.shape && a.registration == b.registration && agree("tile") &&
           agree("angle") && agree("illumination");
}

void placeView(const Setup& setup, VolumeInfo& info) {
    const auto voxel = setup.description.child("voxelSize");
    const auto size = voxel ? parseNumbers("the voxel size", voxel.child_value("size"), 3)
                            : std::vector<double>{};
    if (!setup.description) return;
    info.space = WorldSpace::File;
    info.spacingKnown = true;
    info.indexToWorld = setup.registration;
    if (size.empty()) return;
    info.lengthUnit = voxel.child_value("unit");
    // A registration is often in units of the finest voxel size, or leaves the size out altogether.
    const glm::dvec3 spacing{size[0], size[1], size[2]};
    if (setup.registration == glm::dmat4{1})
        info.indexToWorld = axisAligned(spacing);
    else
        info.indexToWorld =
            axisAligned(glm::dvec3{spacing.x / length(setup.registration[0])}) * setup.registration;
}

}  // namespace

std::filesystem::path bigDataViewerData(const std::filesystem::path& xml) {
    pugi::xml_document document;
    const std::string name = loadSpimData(document, xml)
                                 .first_element_by_path("SequenceDescription/ImageLoader/hdf5")
                                 .text()
                                 .get();
    if (name.empty()) fail("is a BigDataViewer file whose images are not in HDF5");
    const auto found = findFile(xml.parent_path() / name);
    if (!found) fail("needs the file {}, which is missing", excerpt(name));
    return *found;
}

std::optional<Layout> bigDataViewerLayout(File& file, const std::vector<Entry>& arrays,
                                          std::string_view wanted,
                                          const std::filesystem::path& xml) {
    auto setups = findSetups(arrays);
    if (setups.empty() || wanted.ends_with("/cells")) return std::nullopt;
    pugi::xml_document document;
    if (const auto found = findFile(xml)) describeSetups(loadSpimData(document, *found), setups);

    std::vector<std::vector<const Setup*>> views;
    std::vector<DatasetChoice> choices;
    for (const auto& entry : setups) {
        const Setup& setup = entry.second;
        const auto view = std::ranges::find_if(
            views, [&](auto& other) { return areChannelsOfOneView(*other[0], setup); });
        if (view != views.end()) {
            view->push_back(&setup);
            continue;
        }
        views.push_back({&setup});
        choices.push_back(
            {setup.name, checkedProduct(setup.shape[0], setup.shape[1], setup.shape[2])});
    }

    Layout layout;
    VolumeInfo& info = layout.info;
    const auto& channels = views[chooseDataset(choices, wanted, info)];
    layout.axes = describeArray(unnamedDimensions(channels[0]->shape), info);
    placeView(*channels[0], info);
    std::set<int64_t> times;
    for (const Setup* setup : channels) {
        for (const auto& [time, path] : setup->cellsAt) times.insert(time);
        info.channelInfo.push_back({setup->description.child_value("name")});
    }
    info.channels = checkedCount("channels", std::ssize(channels), maxChannels);
    info.frames = checkedCount("frames", std::ssize(times), maxFrames);
    for (const int64_t time : times)
        for (const Setup* setup : channels)
            layout.datasets.push_back(setup->cellsAt.contains(time) ? setup->cellsAt.at(time) : "");
    if (std::ranges::count(layout.datasets, "") > 0)
        info.notes.emplace_back(
            "Some channels were not recorded at every time, and read as zeros.");

    info.content = Content::Microscopy;
    // Java has no unsigned types; files with other types than this say which.
    layout.unsignedAsSigned =
        textOf(file.attributes("/" + channels[0]->name), "dataType") != "int16";
    return layout;
}

}  // namespace lucivox::hdf5
