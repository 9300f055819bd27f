#include <lucivox/io/inflater.hpp>

#include <algorithm>

namespace lucivox {

void Inflater::start(std::string_view data, uint64_t bit, std::span<const std::byte> window) {
    isal_inflate_init(&state_);
    data_ = data;
    damaged_ = false;
    consumed_ = (bit + 7) / 8;
    if (!window.empty())
        isal_inflate_set_dict(&state_,
                              reinterpret_cast<uint8_t*>(const_cast<std::byte*>(window.data())),
                              static_cast<uint32_t>(window.size()));
    if (bit % 8 == 0) return;
    state_.read_in = static_cast<uint8_t>(data[bit / 8]) >> (bit % 8);
    state_.read_in_length = static_cast<int32_t>(8 - bit % 8);
}

size_t Inflater::inflate(std::span<std::byte> out, uint64_t stopBit) {
    constexpr uint64_t mostAtOnce = 1 << 30;
    const uint64_t end = std::max(consumed_, std::min(data_.size(), (stopBit + 7) / 8));
    size_t done = 0;
    while (done < out.size() && !damaged_ && !ended()) {
        const auto offered = static_cast<uint32_t>(std::min(end - consumed_, mostAtOnce));
        const auto room = static_cast<uint32_t>(std::min(out.size() - done, mostAtOnce));
        state_.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(data_.data() + consumed_));
        state_.avail_in = offered;
        state_.next_out = reinterpret_cast<uint8_t*>(&out[done]);
        state_.avail_out = room;
        damaged_ = isal_inflate(&state_) != ISAL_DECOMP_OK;
        if (damaged_ || (state_.avail_in == offered && state_.avail_out == room)) break;
        // At a stream's end, ISA-L 2.32 hands back bytes that it took in an earlier call.
        consumed_ = consumed_ + offered - state_.avail_in;
        done += room - state_.avail_out;
    }
    return done;
}

uint64_t Inflater::bit() const {
    return 8 * (consumed_ - state_.tmp_in_size) - state_.read_in_length;
}

bool Inflater::atBlock(uint64_t at) const {
    const bool betweenBlocks =
        state_.block_state == ISAL_BLOCK_NEW_HDR || state_.block_state == ISAL_BLOCK_HDR;
    return !damaged_ && betweenBlocks && state_.tmp_out_valid == state_.tmp_out_processed &&
           bit() == at;
}

}  // namespace lucivox
