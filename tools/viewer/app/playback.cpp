#include "app/playback.hpp"

#include <algorithm>

#include "app/clock.hpp"
#include "model/scene_edits.hpp"

namespace lucivox::viewer {
namespace {

bool showsStep(const Scene& scene, int frame) {
    return std::ranges::all_of(scene.layers, [&](const Layer& layer) {
        return layer.volume->frame() == std::min(frame, layer.volume->info().frames - 1);
    });
}

void takeVolumes(Scene& scene, const Scene& loaded) {
    scene.frame = loaded.frame;
    for (Layer& layer : scene.layers)
        for (const Layer& other : loaded.layers)
            if (other.file == layer.file && other.open == layer.open &&
                other.channel == layer.channel)
                layer.volume = other.volume;
}

}  // namespace

void Playback::reset(int frame) {
    jobs_.cancel();
    loader_ = std::make_shared<VolumeLoader>();
    playing = false;
    seek(frame);
}

void Playback::seek(int frame) {
    wanted_ = frame;
    failed_ = false;
}

std::optional<double> Playback::update(Document& document, Look look, bool shown) {
    Scene& scene = document.session.scene;
    const int before = scene.frame;
    try {
        jobs_.poll();
    } catch (const std::exception&) {
        wanted_ = scene.frame;
        playing = false;
        failed_ = true;
        throw;
    }
    const int frames = frameCount(scene);
    wanted_ = std::clamp(wanted_, 0, frames - 1);
    scene.frame = std::min(scene.frame, frames - 1);
    playing = playing && frames > 1;
    if (jobs_.busy()) return {};

    if (playing && wanted_ == scene.frame) {
        if (scene.frame != before) return 0.0;
        if (!shown) return {};
        if (now() < nextStepAt_) return nextStepAt_ - now();
        nextStepAt_ = std::max(nextStepAt_ + 1 / stepsPerSecond, now());
        seek((wanted_ + 1) % frames);
    }
    if (!failed_ && !showsStep(scene, wanted_)) load(document, look);
    return {};
}

void Playback::load(Document& document, Look look) {
    document.amend([&](Scene& scene) { pinLooks(scene, look); });
    Scene next = document.session.scene;
    next.frame = wanted_;
    jobs_.add({}, [next, loader = loader_, &document](Progress& progress) mutable {
        loader->load(next, progress);
        measureLayers(next);
        return
            [next, &document] { document.amend([&](Scene& scene) { takeVolumes(scene, next); }); };
    });
}

}  // namespace lucivox::viewer
