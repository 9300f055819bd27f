#include <ctime>

#include <lucivox/io/checked_source.hpp>
#include <lucivox/io/datasets.hpp>
#include <lucivox/io/text.hpp>

#include "layouts.hpp"

namespace lucivox::hdf5 {
namespace {

std::string levelPath(int64_t level) { return fmt::format("/DataSet/ResolutionLevel {}", level); }

std::string channelPath(int64_t level, int frame, int channel) {
    return fmt::format("{}/TimePoint {}/Channel {}", levelPath(level), frame, channel);
}

std::optional<double> secondsAt(const std::string& stamp) {
    std::tm time{};
    const char* const rest = strptime(stamp.c_str(), "%Y-%m-%d %H:%M:%S", &time);
    if (!rest) return std::nullopt;
    return static_cast<double>(timegm(&time)) + toNumber(std::string{"0"} + rest).value_or(0);
}

/// The datasets are padded to whole chunks, and the extents run from edge to edge.
std::vector<Dimension> imarisDimensions(File& file, const std::string& group,
                                        const Extents& padded) {
    const auto sizes = file.attributes(group), image = file.attributes("/DataSetInfo/Image");
    auto dimensions = unnamedDimensions(padded);
    for (int axis = 0; axis < 3; ++axis) {
        Dimension& dimension = dimensions[2 - axis];
        const auto size = toInteger(textOf(sizes, fmt::format("ImageSize{}", "XYZ"[axis])));
        if (size > dimension.length)
            fail("is damaged: it claims {} voxels along an axis of {}", *size, dimension.length);
        dimension.length = size.value_or(dimension.length);
        const auto low = toNumber(textOf(image, fmt::format("ExtMin{}", axis)));
        const auto high = toNumber(textOf(image, fmt::format("ExtMax{}", axis)));
        if (!low || !high || low == high) continue;
        dimension.step = (*high - *low) / static_cast<double>(dimension.length);
        dimension.origin = *low + *dimension.step / 2;
        dimension.unit = textOf(image, "Unit").empty() ? "um" : textOf(image, "Unit");
    }
    return dimensions;
}

ChannelInfo imarisChannel(const Attributes& attributes) {
    ChannelInfo channel{textOf(attributes, "Name")};
    if (channel.name == "(name not specified)") channel.name.clear();
    const auto colour = textOf(attributes, "Color");
    if (const auto parts = split(colour); parts.size() == 3)
        channel.color = {toNumber(parts[0]).value_or(0), toNumber(parts[1]).value_or(0),
                         toNumber(parts[2]).value_or(0)};
    return channel;
}

}  // namespace

std::optional<Layout> imarisLayout(File& file, const std::vector<Entry>& arrays,
                                   std::string_view wanted) {
    std::map<std::string_view, const Extents*> shapes;
    for (const Entry& entry : arrays)
        if (entry.shape.size() == 3) shapes[entry.path] = &entry.shape;
    const auto dataPath = [](int64_t level, int frame, int channel) {
        return channelPath(level, frame, channel) + "/Data";
    };
    std::vector<DatasetChoice> levels;
    while (shapes.contains(dataPath(std::ssize(levels), 0, 0)))
        levels.push_back({levelPath(std::ssize(levels))});
    if (levels.empty() || shapes.contains(wanted)) return std::nullopt;

    Layout layout;
    VolumeInfo& info = layout.info;
    const auto level = static_cast<int64_t>(
        chooseDataset(levels, wanted.empty() ? std::string_view{levels[0].name} : wanted, info));
    layout.axes = describeArray(
        imarisDimensions(file, channelPath(level, 0, 0), *shapes.at(dataPath(level, 0, 0))), info);
    while (shapes.contains(dataPath(level, 0, info.channels))) ++info.channels;
    while (shapes.contains(dataPath(level, info.frames, 0))) ++info.frames;
    checkSizes(info);
    for (int frame = 0; frame < info.frames; ++frame)
        for (int channel = 0; channel < info.channels; ++channel)
            layout.datasets.push_back(dataPath(level, frame, channel));

    info.content = Content::Microscopy;
    for (int channel = 0; channel < info.channels; ++channel)
        info.channelInfo.push_back(
            imarisChannel(file.attributes(fmt::format("/DataSetInfo/Channel {}", channel))));
    const auto times = file.attributes("/DataSetInfo/TimeInfo");
    const auto first = secondsAt(textOf(times, "TimePoint1")),
               second = secondsAt(textOf(times, "TimePoint2"));
    if (first && second) info.frameSeconds = *second - *first;
    return layout;
}

}  // namespace lucivox::hdf5
