#include <lucivox/scene/loading.hpp>

#include <algorithm>
#include <atomic>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/io/spool.hpp>
#include <lucivox/scene/preview.hpp>

namespace lucivox {
namespace {

std::atomic<uint64_t> volumeMemory = 0;

bool isColor(const VolumeInfo& info) {
    return info.content == Content::Color && (info.channels == 3 || info.channels == 4);
}

int frameShown(const VolumeInfo& info, int frame) { return std::min(frame, info.frames - 1); }

bool isLoaded(const Layer& layer, int frame) {
    return layer.volume && !layer.volume->info().isPreview &&
           (layer.file.empty() ||
            (layer.volume->frame() == frameShown(layer.volume->info(), frame) &&
             layer.volume->channel() == layer.channel.value_or(0)));
}

uint64_t memoryForVolumes() { return volumeMemory > 0 ? volumeMemory.load() : availableMemory(); }

/// Nothing where the volume is better read whole.
std::optional<VoxelFile> leftInFile(const std::shared_ptr<VolumeSource>& source, int channel,
                                    int frame, Team* team, Progress& progress) {
    const bool byRegion = source->access() >= Access::Chunks;
    if (source->access() == Access::Whole || !(isLarge(source->info()) || (team && byRegion)))
        return {};
    const uint64_t memory = memoryForVolumes();
    if (byRegion) return VoxelFile::survey(source, channel, frame, memory, team, progress);
    return VoxelFile::survey(spool(*source, channel, frame, memory, progress), 0, 0, memory,
                             nullptr, progress);
}

}  // namespace

bool isLarge(const VolumeInfo& info) {
    return Voxels{info.type, info.size}.bytes() > memoryForVolumes() / 4;
}

void setVolumeMemory(std::optional<uint64_t> bytes) { volumeMemory = bytes.value_or(0); }

std::shared_ptr<VolumeSource> VolumeLoader::source(const Layer& layer, Progress& progress) {
    for (const OpenFile& open : files_)
        if (open.file == layer.file && open.options == layer.open) return open.source;
    files_.push_back({layer.file, layer.open, openVolume(layer.file, layer.open, progress)});
    return files_.back().source;
}

Volume VolumeLoader::read(const Layer& layer, int frame, Progress& progress) {
    const auto source = this->source(layer, progress);
    const VolumeInfo& info = source->info();
    frame = frameShown(info, frame);
    const auto whole = [&](int channel) {
        return source->read(Selection::whole(info, channel, frame), progress);
    };
    if (!layer.channel && isColor(info)) {
        std::vector<Voxels> channels(info.channels);
        for (int channel = 0; channel < info.channels; ++channel)
            channels[channel] = whole(channel);
        return Volume::fromColors(channels, info, frame);
    }
    const int channel = layer.channel.value_or(0);
    if (channel < 0 || channel >= info.channels)
        fail("{}: has no channel {}; its channels are 0 to {}", layer.file, channel,
             info.channels - 1);
    if (auto preview =
            previews && isLarge(info) ? readPreview(*source, layer, frame, progress) : std::nullopt)
        return std::move(*preview);
    if (auto file = leftInFile(source, channel, frame, team_, progress))
        return Volume{std::move(*file), info, channel, frame};
    return Volume{whole(channel), info, channel, frame};
}

void VolumeLoader::load(Scene& scene, Progress& progress) {
    validate(scene);
    std::erase_if(files_, [&](const OpenFile& open) {
        return std::ranges::find(scene.layers, open.file, &Layer::file) == scene.layers.end();
    });

    std::vector<Layer> layers;
    std::vector<int> newIndex;
    for (const Layer& layer : scene.layers) {
        newIndex.push_back(static_cast<int>(layers.size()));
        layers.push_back(layer);
        if (layer.volume || layer.channel) continue;
        const VolumeInfo& info = source(layer, progress)->info();
        if (info.channels == 1 || isColor(info)) continue;
        if (layers.size() - 1 + info.channels > maxLayers)
            fail("{}: has {} channels, but a scene holds at most {} layers; choose with --channel",
                 layer.file, info.channels, maxLayers);
        layers.pop_back();
        for (int channel = 0; channel < info.channels; ++channel)
            layers.emplace_back(layer).channel = channel;
    }
    for (Layer& layer : layers) {
        if (layer.mask) layer.mask = newIndex[*layer.mask];
        if (!isLoaded(layer, scene.frame))
            layer.volume = std::make_shared<Volume>(read(layer, scene.frame, progress));
    }
    if (const int frames = frameCount({.layers = layers}); scene.frame >= frames)
        fail("frame: is {}, but the last is {}", scene.frame, frames - 1);
    scene.layers = std::move(layers);
}

Scene loadVolumes(Scene scene, Progress& progress) {
    VolumeLoader{}.load(scene, progress);
    return scene;
}

bool hasPreviews(const Scene& scene) {
    return std::ranges::any_of(scene.layers, [](const Layer& layer) {
        return layer.volume && layer.volume->info().isPreview;
    });
}

int frameCount(const Scene& scene) {
    int frames = 1;
    for (const Layer& layer : scene.layers)
        if (layer.volume) frames = std::max(frames, layer.volume->info().frames);
    return frames;
}

}  // namespace lucivox
