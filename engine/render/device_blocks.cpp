#include <lucivox/render/device_blocks.hpp>

#include <lucivox/render/scene_space.hpp>

namespace lucivox {

DeviceBlocks::DeviceBlocks(Workshop& workshop, std::shared_ptr<const BlockSummary> summary,
                           float toRaw, Held held)
    : toRaw_{toRaw}, depth_{static_cast<int>(summary->count.z)} {
    std::vector<glm::vec2> groups = summary->groupRanges;
    for (glm::vec2& range : groups) range *= toRaw;
    groupRanges_ = workshop.buffer("group ranges", groups);
    view_ = {.count = toInt3(summary->count),
             .perTexel = 1.f / summary->side,
             .groupCount = toInt3(summary->groupCount),
             .groupRanges = groupRanges_->pointer<Float2>()};
    if (held == Held::Whole) {
        ranges_ = workshop.buffer("block ranges", summary->ranges);
        roughness_ = workshop.buffer("block roughness", summary->roughness);
        return;
    }
    summary_ = std::move(summary);
    depth_ = depth_ / 32 + 1;
    const uint64_t blocks = uint64_t{1} * (depth_ + 2) * view_.count.x * view_.count.y;
    ranges_ = workshop.buffer("block ranges", blocks * sizeof(Float2));
    roughness_ = workshop.buffer("block roughness", blocks * sizeof(float));
}

void DeviceBlocks::forEachSlab(const std::function<void(const BlockSlab&, int)>& visit) const {
    const Int3 count = view_.count;
    for (int z = 0; z < count.z; z += depth_) {
        const int first = std::max(z - 1, 0) * count.x * count.y;
        const int end = std::min(z + depth_ + 1, count.z) * count.x * count.y;
        if (summary_) {
            ranges_->upload(std::span{summary_->ranges}.subspan(first, end - first));
            roughness_->upload(std::span{summary_->roughness}.subspan(first, end - first));
        }
        visit({z, first, ranges_->pointer<Float2>(), roughness_->pointer<float>(), toRaw_},
              std::min(depth_, count.z - z));
    }
}

}  // namespace lucivox
