#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/channels.hpp>
#include <lucivox/io/format_plugin.hpp>

#include "plane_reader.hpp"
#include "series.hpp"
#include "stack.hpp"

namespace lucivox::dicom {
namespace {

using Values = std::vector<double>;

/// Stored numbers are kept where one type and rescale serve all planes; otherwise real values are.
void describeValues(const std::vector<const Plane*>& planes, VolumeInfo& info) {
    const Plane& first = *planes[0];
    const Image& image = *first.image;
    info.channels = image.pixels.channels();
    info.content = image.content;
    info.valueUnit = image.valueUnit;
    info.type = image.pixels.type();
    if (first.segment != 0) {
        const int last = std::ranges::max(planes, {}, &Plane::segment)->segment;
        info.type = last > 255 ? VoxelType::U16 : VoxelType::U8;
    } else if (std::ranges::all_of(planes, [&](const Plane* plane) {
                   return plane->slope == first.slope && plane->intercept == first.intercept &&
                          plane->image->pixels.type() == info.type;
               })) {
        info.slope = first.slope;
        info.intercept = first.intercept;
    } else {
        const bool wide = byteSize(info.type) > 2 && info.type != VoxelType::F32;
        info.type = wide ? VoxelType::F64 : VoxelType::F32;
    }
    if (info.channels == 1 && !image.segments.empty())
        info.channelInfo = {{.labels = image.segments}};
    if (info.content == Content::Color) nameColorChannels(info);
    info.lowIsBright = image.pixels.format.photometric == Photometric::InvertedGrey;
    if (info.lowIsBright)
        info.notes.emplace_back("The images are MONOCHROME1: their lowest values stand for white.");
}

int64_t largestFrame(const Series& series) {
    int64_t bytes = 0;
    for (const Plane* plane : series.planes)
        bytes = std::max(bytes, plane->image->pixels.format.frameBytes());
    return bytes;
}

/// `window` of a whole plane that has been moved by `shift`, interpolated linearly.
Values shifted(const Values& whole, Index2 size, glm::dvec2 shift, const Window& window) {
    Values values;
    values.reserve(window.size.x * window.size.y);
    for (int64_t y = 0; y < window.size.y; ++y) {
        for (int64_t x = 0; x < window.size.x; ++x) {
            const auto at = clamp(glm::dvec2{window.first + Index2{x, y}} - shift, glm::dvec2{0},
                                  glm::dvec2{size} - 1.0);
            const Index2 low{at}, high{ceil(at)};
            const auto along = [&](int64_t row) {
                return std::lerp(whole[row * size.x + low.x], whole[row * size.x + high.x],
                                 at.x - low.x);
            };
            values.push_back(std::lerp(along(low.y), along(high.y), at.y - low.y));
        }
    }
    return values;
}

void storeBlend(const Values& below, const Values& above, double past, VoxelType type,
                std::byte* out) {
    visitType(type, [&]<class T>(T) {
        for (size_t i = 0; i < below.size(); ++i) {
            const double value = past == 0 ? below[i] : below[i] + (above[i] - below[i]) * past;
            reinterpret_cast<T*>(out)[i] =
                static_cast<T>(std::is_integral_v<T> ? std::rint(value) : value);
        }
    });
}

class DicomSource final : public VolumeSource {
public:
    explicit DicomSource(const OpenRequest& request)
        : series_{findSeries(request, info_)}, decompressor_{largestFrame(series_)} {
        describeValues(series_.planes, info_);
        stack_ = stackPlanes(series_.planes, info_);
    }

    [[nodiscard]] const VolumeInfo& info() const override { return info_; }
    [[nodiscard]] Access access() const override { return Access::Slices; }

    Voxels read(const Selection& selection, Progress& progress) override {
        const Window window{selection.first, selection.size, selection.channel};
        const int64_t sliceBytes = window.size.x * window.size.y * byteSize(info_.type);
        auto memory = allocateBytes(sliceBytes * selection.size.z);

        // Slices between the same two stations are made together, so each is decoded once for them.
        const auto slices = std::span{stack_.slices}.subspan(selection.first.z, selection.size.z);
        std::vector<size_t> runStarts;
        for (size_t z = 0; z < slices.size(); ++z)
            if (z == 0 || slices[z].station != slices[z - 1].station) runStarts.push_back(z);
        runStarts.push_back(slices.size());

        progress.begin("Reading", selection.size.z);
        parallelFor(std::ssize(runStarts) - 1, [&](int64_t i) {
            const auto run = slices.subspan(runStarts[i], runStarts[i + 1] - runStarts[i]);
            readRun(run, selection.frame, window, memory.get() + runStarts[i] * sliceBytes);
            progress.advance(std::ssize(run));
        });
        return {info_.type, selection.size, std::move(memory)};
    }

private:
    void readRun(std::span<const Slice> run, int frame, const Window& window, std::byte* out) {
        const size_t station = run[0].station;
        const Plane& plane = *stack_.stations[station][frame];
        if (run.size() == 1 && run[0].past == 0 && stack_.shifts[station] == glm::dvec2{0} &&
            plane.segment == 0 && plane.image->pixels.type() == info_.type &&
            plane.slope == info_.slope && plane.intercept == info_.intercept) {
            readPlane(plane, window, decompressor_, out);
            return;
        }
        // A segmentation's missing slices are empty ones.
        const bool blends = info_.content != Content::Labels;
        const Values below = stationValues(station, frame, window);
        const Values above =
            blends && run.back().past > 0 ? stationValues(station + 1, frame, window) : Values{};
        for (const Slice& slice : run) {
            if (blends || slice.past == 0) storeBlend(below, above, slice.past, info_.type, out);
            out += below.size() * byteSize(info_.type);
        }
    }

    Values stationValues(size_t station, int frame, const Window& window) {
        const Station& planes = stack_.stations[station];
        auto shift = stack_.shifts[station];
        if (info_.content == Content::Labels) shift = round(shift);
        const bool moved = shift != glm::dvec2{0};
        const Window wanted = moved ? Window{{0, 0}, info_.size, window.channel} : window;

        Values values = planeValues(*planes[frame], wanted);
        for (size_t mask = 1; planes[0]->segment != 0 && mask < planes.size(); ++mask)
            std::ranges::transform(values, planeValues(*planes[mask], wanted), values.begin(),
                                   std::ranges::max);
        return moved ? shifted(values, wanted.size, shift, window) : values;
    }

    /// In the volume's stored units.
    Values planeValues(const Plane& plane, const Window& window) {
        Values values(window.size.x * window.size.y);
        visitType(plane.image->pixels.type(), [&]<class T>(T) {
            std::vector<T> stored(values.size());
            readPlane(plane, window, decompressor_, reinterpret_cast<std::byte*>(stored.data()));
            const double slope = plane.segment != 0 ? plane.segment : plane.slope / info_.slope;
            const double intercept = plane.segment != 0 ? 0 : plane.intercept - info_.intercept;
            for (size_t i = 0; i < values.size(); ++i)
                values[i] = static_cast<double>(stored[i]) * slope + intercept;
        });
        return values;
    }

    VolumeInfo info_;
    Series series_;
    Decompressor decompressor_;
    Stack stack_;
};

std::unique_ptr<VolumeSource> openDicom(const OpenRequest& request) {
    return std::make_unique<DicomSource>(request);
}

}  // namespace
}  // namespace lucivox::dicom

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::dicom::openDicom};
