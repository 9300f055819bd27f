#include <lucivox/io/checked_source.hpp>

#include <cmath>
#include <glm/geometric.hpp>

#include <lucivox/io/geometry.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

/// Readers' libraries throw their own exceptions, and messages may quote the file.
template <class Work>
auto namingFile(const std::string& name, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Cancelled&) {
        throw;
    } catch (const std::bad_alloc&) {
        fail("{}: out of memory", printable(name));
    } catch (const std::exception& error) {
        fail("{}: {}", printable(name), printable(error.what()));
    }
}

void overrideSpacing(VolumeInfo& info, const glm::dvec3& spacing) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(spacing[axis]) || spacing[axis] <= 0)
            fail("the spacing must be three positive numbers, but one is {}", spacing[axis]);
        auto& step = info.indexToWorld[axis];
        if (!std::isnormal(length(step))) step = glm::dmat4{1}[axis];
        step *= spacing[axis] / length(step);
    }
    info.spacingKnown = true;
}

void makePrintable(VolumeInfo& info) {
    for (auto* text : {&info.lengthUnit, &info.valueUnit, &info.dataset}) *text = printable(*text);
    for (auto* list : {&info.datasets, &info.notes})
        for (auto& text : *list) text = printable(text);
    for (auto& channel : info.channelInfo) channel.name = printable(channel.name);
}

VolumeInfo finishedInfo(VolumeInfo info, const OpenOptions& options) {
    checkSizes(info);
    if (!options.dataset.empty() && info.dataset.empty() && info.datasets.empty())
        fail("holds one volume, so there is no dataset {} to choose", excerpt(options.dataset));
    if (options.spacing) overrideSpacing(info, *options.spacing);
    completeFlatAxis(info);
    if (!isUsableAffine(info.indexToWorld))
        fail("its voxel-to-world matrix is singular or not finite");
    if (!std::isfinite(info.slope) || !std::isfinite(info.intercept) || info.slope == 0)
        fail("its values cannot be scaled by slope {} and intercept {}", info.slope,
             info.intercept);
    for (int column = 0; column < 4; ++column) info.indexToWorld[column] += 0.0;  // no "-0"

    if (info.frameSeconds && (!std::isfinite(*info.frameSeconds) || *info.frameSeconds <= 0))
        info.frameSeconds.reset();
    if (!info.channelInfo.empty()) info.channelInfo.resize(info.channels);
    info.lengthUnit = info.space == WorldSpace::Ras ? "mm" : unitSymbol(info.lengthUnit);
    if (!info.spacingKnown)
        info.notes.emplace_back(
            "The file does not give the voxel size on every axis; --spacing X,Y,Z sets it.");
    makePrintable(info);
    return info;
}

void checkSelection(const Selection& selection, const VolumeInfo& info) {
    if (selection.channel < 0 || selection.channel >= info.channels)
        fail("has no channel {}; they run from 0 to {}", selection.channel, info.channels - 1);
    if (selection.frame < 0 || selection.frame >= info.frames)
        fail("has no frame {}; they run from 0 to {}", selection.frame, info.frames - 1);
    for (int axis = 0; axis < 3; ++axis) {
        const int64_t first = selection.first[axis], count = selection.size[axis];
        if (first < 0 || count < 1 || count > info.size[axis] - first)
            fail("cannot read {} voxels from index {} of an axis of {}", count, first,
                 info.size[axis]);
    }
}

class CheckedSource final : public VolumeSource {
public:
    CheckedSource(std::string name, std::unique_ptr<VolumeSource> source, VolumeInfo info)
        : name_{std::move(name)}, source_{std::move(source)}, info_{std::move(info)} {}

    [[nodiscard]] const VolumeInfo& info() const override { return info_; }
    [[nodiscard]] Access access() const override { return source_->access(); }

    Voxels read(const Selection& selection, Progress& progress) override {
        const std::scoped_lock lock{mutex_};
        return namingFile(name_, [&] {
            checkSelection(selection, info_);
            auto voxels = source_->read(selection, progress);
            if (voxels.type != info_.type || voxels.size != selection.size || !voxels.data)
                fail("the {} reader gave other voxels than were asked for", info_.format);
            return voxels;
        });
    }

private:
    std::string name_;
    std::unique_ptr<VolumeSource> source_;
    VolumeInfo info_;
    std::mutex mutex_;
};

}  // namespace

void checkSizes(const VolumeInfo& info) {
    int64_t bytes =
        checkedProduct(checkedCount("channels", info.channels, maxChannels),
                       checkedCount("frames", info.frames, maxFrames), byteSize(info.type));
    for (int axis = 0; axis < 3; ++axis)
        bytes = checkedProduct(
            bytes, checkedCount("voxels along an axis", info.size[axis], maxAxisLength));
}

std::unique_ptr<VolumeSource> checkedSource(
    std::string name, const OpenOptions& options,
    const std::function<std::unique_ptr<VolumeSource>(std::string&)>& open) {
    return namingFile(name, [&] {
        std::string format;
        auto source = open(format);
        auto info = finishedInfo(source->info(), options);
        info.format = std::move(format);
        return std::make_unique<CheckedSource>(name, std::move(source), std::move(info));
    });
}

}  // namespace lucivox
