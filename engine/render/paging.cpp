#include <lucivox/render/paging.hpp>

#include <algorithm>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

using Part = Paging::Part;

bool isPoint(const Part& part) { return part.size.x == 1 && part.size.y == 1 && part.size.z == 1; }

/// Halves a part along its longest axis until it is in about `pieces`, and stacks them first last.
void pushPieces(std::vector<Part>& stack, const Part& part, double pieces) {
    if (pieces <= 1 || isPoint(part)) return stack.push_back(part);
    const Int3 size = part.size;
    const Int3 cut = size.z >= std::max(size.x, size.y) ? Int3{0, 0, size.z / 2}
                     : size.y >= size.x                 ? Int3{0, size.y / 2, 0}
                                                        : Int3{size.x / 2, 0, 0};
    const Int3 front =
        perAxis([](int half, int whole) { return half > 0 ? half : whole; }, cut, size);
    pushPieces(stack, {part.first + cut, size - cut}, pieces / 2);
    pushPieces(stack, {part.first, front}, pieces / 2);
}

/// Returns 1 once the part is right, or else how many pieces it should be split into.
double settle(const std::vector<BrickCache*>& caches, const Part& part,
              const std::function<void(const Part&)>& launch, Progress& progress) {
    // Slots are reused in turn, so a part that loads no more than they number keeps all of its own.
    std::vector<size_t> loaded(caches.size());
    for (;;) {
        launch(part);
        std::vector<std::vector<int>> wanted;
        double pieces = 1;
        for (size_t i = 0; i < caches.size(); ++i) {
            const size_t count = wanted.emplace_back(caches[i]->takeWanted()).size();
            // Half is left to neighbouring parts, which share many bricks.
            if (count > caches[i]->unused())
                pieces = std::max(pieces, 2.0 * (loaded[i] + count) / caches[i]->capacity());
        }
        if (std::ranges::all_of(wanted, &std::vector<int>::empty)) return 1;
        if (pieces > 1 && !isPoint(part)) return pieces;
        for (size_t i = 0; i < caches.size(); ++i) {
            if (wanted[i].empty()) continue;
            wanted[i].resize(std::min(wanted[i].size(), caches[i]->capacity() - loaded[i]));
            if (wanted[i].empty())
                fail("the memory budget cannot hold the voxels along one ray; raise --memory");
            loaded[i] += wanted[i].size();
            caches[i]->load(std::move(wanted[i]), progress);
        }
    }
}

}  // namespace

void Paging::run(const Part& grid, const std::function<void(const Part&)>& launch,
                 Progress& progress, const std::function<void(const Part&)>& settled) const {
    for (std::vector<Part> stack{grid}; !stack.empty();) {
        const Part part = stack.back();
        stack.pop_back();
        if (const double pieces = settle(caches, part, launch, progress); pieces > 1) {
            pushPieces(stack, part, pieces);
        } else if (settled) {
            settled(part);
        }
    }
}

bool Paging::missed() const {
    return std::ranges::count_if(caches,
                                 [](BrickCache* one) { return !one->takeWanted().empty(); }) > 0;
}

}  // namespace lucivox
