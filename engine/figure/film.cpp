#include <lucivox/figure/film.hpp>

#include <algorithm>
#include <numeric>

#include <lucivox/core/error.hpp>
#include <lucivox/figure/frame_writer.hpp>
#include <lucivox/figure/read_ahead.hpp>
#include <lucivox/figure/timeline.hpp>
#include <lucivox/figure/video.hpp>
#include <lucivox/scene/layer_edits.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/png_scene.hpp>

namespace lucivox {
namespace {

/// The scene to judge defaults from. A simulation may start empty: then its middle step stands in.
Scene withTellingVolumes(Scene scene, const std::vector<std::string>& files) {
    const auto isBlank = [&](const Layer& layer) {
        const bool changes =
            files.empty() ? layer.volume->info().frames > 1 : layer.file == files.front();
        return changes && layer.volume->statistics().min == layer.volume->statistics().max;
    };
    if (!scene.film.timeSeries || std::ranges::none_of(scene.layers, isBlank)) return scene;
    Scene middle = scene;
    if (files.empty()) {
        middle.frame = frameCount(scene) / 2;
    } else {
        replaceFile(middle, files.front(), files[files.size() / 2]);
    }
    middle = loadVolumes(std::move(middle));
    for (size_t i = 0; i < scene.layers.size(); ++i)
        if (isBlank(scene.layers[i])) scene.layers[i].volume = middle.layers[i].volume;
    return scene;
}

/// A timeline, and the volumes for its time steps.
class Footage {
public:
    Footage(Renderer& renderer, const Scene& scene, const std::vector<std::string>& files)
        : timeline{renderer, withTellingVolumes(scene, files),
                   files.empty() ? frameCount(scene) : static_cast<int>(files.size())},
          files_{files},
          atOnce_{std::ssize(files) < timeline.frames() ? 1 : filesAtOnce(scene)},
          latest_{scene.layers} {}

    /// The frame's scene, before load().
    [[nodiscard]] Scene describe(int frame) const {
        Scene scene = timeline.sceneAt(frame);
        const int step = timeline.stepAt(frame);
        if (files_.empty()) {
            scene.frame = step;
        } else {
            replaceFile(scene, files_.front(), files_[step]);
        }
        return scene;
    }

    /// Calls `show(frame, scene)` in order, with each scene loaded, unless `skip` says so of it.
    /// A team's members take the frames in turn.
    void play(Renderer& renderer, Team* team, Progress& progress, auto skip, auto show) {
        const int members = team ? team->size : 1, turns = (timeline.frames() - 1) / members + 1;
        const auto frameOf = [&](int turn) { return turn * members + (team ? team->rank : 0); };
        const bool oneStep = timeline.stepAt(0) == timeline.stepAt(timeline.frames() - 1);
        progress.begin(fmt::format("Rendering {} frames", timeline.frames()), turns);
        readAhead(
            turns, [&] { return atOnce_; },
            [&](int turn) -> std::optional<Scene> {
                if (frameOf(turn) >= timeline.frames()) return {};
                Scene scene = describe(frameOf(turn));
                if (skip(frameOf(turn), scene)) return {};
                load(scene);
                return scene;
            },
            [&](int turn, auto& ready) {
                if (const std::optional<Scene> scene = ready.get()) {
                    if (turn == 0 && oneStep) renderer.preload(*scene, progress);
                    show(frameOf(turn), *scene);
                }
                if (team) team->meet();
                progress.advance();
            });
    }

    void load(Scene& scene) {
        // Frames that show one time step share its volumes.
        for (size_t i = 0; i < latest_.size(); ++i)
            scene.layers[i].volume =
                latest_[i].file == scene.layers[i].file ? latest_[i].volume : nullptr;
        if (atOnce_ > 1) {
            scene = loadVolumes(std::move(scene));
        } else {
            loader_.load(scene);
            latest_ = scene.layers;
        }
        for (const Layer& layer : scene.layers) (void)layer.volume->statistics();
    }

    const Timeline timeline;

private:
    const std::vector<std::string>& files_;
    int atOnce_;
    VolumeLoader loader_;
    std::vector<Layer> latest_;
};

}  // namespace

int filmLength(Renderer& renderer, const Scene& scene, const FilmOptions& options) {
    return Footage{renderer, scene, options.files}.timeline.frames();
}

std::pair<Scene, int> filmFrame(Renderer& renderer, const Scene& scene, int frame,
                                const FilmOptions& options) {
    Footage footage{renderer, scene, options.files};
    if (frame < 0 || frame >= footage.timeline.frames())
        fail("the film has no frame {}; its frames are 0 to {}", frame,
             footage.timeline.frames() - 1);
    Scene still = footage.describe(frame);
    footage.load(still);
    return {std::move(still), footage.timeline.stepAt(frame)};
}

int writeFrames(Renderer& renderer, const Scene& scene, const NumberedName& names,
                const FilmOptions& options, Progress& progress) {
    Footage footage{renderer, scene, options.files};
    const PluginSchema schema = renderer.plugins().find(scene.plugin)->schema();
    const auto isDone = [&](int frame, const Scene& wanted) {
        if (!options.resume) return false;
        return formatOf(names(frame)) == FigureFormat::Png
                   ? sceneTextInPng(names(frame)) == carriedScene(wanted, schema)
                   : exists(names(frame));
    };
    FrameWriter writer{renderer};
    int written = 0;
    footage.play(renderer, options.team, progress, isDone, [&](int frame, const Scene& shown) {
        writer.write(shown, names(frame), {options.bits, footage.timeline.stepAt(frame)});
        ++written;
    });
    writer.finish();
    if (!options.team) return written;
    const std::vector<int> shares = options.team->concatenate(std::vector{written});
    return std::reduce(shares.begin(), shares.end());
}

void writeVideo(Renderer& renderer, Scene scene, const std::filesystem::path& path,
                const FilmOptions& options, Progress& progress) {
    constexpr int longestSide = 8192;
    if (std::max(scene.size.x, scene.size.y) > longestSide)
        fail("{}: a video has at most {} pixels a side; write numbered PNGs", path.string(),
             longestSide);
    scene.background = {glm::dvec3{scene.background} * scene.background.w, 1};
    Footage footage{renderer, scene, options.files};
    std::optional<Video> video;
    if (renderer.getsImages()) video.emplace(path, scene.size, scene.film.fps);
    FrameWriter writer{renderer};
    footage.play(
        renderer, nullptr, progress, [](int, const Scene&) { return false; },
        [&](int frame, const Scene& shown) {
            writer.write(shown, video, footage.timeline.stepAt(frame));
        });
    writer.finish();
    if (video) video->finish();
}

}  // namespace lucivox
