#include "vtk_pieces.hpp"

#include <cstring>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox {
namespace {

class PiecesSource final : public VolumeSource {
public:
    PiecesSource(VolumeInfo info, std::vector<VtkPiece> pieces)
        : info_{std::move(info)}, pieces_{std::move(pieces)} {}

    [[nodiscard]] const VolumeInfo& info() const override { return info_; }
    [[nodiscard]] Access access() const override { return pieces_[0].source->access(); }

    Voxels read(const Selection& selection, Progress& progress) override {
        const Index3 size = selection.size;
        const size_t width = byteSize(info_.type);
        std::shared_ptr<std::byte> memory;
        for (const auto& piece : pieces_) {
            const Index3 first = max(selection.first, piece.first);
            const Index3 end = min(selection.first + size, piece.first + piece.source->info().size);
            if (any(lessThanEqual(end, first))) continue;
            auto part =
                piece.source->read({first - piece.first, end - first, selection.channel}, progress);
            if (part.size == size) return part;
            if (!memory) memory = allocateBytes(size.x * size.y * size.z * width);
            const Index3 at = first - selection.first;
            for (int64_t z = 0; z < part.size.z; ++z)
                for (int64_t y = 0; y < part.size.y; ++y)
                    std::memcpy(
                        memory.get() + (((at.z + z) * size.y + at.y + y) * size.x + at.x) * width,
                        part.data.get() + (z * part.size.y + y) * part.size.x * width,
                        part.size.x * width);
        }
        if (!memory) fail("none of its pieces holds the voxels asked for");
        return {info_.type, size, std::move(memory)};
    }

private:
    VolumeInfo info_;
    std::vector<VtkPiece> pieces_;
};

}  // namespace

std::unique_ptr<VolumeSource> joinVtkPieces(VolumeInfo info, std::vector<VtkPiece> pieces) {
    const auto count = [](Index3 size) { return checkedProduct(size.x, size.y, size.z); };
    int64_t held = 0;
    for (const auto& piece : pieces) held = checkedSum(held, count(piece.source->info().size));
    if (held < count(info.size))
        fail("its pieces hold {} voxels, but its whole extent has {}", held, count(info.size));
    return std::make_unique<PiecesSource>(std::move(info), std::move(pieces));
}

}  // namespace lucivox
