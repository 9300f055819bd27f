#include "info_command.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/volume/probe.hpp>
#include <lucivox/volume/survey.hpp>

#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

using Probe = InfoOptions::Probe;

struct VolumeReport {
    VolumeInfo info;
    Statistics statistics;
    std::vector<std::optional<double>> probeValues;  ///< nothing for a point outside
};

template <class Vector>
auto threeOf(const Vector& vector) {
    return std::array{vector.x, vector.y, vector.z};
}

std::array<double, 4> matrixRow(const glm::dmat4& matrix, int row) {
    return {matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]};
}

std::string contentName(Content content) {
    return choices(content).at(static_cast<size_t>(content));
}

std::optional<double> probeValue(VolumeSource& source, const Probe& probe, Progress& progress) {
    const auto& info = source.info();
    if (probe.kind == Probe::Kind::Point)
        return readValueAt(source, worldToIndex(info, probe.at), progress);
    const auto value = readValueAt(source, probe.at, progress);
    if (!value)
        fail("--voxel {}: is outside the volume, whose last voxel is {}",
             fmt::join(threeOf(probe.at), ","), fmt::join(threeOf(info.size - int64_t{1}), ","));
    return value;
}

VolumeReport examine(const InfoOptions& options) {
    Progress progress;
    const TerminalProgress display{progress};
    const auto source = openVolume(options.input, options.open, progress);
    VolumeReport report{source->info(), survey(*source, progress)};
    for (const auto& probe : options.probes)
        report.probeValues.push_back(probeValue(*source, probe, progress));
    return report;
}

