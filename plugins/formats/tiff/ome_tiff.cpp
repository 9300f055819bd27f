#include "ome_tiff.hpp"

#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include <lucivox/core/parallel.hpp>
#include <lucivox/io/datasets.hpp>
#include <lucivox/io/paths.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "tiff_file.hpp"

namespace lucivox::tiff {
namespace {

namespace fs = std::filesystem;
using Node = pugi::xml_node;

/// Whatever their namespace prefix.
std::vector<Node> childrenNamed(Node parent, std::string_view name) {
    std::vector<Node> found;
    for (const Node child : parent.children())
        if (const std::string_view full = child.name(); full.substr(full.find(':') + 1) == name)
            found.push_back(child);
    return found;
}

Node childNamed(Node parent, std::string_view name) {
    const auto found = childrenNamed(parent, name);
    return found.empty() ? Node{} : found[0];
}

int64_t wholeAttribute(Node node, const std::string& name, int64_t otherwise) {
    const auto attribute = node.attribute(name.c_str());
    return attribute ? checkedProduct(parseInteger(name, attribute.value())) : otherwise;
}

Node loadOme(pugi::xml_document& document, std::string_view xml) {
    if (const auto result = document.load_buffer(xml.data(), xml.size()); !result)
        fail("its OME-XML is damaged at byte {}: {}", result.offset, result.description());
    return document.document_element();
}

/// Only a file's name counts: the writer's folders are gone, and nothing elsewhere is to be read.
std::optional<fs::path> fileBeside(const fs::path& path, std::string_view name) {
    return findFile(path.parent_path() / name.substr(name.find_last_of("/\\") + 1));
}

/// Slowest first, as the planes are numbered.
std::vector<Dimension> omeDimensions(Node pixels, int samples) {
    const std::string order = pixels.attribute("DimensionOrder").as_string("XYZCT");
    if (!order.starts_with("XY") || !std::ranges::is_permutation(order, std::string_view{"XYZCT"}))
        fail("its OME-XML has the unknown dimension order {}", excerpt(order));
    std::vector<Dimension> dimensions;
    for (const char axis : std::string{order.rbegin(), order.rend()}) {
        const std::string name{axis},
            stepKey = name == "T" ? "TimeIncrement" : "PhysicalSize" + name;
        Dimension dimension{wholeAttribute(pixels, "Size" + name, 1), name};
        if (const double step = toNumber(pixels.attribute(stepKey.c_str()).value()).value_or(0);
            step > 0) {
            dimension.step = step;
            dimension.unit =
                pixels.attribute((stepKey + "Unit").c_str()).as_string(name == "T" ? "s" : "um");
        }
        if (name == "C") dimension.length = std::max<int64_t>(dimension.length / samples, 1);
        // Without an increment, the time of the second step's first plane tells.
        for (const Node plane : name == "T" && !dimension.step ? childrenNamed(pixels, "Plane")
                                                               : std::vector<Node>{}) {
            const auto when = toNumber(plane.attribute("DeltaT").value());
            if (!when || wholeAttribute(plane, "TheZ", 0) + wholeAttribute(plane, "TheC", 0) > 0)
                continue;
            const int64_t step = wholeAttribute(plane, "TheT", 0);
            if (step <= 1)
                dimension.step = dimension.step.value_or(0) + (step == 0 ? -*when : *when);
            dimension.unit = plane.attribute("DeltaTUnit").as_string("s");
        }
        dimensions.push_back(dimension);
    }
    return dimensions;
}

std::vector<ChannelInfo> omeChannels(Node pixels) {
    std::vector<ChannelInfo> channels;
    for (const Node node : childrenNamed(pixels, "Channel")) {
        ChannelInfo channel{node.attribute("Name").as_string(node.attribute("Fluor").value())};
        if (const auto rgba = toInteger(node.attribute("Color").value());
            rgba && (*rgba >> 8 & 0xffffff) != 0)
            channel.color =
                glm::dvec3{*rgba >> 24 & 255, *rgba >> 16 & 255, *rgba >> 8 & 255} / 255.0;
        channels.push_back(channel);
    }
    return channels;
}

/// The index into `files` of the file that each block of planes lies in.
std::vector<int> findBlockFiles(const std::vector<Node>& blocks, const fs::path& path,
                                std::string_view ownId, std::vector<fs::path>& files) {
    const auto nameOf = [](Node block) -> std::string_view {
        return childNamed(block, "UUID").attribute("FileName").value();
    };
    const bool oneFile =
        std::ranges::all_of(blocks, [&](Node block) { return nameOf(block) == nameOf(blocks[0]); });
    std::map<std::string_view, int> known;
    std::vector<int> indices;
    for (const Node block : blocks) {
        const auto name = nameOf(block);
        const auto [entry, isNew] = known.try_emplace(name, files.size());
        indices.push_back(entry->second);
        if (!isNew) continue;
        // A renamed file still knows itself by its identifier, or by being the only one.
        const auto id = trim(childNamed(block, "UUID").text().get());
        const bool own = name.empty() || (!ownId.empty() && id == ownId);
        const auto file = own ? std::optional{path} : fileBeside(path, name);
        if (!file && (!oneFile || path.extension() == ".ome"))
            fail("needs the file {}, which is missing", excerpt(name));
        files.push_back(file.value_or(path));
    }
    return indices;
}

std::vector<std::vector<Page>> pagesOfFiles(const std::vector<fs::path>& files,
                                            const fs::path& opened) {
    std::vector<std::vector<Page>> pages(files.size());
    parallelFor(std::ssize(files), [&](int64_t i) {
        const auto read = [&] { pages[i] = TiffFile{openFile(files[i])}.pages(); };
        files[i] == opened ? read() : withContext(files[i].filename().native(), read);
    });
    return pages;
}

Stack stackOfPixels(Node pixels, const fs::path& path, std::string_view ownId, VolumeInfo info) {
    Stack stack{.info = std::move(info)};
    auto blocks = childrenNamed(pixels, "TiffData");
    if (blocks.empty()) blocks.emplace_back();  // every page in order, as an empty element means
    const auto fileOfBlock = findBlockFiles(blocks, path, ownId, stack.files);
    const auto pages = pagesOfFiles(stack.files, path);
    const auto pageOf = [&](size_t block, int64_t offset) -> const Page& {
        const auto& ofFile = pages[fileOfBlock[block]];
        const size_t index = wholeAttribute(blocks[block], "IFD", 0) + offset;
        if (index >= ofFile.size())
            fail("is truncated: its OME-XML needs page {} of {}, which has {}", index + 1,
                 stack.files[fileOfBlock[block]].filename().string(), ofFile.size());
        return ofFile[index];
    };
    stack.format = pageOf(0, 0).format;
    const auto dimensions = omeDimensions(pixels, stack.format.samples);

    int64_t stored = 0;
    for (const auto& ofFile : pages) stored += std::ssize(ofFile);
    const int64_t planeCount = countPlanes(dimensions);
    if (constexpr int64_t sparsest = 16; planeCount > sparsest * stored)
        fail("is truncated: it has {} of the {} planes in its OME-XML", stored, planeCount);
    std::vector<Plane> planes(planeCount);
    for (size_t block = 0; block < blocks.size(); ++block) {
        int64_t first = 0;
        for (size_t i = 0; i < 3; ++i)
            first = checkedSum(checkedProduct(first, dimensions[i].length),
                               wholeAttribute(blocks[block], "First" + dimensions[i].name, 0));
        const int64_t usual = blocks[block].attribute("IFD") ? 1
                              : blocks.size() == 1           ? planeCount
                                                   : std::ssize(pages[fileOfBlock[block]]);
        const int64_t count = wholeAttribute(blocks[block], "PlaneCount",
                                             wholeAttribute(blocks[block], "NumPlanes", usual));
        for (int64_t i = 0; i < std::min(count, planeCount - first); ++i) {
            const Page& page = pageOf(block, i);
            if (page.format != stack.format || page.format.width != dimensions[4].length ||
                page.format.height != dimensions[3].length)
                fail("has a page of {} in an image of {}x{} {}", page.format.text(),
                     dimensions[4].length, dimensions[3].length, typeName(stack.format.type));
            if (planes[first + i].file >= 0) break;
            planes[first + i] = {fileOfBlock[block], page.directory};
        }
    }
    if (const auto missing = std::ranges::count(planes, -1, &Plane::file); missing > 0)
        stack.info.notes.push_back(fmt::format(
            "{} of the {} planes were never recorded, and read as zeros.", missing, planeCount));
    stack.info.content = Content::Microscopy;
    if (stack.format.samples == 1) stack.info.channelInfo = omeChannels(pixels);
    arrangePlanes(stack, dimensions, planes);
    return stack;
}

}  // namespace

bool isOmeXml(std::string_view text) {
    const auto start = trim(withoutBom(text.substr(0, 4096)));
    return start.starts_with('<') && (start.find("<OME") != std::string_view::npos ||
                                      start.find(":OME ") != std::string_view::npos);
}

Stack openOmeStack(const fs::path& path, std::string_view xml, std::string_view dataset) {
    pugi::xml_document document;
    Node root = loadOme(document, xml);
    const std::string ownId = root.attribute("UUID").value();
    if (const Node pointer = childNamed(root, "BinaryOnly")) {
        const std::string name = pointer.attribute("MetadataFile").value();
        const auto found = fileBeside(path, name);
        if (!found) fail("needs its metadata file, {}, which is missing", excerpt(name));
        root = withContext(name, [&] {
            const auto file = openFile(*found);
            const Bytes bytes = file->mapped();
            return loadOme(document,
                           isOmeXml(bytes.text()) ? bytes.text() : TiffFile{file}.description());
        });
    }

    std::vector<Node> images;
    std::vector<DatasetChoice> choices;
    std::string wanted{dataset};
    for (const Node image : childrenNamed(root, "Image")) {
        const Node pixels = childNamed(image, "Pixels");
        int64_t size = 1;
        for (const char axis : std::string_view{"XYZCT"})
            size = checkedProduct(size, wholeAttribute(pixels, std::string{"Size"} + axis, 1));
        // Images go by number, since the name of a clinical slide may hold its patient's.
        choices.push_back({std::to_string(images.size()), size});
        if (!dataset.empty() && dataset == image.attribute("Name").value())
            wanted = choices.back().name;
        images.push_back(pixels);
    }
    VolumeInfo info;
    const size_t chosen = images.size() == 1 ? 0 : chooseDataset(choices, wanted, info);
    return stackOfPixels(images[chosen], path, ownId, std::move(info));
}

}  // namespace lucivox::tiff
