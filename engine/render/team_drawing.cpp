#include <lucivox/render/team_drawing.hpp>

#include <lucivox/render/preparation.hpp>

namespace lucivox {
namespace {

std::string packStripes(const Team& team, int member, std::span<const std::byte> pixels, int rows) {
    const size_t rowBytes = pixels.size() / rows;
    std::string packed;
    for (const glm::ivec2 stripe : stripesOf(&team, member, rows))
        packed += Team::bytesOf(pixels.subspan(stripe.x * rowBytes, stripe.y * rowBytes));
    return packed;
}

}  // namespace

std::vector<glm::ivec2> stripesOf(const Team* team, int member, int rows) {
    if (!team) return {{0, rows}};
    // A few each: more would even out the work, but have members read the same bricks.
    const int height = (rows - 1) / (4 * team->size) + 1;
    std::vector<glm::ivec2> stripes;
    for (int top = member * height; top < rows; top += team->size * height)
        stripes.emplace_back(top, std::min(height, rows - top));
    return stripes;
}

void drawShares(Workshop& workshop, const PreparedScene& scene, const ImageView& image, int rows,
                const Canvas& canvas, Progress& progress) {
    Team& team = *workshop.team;
    const int width = image.sumPitch;
    FrameView frame = scene.frame();
    const auto slices = static_cast<int64_t>(frame.first.size.z);
    if (team.rank > 0) frame.share.x = static_cast<float>(team.firstOf(slices, team.rank));
    if (team.rank + 1 < team.size)
        frame.share.y = static_cast<float>(team.firstOf(slices, team.rank + 1));
    scene.draw(frame, image, {width, rows}, progress);

    const auto own = canvas.sums->part(0, sizeof(Float4) * width * rows).download<std::byte>();
    std::vector<std::string> outgoing(team.size);
    for (int member = 0; member < team.size; ++member)
        outgoing[member] = packStripes(team, member, own, rows);
    std::string incoming;
    for (const std::string& part : team.exchange({outgoing.begin(), outgoing.end()}))
        incoming += part;
    if (incoming.empty()) return;

    const Buffer parts{workshop.device, incoming};
    MergeArguments job{image, frame.first.toTexels, parts.pointer<Float4>(),
                       static_cast<int>(incoming.size() / sizeof(Float4) / team.size), team.size};
    for (const glm::ivec2 stripe : stripesOf(&team, team.rank, rows)) {
        job.image.first.y = stripe.x;
        launch(workshop.kernels.kernel("mergeShares"), {width, stripe.y, 1}, job);
        job.parts += int64_t{width} * stripe.y;
    }
    workshop.device.synchronize();
}

void gatherStripes(Team& team, std::span<std::byte> pixels, int rows) {
    const std::string own = packStripes(team, team.rank, pixels, rows);
    std::vector<std::string_view> outgoing(team.size);
    outgoing[0] = own;
    const std::vector<std::string> incoming = team.exchange(outgoing);
    const size_t rowBytes = pixels.size() / rows;
    for (int member = 1; team.rank == 0 && member < team.size; ++member) {
        size_t at = 0;
        for (const glm::ivec2 stripe : stripesOf(&team, member, rows))
            at += incoming[member].copy(reinterpret_cast<char*>(&pixels[stripe.x * rowBytes]),
                                        stripe.y * rowBytes, at);
    }
}

}  // namespace lucivox