void printInfoJson(const VolumeReport& report) {
    using Json = nlohmann::ordered_json;
    const auto& [info, statistics, probeValues] = report;
    const auto orNull = [](const std::optional<double>& value) {
        return value ? Json(*value) : Json{};
    };
    Json json;
    json["format"] = info.format;
    json["size"] = threeOf(info.size);
    json["channels"] = info.channels;
    json["frames"] = info.frames;
    json["dtype"] = typeName(info.type);
    json["spacing"] = threeOf(info.spacing());
    json["spacing_known"] = info.spacingKnown;
    json["unit"] = info.lengthUnit;
    json["world"] = info.space == WorldSpace::Unoriented
                        ? Json{}
                        : Json(info.space == WorldSpace::Ras ? "RAS" : "file");
    for (int row = 0; row < 4; ++row)
        json["index_to_world"].push_back(matrixRow(info.indexToWorld, row));
    json["content"] = contentName(info.content);
    json["value_unit"] = info.valueUnit;
    json["slope"] = info.slope;
    json["intercept"] = info.intercept;
    json["min"] = statistics.min;
    json["max"] = statistics.max;
    json["mean"] = statistics.mean;
    json["non_finite"] = statistics.nonFinite;
    json["frame_seconds"] = orNull(info.frameSeconds);
    json["channel_names"] = Json::array();
    for (const auto& channel : info.channelInfo) json["channel_names"].push_back(channel.name);
    json["dataset"] = info.dataset;
    json["datasets"] = info.datasets;
    json["notes"] = info.notes;
    json["probes"] = Json::array();
    for (const auto& value : probeValues) json["probes"].emplace_back()["value"] = orNull(value);
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

/// Such as "LPS": the side of the patient towards which each stored axis mostly runs.
std::string axisLetters(const glm::dmat4& indexToWorld) {
    std::string letters;
    for (int axis = 0; axis < 3; ++axis) {
        const auto step = threeOf(indexToWorld[axis]);
        const auto* most = std::ranges::max_element(step, {}, [](double x) { return std::abs(x); });
        letters += (*most > 0 ? "RAS" : "LPI")[most - step.begin()];
    }
    return letters;
}

/// Heights are logarithmic, or the background would flatten everything else.
std::string histogramBars(const Statistics& statistics) {
    constexpr std::array bars{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const auto shares = statistics.histogram(statistics.min, statistics.max, 48);
    const auto height = [&](double share) {
        return std::log1p(share * static_cast<double>(statistics.sample.size()));
    };
    const double tallest = std::max(height(std::ranges::max(shares)), 1e-9);
    std::string line;
    for (const double share : shares)
        line += bars.at(static_cast<size_t>(std::ceil(height(share) / tallest * 8)));
    return line;
}

template <class... Args>
void printRow(std::string_view label, fmt::format_string<Args...> format, Args&&... args) {
    const auto text = fmt::format(format, std::forward<Args>(args)...);
    fmt::print("  {:<11}{}\n", label, text.substr(0, text.find_last_not_of(' ') + 1));
}

void printGeometry(const VolumeInfo& info) {
    printRow("Spacing", "{:.6g} {}", fmt::join(threeOf(info.spacing()), " x "),
             info.spacingKnown ? info.lengthUnit : "(assumed)");
    if (info.spacingKnown)
        printRow("Extent", "{:.6g} {}",
                 fmt::join(threeOf(info.spacing() * glm::dvec3{info.size}), " x "),
                 info.lengthUnit);
    if (info.space == WorldSpace::Ras)
        printRow("Axes", "stored as {}; the world is RAS", axisLetters(info.indexToWorld));
    if (info.space == WorldSpace::Unoriented) return;
    for (int row = 0; row < 3; ++row)
        printRow(row == 0 ? "To world" : "", "{:12.6g}",
                 fmt::join(matrixRow(info.indexToWorld, row), " "));
}

void printValues(const VolumeInfo& info, const Statistics& statistics) {
    if (info.content != Content::Unknown) printRow("Content", "{}", contentName(info.content));
    if (info.slope != 1 || info.intercept != 0)
        printRow("Scaling", "slope {:.6g}, intercept {:.6g}", info.slope, info.intercept);
    if (statistics.nonFinite > 0) printRow("Not finite", "{} values", statistics.nonFinite);
    if (statistics.finite == 0) return;
    printRow("Values", "{:.7g} to {:.7g}, mean {:.6g} {}", statistics.min, statistics.max,
             statistics.mean, info.valueUnit);
    printRow("Histogram", "|{}| log scale", histogramBars(statistics));
}

void printInfoSummary(const VolumeReport& report, const InfoOptions& options) {
    const auto& info = report.info;
    fmt::print("{}\n", printable(options.input));
    printRow("Format", "{}", info.format);
    for (const auto& name : info.datasets)
        printRow(&name == info.datasets.data() ? "Datasets" : "", "{}{}", name,
                 name == info.dataset && info.datasets.size() > 1 ? "  (opened)" : "");
    const auto values = report.statistics.finite + report.statistics.nonFinite;
    printRow("Size", "{} {}, {}", fmt::join(threeOf(info.size), " x "), typeName(info.type),
             formatBytes(values * byteSize(info.type)));
    std::vector<std::string> names;
    for (const auto& channel : info.channelInfo)
        if (!channel.name.empty()) names.push_back(channel.name);
    if (info.channels > 1 || !names.empty())
        printRow("Channels", "{}{}{}", info.channels, names.empty() ? "" : ": ",
                 fmt::join(names, ", "));
    if (info.frames > 1)
        printRow("Frames", "{}{}", info.frames,
                 info.frameSeconds ? fmt::format(", {:.6g} s apart", *info.frameSeconds) : "");
    printGeometry(info);
    printValues(info, report.statistics);
    for (size_t i = 0; i < options.probes.size(); ++i) {
        const auto& [kind, at] = options.probes[i];
        const auto& value = report.probeValues[i];
        printRow(kind == Probe::Kind::Voxel ? "Voxel" : "Point", "{}: {}",
                 fmt::join(threeOf(at), ", "),
                 value ? fmt::format("{:.9g} {}", *value, info.valueUnit) : "outside the volume");
    }
}

}  // namespace

void runInfo(const InfoOptions& options) {
    const auto report = examine(options);
    printNotes(options.input, report.info.notes);
    if (options.json)
        printInfoJson(report);
    else
        printInfoSummary(report, options);
}

}  // namespace lucivox::cli
