#include "bzip2_stream.hpp"

#include <bzlib.h>

#include <algorithm>
#include <vector>

namespace lucivox {
namespace {

class Bzip2Stream final : public ByteStream {
public:
    explicit Bzip2Stream(Bytes compressed) : compressed_{std::move(compressed)} { startMember(); }
    Bzip2Stream(const Bzip2Stream&) = delete;
    Bzip2Stream& operator=(const Bzip2Stream&) = delete;
    ~Bzip2Stream() override { BZ2_bzDecompressEnd(&state_); }

    /// A limit of ours. bzip2 allows a million to one, and is too slow to find out whether such a
    /// claim is true.
    [[nodiscard]] uint64_t sizeLimit() const override {
        return std::max<uint64_t>(compressed_.size * 100, 256 << 20);
    }
    [[nodiscard]] bool sequential() const override { return true; }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& progress) override {
        if (offset < produced_) {
            consumed_ = produced_ = 0;
            startMember();
        }
        std::vector<std::byte> skipped(std::min<uint64_t>(offset - produced_, 256 << 10));
        while (produced_ < offset + out.size()) {
            const auto room =
                produced_ < offset
                    ? std::span{skipped}.first(std::min(skipped.size(), offset - produced_))
                    : out.subspan(produced_ - offset);
            if (!produce(room)) break;
            progress.advance(0);
        }
        return produced_ - std::min(produced_, offset);
    }

    /// A block's checksum is verified on going past its end.
    void finish(uint64_t offset) override {
        std::byte next{};
        if (readSome(offset, {&next, 1}, Progress::unwatched()) == 0 && !memberEnded_)
            fail("is truncated: the bzip2 data ends before its checksum");
    }

private:
    void startMember() {
        BZ2_bzDecompressEnd(&state_);
        memberEnded_ = false;
        if (BZ2_bzDecompressInit(&state_, 0, 0) != BZ_OK) throw std::bad_alloc{};
    }

    /// Returns false at the end of the data.
    bool produce(std::span<std::byte> out) {
        const auto rest = compressed_.text().substr(consumed_);
        if (memberEnded_ && !rest.starts_with("BZh")) return false;
        if (memberEnded_) startMember();
        const auto offered = static_cast<unsigned>(std::min<size_t>(rest.size(), 1U << 30));
        const auto room = static_cast<unsigned>(std::min<size_t>(out.size(), 1U << 30));
        state_.next_in = const_cast<char*>(rest.data());
        state_.avail_in = offered;
        state_.next_out = reinterpret_cast<char*>(out.data());
        state_.avail_out = room;
        const int status = BZ2_bzDecompress(&state_);
        if (status != BZ_OK && status != BZ_STREAM_END) {
            produced_ = UINT64_MAX;  // the next read starts over
            fail("the bzip2 data is damaged");
        }
        memberEnded_ = status == BZ_STREAM_END;
        consumed_ += offered - state_.avail_in;
        produced_ += room - state_.avail_out;
        return state_.avail_in < offered || state_.avail_out < room;
    }

    Bytes compressed_;
    bz_stream state_{};
    uint64_t consumed_ = 0, produced_ = 0;
    bool memberEnded_ = false;
};

}  // namespace

SharedStream bzip2Stream(Bytes compressed) {
    return std::make_shared<Bzip2Stream>(std::move(compressed));
}

}  // namespace lucivox
