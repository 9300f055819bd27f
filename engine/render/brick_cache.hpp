#pragma once

#include <map>

#include <lucivox/kernels/frame.hpp>
#include <lucivox/render/device_sheets.hpp>

namespace lucivox {

/// Those bricks of a volume that were wanted last, in slots of its textures, and a coarse copy of
/// the whole. kernels/pages.hpp reads them.
class BrickCache {
public:
    /// Takes at most `bytes`. The source must outlive it.
    BrickCache(Workshop& workshop, const TexelSource& source, Stretch stretch, uint64_t bytes);

    [[nodiscard]] const std::shared_ptr<const Texture>& texture(Sheet sheet) const {
        return sheets_.at(sheet);
    }
    [[nodiscard]] PagesView view() const;

    /// In voxels.
    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] Index3 count() const { return count_; }
    [[nodiscard]] size_t capacity() const { return held_.size(); }
    [[nodiscard]] size_t unused() const { return capacity() - std::min(loads_, capacity()); }
    [[nodiscard]] bool holds(int brick) const { return table_[brick].w == 1; }

    /// The bricks that kernels have missed since the last call, ascending. It waits for them.
    [[nodiscard]] std::vector<int> takeWanted();
    /// They take the slots of those loaded longest ago. At most capacity(), and none that it holds.
    void load(std::vector<int> bricks, Progress& progress);
    /// Forgets every brick, as after the source has changed.
    void reset();

private:
    void chooseShape(const Device& device, uint64_t bytes);
    [[nodiscard]] Index3 placeOf(int brick) const;
    [[nodiscard]] TexelRegion slot(size_t index) const;
    [[nodiscard]] Index3 cornerOf(Index3 brick) const;
    [[nodiscard]] Float4 entry(size_t slotIndex, Index3 brick, int64_t step) const;
    [[nodiscard]] Float4 coarseEntry(int brick) const;
    void fill(Sheet sheet, size_t slotIndex, const Voxels& from, Index3 first) const;
    void loadTogether(std::span<const int> bricks);

    const TexelSource& source_;
    Stretch stretch_;
    int side_ = 0;
    Index3 count_{0}, padded_{0}, slots_{0};
    int64_t coarseStep_ = 0;
    Index3 coarseCount_{0};
    size_t coarseSlots_ = 0;  ///< the first ones
    Index3 group_{1};         ///< the bricks in a box that is read at once

    std::map<Sheet, std::shared_ptr<const Texture>> sheets_;
    std::optional<Surface> values_;
    std::shared_ptr<const Buffer> deviceTable_, wanted_;
    std::vector<Float4> table_;
    std::vector<int> held_;  ///< the brick in each slot after the coarse ones, or -1
    size_t loads_ = 0;
};

}  // namespace lucivox
