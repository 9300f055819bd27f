#include <map>

#include <lucivox/figure/frame_writer.hpp>
#include <lucivox/figure/read_ahead.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/scene/layer_edits.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/volume/samples.hpp>

#include "render_options.hpp"
#include "render_output.hpp"
#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

constexpr std::string_view namePlace = "{name}", folderPlace = "{folder}";

/// `pattern` with the input's name, less its endings, and its folder's name put in their places.
std::string filledIn(std::string_view pattern, const std::string& input) {
    const auto path = (std::filesystem::absolute(input).lexically_normal() / "").parent_path();
    std::filesystem::path name =
        isSample(input) ? input.substr(samplePrefix.size()) : path.filename().string();
    const std::string ending = lowerCase(name.extension().native());
    if (ending == ".gz" || ending == ".bz2" || ending == ".zst") name = name.stem();
    if (std::error_code absent; !is_directory(path, absent) || ending == ".zarr")
        name = name.stem();
    std::string result;
    while (!pattern.empty()) {
        const bool isName = pattern.starts_with(namePlace),
                   isFolder = pattern.starts_with(folderPlace);
        result += isName     ? name.string()
                  : isFolder ? path.parent_path().filename().string()
                             : std::string{pattern[0]};
        pattern.remove_prefix(isName ? namePlace.size() : isFolder ? folderPlace.size() : 1);
    }
    return result;
}

std::vector<Destination> destinationsOf(const std::vector<std::string>& files,
                                        const std::string& output, const OutputGuard& guard) {
    std::vector<Destination> destinations(files.size(), Destination{output});
    std::map<std::filesystem::path, std::string> sources;
    for (size_t i = 0; i < files.size(); ++i) {
        Destination& own = destinations[i];
        own.file = filledIn(output, files[i]);
        own.frames.before = filledIn(own.frames.before, files[i]);
        own.frames.after = filledIn(own.frames.after, files[i]);

        if (const auto [other, isNew] = sources.emplace(own.file, files[i]); !isNew)
            fail(
                "{} and {} would both be written to {}; {} in the output's name tells folders "
                "apart",
                other->second, files[i], own.file.string(), folderPlace);
    }
    for (const Destination& own : destinations) guard.makeRoomFor(own.file);
    return destinations;
}

template <class T>
void keepShare(const Team& team, std::vector<T>& all) {
    std::vector<T> own;
    for (size_t i = team.rank; i < all.size(); i += team.size) own.push_back(all[i]);
    all = std::move(own);
}

}  // namespace

bool namesEachInput(const std::string& output) {
    return output.find(namePlace) != std::string::npos ||
           output.find(folderPlace) != std::string::npos;
}

void renderBatch(const RenderOptions& options, Progress& progress) {
    applyLimits(options.scene.machine);
    Scene described = describedScene(options.scene);
    std::vector<std::string> files = volumeInputs(options.scene);
    const std::string first = files.front();
    const OutputGuard guard{options.scene, described};
    std::vector<Destination> destinations = destinationsOf(files, options.output, guard);
    const bool films = destinations[0].wantsFilm(described);
    if (const Team* team = options.scene.machine.team) {
        keepShare(*team, files);
        keepShare(*team, destinations);
    }

    Renderer renderer = startRenderer(options.scene.machine);
    applyPlugin(options.scene.plugin, renderer.plugins(), described);
    printBackend(renderer);

    const auto prepare = [&](int index) -> std::optional<Scene> {
        const Destination& own = destinations[index];
        if (options.resume && (!films || own.isVideo()) && exists(own.file)) return {};
        Scene scene = described;
        replaceFile(scene, first, files[index]);
        scene = loadVolumes(std::move(scene));
        applyAfterLoading(options.scene.layers, scene);
        for (const Layer& layer : scene.layers) (void)layer.volume->statistics();
        return scene;
    };
    FrameWriter writer{renderer};
    const FilmOptions filmOptions{.bits = options.bits, .resume = options.resume};
    int atOnce = 1, failed = 0, kept = 0;
    const auto draw = [&](Scene scene, const Destination& destination) {
        printNotes(scene);
        if (films) {
            completeFilm(scene, filmOptions);
            return renderFilm(renderer, scene, destination, filmOptions, guard, progress);
        }
        atOnce = filesAtOnce(scene);
        writer.write(scene, destination.file, {options.bits});
    };

    std::optional<TerminalProgress> watcher;
    if (!films) watcher.emplace(progress);
    progress.begin(fmt::format("Rendering {} files", files.size()), std::ssize(files));
    readAhead(
        static_cast<int>(files.size()), [&] { return atOnce; }, prepare,
        [&](int index, auto& ready) {
            try {
                std::optional<Scene> scene = ready.get();
                kept += !scene;
                if (scene) draw(std::move(*scene), destinations[index]);
            } catch (const Error& error) {
                ++failed;
                const bool named = std::string_view{error.what()}.starts_with(files[index]);
                printMessage(named ? error.what()
                                   : fmt::format("{}: {}", files[index], error.what()));
            }
            progress.advance();
        });
    writer.finish();
    if (kept > 0) printMessage(fmt::format("kept {} outputs that were there already", kept));
    if (failed > 0) fail("{} of {} files failed", failed, files.size());
}

}  // namespace lucivox::cli
