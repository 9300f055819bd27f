#pragma once

// How a team shares a band of an image. Each member ends up with some stripes of rows: it draws
// them itself, or draws all rows of its own slices of the volume and merges everyone's.

#include <lucivox/render/canvas.hpp>
#include <lucivox/render/prepared_scene.hpp>

namespace lucivox {

/// A member's stripes, each a first row and a count. With no team, there is one of all the rows.
[[nodiscard]] std::vector<glm::ivec2> stripesOf(const Team* team, int member, int rows);

/// Leaves this member's stripes finished in the canvas, which needs sums.
void drawShares(Workshop& workshop, const PreparedScene& scene, const ImageView& image, int rows,
                const Canvas& canvas, Progress& progress);

/// Puts every member's stripes into the first member's `pixels`.
void gatherStripes(Team& team, std::span<std::byte> pixels, int rows);

}  // namespace lucivox
