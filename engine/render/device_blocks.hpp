#pragma once

#include <lucivox/kernels/frame.hpp>
#include <lucivox/render/workshop.hpp>
#include <lucivox/volume/block_summary.hpp>

namespace lucivox {

/// A volume's block summary on a device: all of it, or where memory is short a slab at a time.
class DeviceBlocks {
public:
    enum class Held { Whole, BySlab };

    /// `toRaw` turns the summary's numbers into raw values.
    DeviceBlocks(Workshop& workshop, std::shared_ptr<const BlockSummary> summary, float toRaw,
                 Held held);

    /// For each block: these, a march map, and the room to build it.
    [[nodiscard]] static uint64_t bytesEach(Held held) { return held == Held::Whole ? 29 : 11; }

    [[nodiscard]] Held held() const { return summary_ ? Held::BySlab : Held::Whole; }
    /// With no map.
    [[nodiscard]] const BlocksView& view() const { return view_; }

    /// Calls `visit(slab, layers)` for each slab, once it is on the device.
    void forEachSlab(const std::function<void(const BlockSlab&, int)>& visit) const;

private:
    std::shared_ptr<const BlockSummary> summary_;  ///< null once the device has all of it
    float toRaw_;
    int depth_;
    std::shared_ptr<const Buffer> ranges_, roughness_, groupRanges_;
    BlocksView view_{};
};

}  // namespace lucivox
