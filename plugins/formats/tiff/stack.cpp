#include "stack.hpp"

#include <algorithm>

#include <lucivox/io/channels.hpp>
#include <lucivox/io/datasets.hpp>
#include <lucivox/io/sizes.hpp>

#include "dialects.hpp"
#include "ome_tiff.hpp"
#include "png_page.hpp"

namespace lucivox::tiff {
namespace {

/// Pages of one format make a dataset. Thumbnails count only where there is nothing else.
std::vector<Page> choosePages(std::vector<Page> pages, std::string_view dataset, VolumeInfo& info) {
    if (!std::ranges::all_of(pages, &Page::thumbnail))
        std::erase_if(pages, [](const Page& page) { return page.thumbnail; });
    std::vector<PageFormat> formats;
    std::vector<DatasetChoice> choices;
    for (const Page& page : pages) {
        const size_t i = std::ranges::find(formats, page.format) - formats.begin();
        if (i == formats.size()) {
            if (constexpr size_t most = 1024; i == most) fail("has pages of over {} sizes", most);
            formats.push_back(page.format);
            choices.push_back({std::to_string(i)});
        }
        choices[i].size = checkedSum(choices[i].size, page.format.width * page.format.height);
    }
    if (formats.size() == 1) return pages;
    const PageFormat chosen = formats[chooseDataset(choices, dataset, info)];
    std::erase_if(pages, [&](const Page& page) { return page.format != chosen; });
    return pages;
}

/// Turns the matrix so that the world's x runs right and y down, whatever corner comes first.
void applyOrientation(int orientation, VolumeInfo& info) {
    if (orientation <= ORIENTATION_TOPLEFT || orientation > ORIENTATION_LEFTBOT) return;
    const bool transposed = orientation >= ORIENTATION_LEFTTOP;
    const int corner = (orientation - 1) % 4;
    const std::array mirrored{corner == 1 || corner == 2, corner >= 2};
    const auto spacing = info.spacing();
    for (int axis = 0; axis < 2; ++axis) {
        const int world = transposed ? 1 - axis : axis;
        info.indexToWorld[axis] = glm::dvec4{0};
        info.indexToWorld[axis][world] = mirrored[world] ? -spacing[axis] : spacing[axis];
        info.indexToWorld[3][world] = mirrored[world] ? (info.size[axis] - 1) * spacing[axis] : 0;
    }
}

Stack openTiffStack(const std::filesystem::path& path, const SharedStream& file,
                    std::string_view dataset) {
    TiffFile tiff{file};
    const auto description = tiff.description();
    if (isOmeXml(description)) return openOmeStack(path, description, dataset);

    Stack stack{.files = {path}};
    const auto pages = choosePages(tiff.pages(), dataset, stack.info);
    stack.format = pages[0].format;
    TiffFile first{file, pages[0].directory};
    const auto dimensions = describePages(first, stack.format, std::ssize(pages), stack.info);

    const int64_t count = countPlanes(dimensions);
    std::vector<Plane> planes;
    if (count <= std::ssize(pages)) {
        for (int64_t i = 0; i < count; ++i) planes.push_back({0, pages[i].directory});
    } else if (pages.size() == 1 && first.holdsRunOf(count)) {
        // ImageJ writes a single directory for a stack of more than 4 GiB.
        const PageFormat& page = stack.format;
        const uint64_t bytes = page.width * page.height * page.samples * byteSize(page.type);
        for (int64_t i = 0; i < count; ++i) planes.push_back({0, pages[0].directory, i * bytes});
    } else {
        fail("is truncated: it has {} of its {} pages", pages.size(), count);
    }
    arrangePlanes(stack, dimensions, planes);
    applyOrientation(first.field<uint16_t>(TIFFTAG_ORIENTATION), stack.info);
    return stack;
}

}  // namespace

int64_t countPlanes(const std::vector<Dimension>& dimensions) {
    int64_t count = 1;
    for (size_t i = 0; i + 2 < dimensions.size(); ++i)
        count = checkedProduct(count, dimensions[i].length);
    return checkedCount("planes", count, 1 << 22);
}

void arrangePlanes(Stack& stack, const std::vector<Dimension>& dimensions,
                   const std::vector<Plane>& planes) {
    VolumeInfo& info = stack.info;
    const ArrayAxes axes = describeArray(dimensions, info);
    if (axes[0] != std::ssize(dimensions) - 1 || axes[1] != axes[0] - 1)
        fail("has pages whose rows or columns are channels or time, which is not supported");
    const auto strideOf = [&](int axis) {
        int64_t stride = 1;
        for (int i = axes[axis] + 1; i < axes[1]; ++i) stride *= dimensions[i].length;
        return stride;
    };
    const int64_t zStride = strideOf(2), channelStride = strideOf(3), frameStride = strideOf(4);
    for (int frame = 0; frame < info.frames; ++frame)
        for (int channel = 0; channel < info.channels; ++channel)
            for (int64_t z = 0; z < info.size.z; ++z)
                stack.planes.push_back(
                    planes.at(frame * frameStride + channel * channelStride + z * zStride));

    stack.depthKnown = axes[2] >= 0 && dimensions[axes[2]].step;
    info.type = stack.format.type;
    info.channels = checkedCount("channels", info.channels * stack.format.samples, maxChannels);
    if (stack.format.colour && stack.pageChannels() == 1) nameColorChannels(info);
}

Stack openStack(const std::filesystem::path& path, std::string_view dataset) {
    const auto file = openFile(path);
    const auto start = file->head(4);
    if (start.starts_with("II") || start.starts_with("MM"))
        return openTiffStack(path, file, dataset);
    const Bytes bytes = file->mapped();
    if (start != pngMagic) {
        if (!isOmeXml(bytes.text())) fail("does not start as a TIFF or PNG file does");
        return openOmeStack(path, bytes.text(), dataset);
    }
    const PngHeader png = readPngHeader(bytes);
    Stack stack{.format = png.format, .files = {path}};
    arrangePlanes(stack, unnamedDimensions({png.format.height, png.format.width}), {{0}});
    if (png.labels) stack.info.content = Content::Labels;
    return stack;
}

}  // namespace lucivox::tiff
