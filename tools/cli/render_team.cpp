#include "render_team.hpp"

#include <algorithm>

#include <lucivox/core/error.hpp>

#include "terminal_progress.hpp"

namespace lucivox::cli {

void withTeam(RenderOptions options, const std::function<void(const RenderOptions&)>& work) {
    std::unique_ptr<Team> team = Team::join();
    if (team) {
        // A launcher may also run unrelated jobs side by side.
        const auto outputs =
            team->exchange(std::vector<std::string_view>(team->size, options.output));
        if (std::ranges::count(outputs, options.output) < team->size) team.reset();
    }
    if (!team) return work(options);

    options.scene.machine.team = team.get();
    try {
        if (options.watch) fail("--watch: is for one process");
        work(options);
        team->meet();
        return;
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): whoever gave up has said why
    } catch (const std::exception& error) {
        // Said before the others hear, as the launcher ends all once one has exited.
        printMessage(fmt::format("rank {}: {}", team->rank, error.what()));
    }
    team->giveUp();
    team.reset();
    std::exit(1);
}

bool shareWork(Team& team, Renderer& renderer, const Scene& scene, bool numberedFrames) {
    uint64_t bytes = 0;
    for (const Layer& layer : scene.layers)
        bytes += Voxels{layer.volume->info().type, layer.volume->info().size}.bytes();
    const auto budgets = team.concatenate(std::vector{renderer.resources().budget()});
    const bool byFrames = numberedFrames && bytes <= std::ranges::min(budgets);
    const std::string whyTiles = renderer.whyTiles(scene);
    if (team.rank == 0)
        printMessage(fmt::format("{} ranks share {}", team.size,
                                 byFrames           ? "the frames"
                                 : whyTiles.empty() ? "the volume"
                                                    : "tiles of the image, as " + whyTiles));
    if (!byFrames) renderer.shareImages(&team);
    return byFrames;
}

}  // namespace lucivox::cli
