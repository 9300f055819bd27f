#include <isa-l/crc.h>

#include <algorithm>
#include <vector>

#include <lucivox/core/parallel.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/inflate_ahead.hpp>

namespace lucivox {
namespace {

/// The length of the header at the start of a gzip or zlib member.
size_t wrapperHeaderBytes(Deflate wrapper, std::string_view member) {
    if (wrapper == Deflate::Bare) return 0;
    const auto state = std::make_unique<inflate_state>();
    isal_inflate_init(state.get());
    const auto offered = static_cast<uint32_t>(std::min<size_t>(member.size(), 1 << 20));
    state->next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(member.data()));
    state->avail_in = offered;
    isal_gzip_header gzip{};
    isal_zlib_header zlib{};
    const int status = wrapper == Deflate::Gzip ? isal_read_gzip_header(state.get(), &gzip)
                                                : isal_read_zlib_header(state.get(), &zlib);
    if (status == ISAL_END_INPUT) fail("is truncated where its compressed data starts");
    if (status != ISAL_DECOMP_OK)
        fail("the compressed data is damaged: it has no gzip or zlib header");
    return offered - state->avail_in;
}

class InflateStream final : public ByteStream {
public:
    InflateStream(Deflate wrapper, Bytes compressed)
        : wrapper_{wrapper}, compressed_{std::move(compressed)} {
        startMember(0);
        marks_.push_back(now_);
    }

    [[nodiscard]] uint64_t sizeLimit() const override { return compressed_.size * maxDeflateRatio; }
    [[nodiscard]] bool sequential() const override { return true; }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& progress) override {
        const auto& mark =
            *std::prev(std::ranges::upper_bound(marks_, offset, {}, &Position::produced));
        if (now_.produced > offset || now_.produced < mark.produced) {
            now_ = mark;
            retryAt_ = 0;
        }
        std::vector<std::byte> skipped(std::min(offset - now_.produced, stepBytes));
        while (now_.produced < offset) {
            const size_t count = std::min(skipped.size(), offset - now_.produced);
            if (produce(std::span{skipped}.first(count)) < count) return 0;
            progress.advance(0);
        }
        size_t done = 0;
        for (size_t count = 1; count > 0 && done < out.size(); done += count) {
            const auto rest = out.subspan(done);
            const uint64_t firstBit = now_.inflater.bit();
            count = produceOnAllCores(rest);
            if (count == 0) count = produce(rest.first(std::min(rest.size(), stepBytes)));
            if (count >= stepBytes)
                ratio_ = 8 * static_cast<double>(count) /
                         static_cast<double>(now_.inflater.bit() - firstBit + 1);
            progress.advance(0);
        }
        return done;
    }

    /// The checksum follows the data. What may be a bomb after the voxels is not followed far.
    void finish(uint64_t offset) override {
        ahead_.clear();
        std::vector<std::byte> rest(stepBytes);
        for (uint64_t past = 0; past < markSpacing; past += rest.size()) {
            if (readSome(offset + past, rest, Progress::unwatched()) == rest.size()) continue;
            if (now_.inflater.ended()) return;
            fail("is truncated: the compressed data ends before its checksum");
        }
    }

private:
    struct Position {
        Inflater inflater;
        uint64_t produced = 0;
        uint32_t checksum = 0;  ///< of this member so far
    };
    static constexpr uint64_t stepBytes = 256 << 10;
    static constexpr uint64_t markSpacing = 16 << 20;  // a mark takes 0.5% of this

    void startMember(uint64_t byte) {
        const auto data = compressed_.text();
        now_.inflater.start(data, 8 * (byte + wrapperHeaderBytes(wrapper_, data.substr(byte))));
        now_.checksum = wrapper_ == Deflate::Zlib ? 1 : 0;
    }

    /// Verifies the member that has ended, and starts the next if there is one.
    bool nextMember() {
        if (wrapper_ == Deflate::Bare) return false;
        const auto data = compressed_.text();
        const uint64_t end = (now_.inflater.bit() + 7) / 8;
        const auto order = wrapper_ == Deflate::Gzip ? std::endian::little : std::endian::big;
        if (loadNumber<uint32_t>(data, end, order) != now_.checksum)
            fail("the compressed data is damaged: its checksum is wrong");
        if (wrapper_ == Deflate::Zlib) return false;
        constexpr uint64_t trailer = 8;
        if (deflateWrapper(compressed_.from(end + trailer).text()) != Deflate::Gzip) return false;
        startMember(end + trailer);
        return true;
    }

    void account(std::span<const std::byte> output) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(output.data());
        if (wrapper_ == Deflate::Gzip)
            now_.checksum = crc32_gzip_refl(now_.checksum, bytes, output.size());
        if (wrapper_ == Deflate::Zlib)
            now_.checksum = isal_adler32(now_.checksum, bytes, output.size());
        now_.produced += output.size();
    }

    /// Fills `out`, unless the data ends or reaches `stopBit`.
    size_t produce(std::span<std::byte> out, uint64_t stopBit = Inflater::noStop) {
        if (now_.produced >= marks_.back().produced + markSpacing) marks_.push_back(now_);
        size_t done = 0;
        while (done < out.size()) {
            const auto step = out.subspan(done, std::min(out.size() - done, stepBytes));
            const size_t count = now_.inflater.inflate(step, stopBit);
            if (now_.inflater.damaged()) fail("the compressed data is damaged");
            account(step.first(count));
            done += count;
            if (count < step.size() && !(now_.inflater.ended() && nextMember())) break;
        }
        return done;
    }

    /// Where the stretches that other cores could take start, and where the last of them ends.
    [[nodiscard]] std::vector<uint64_t> planStretches(size_t room) const {
        const auto cores = std::min(threadCount(), 16);
        const double output =
            std::min(InflatedAhead::capacity / 3.0, static_cast<double>(room) / (cores + 3));
        const double input = output / ratio_;
        constexpr double leastInput = 128 << 10;  // finding a block must cost little beside it
        if (cores < 2 || input < leastInput) return {};
        std::vector<std::optional<uint64_t>> found(cores);
        parallelFor(cores, [&](int64_t i) {
            const auto distance =
                static_cast<uint64_t>(input * (effortAhead_ + static_cast<double>(i)));
            found[i] = findDeflateBlock(compressed_.text(), now_.inflater.bit() / 8 + distance);
        });
        std::vector<uint64_t> bits;
        for (const auto& bit : found)
            if (bit && (bits.empty() || *bit > bits.back())) bits.push_back(*bit);
        return bits;
    }

    /// Inflates a stretch here while other cores take the following ones. A stretch counts only if
    /// the one before ended exactly at its start. Returns 0 where this is not worth trying.
    size_t produceOnAllCores(std::span<std::byte> out) {
        if (now_.produced < retryAt_ || out.size() < 4 * stepBytes) return 0;
        const auto bits = planStretches(out.size());
        size_t done = 0, joined = 0;
        if (bits.size() > 1) {
            ahead_.resize(std::max(ahead_.size(), bits.size() - 1));
            std::vector<char> valid(bits.size());
            parallelFor(std::ssize(bits), [&](int64_t i) {
                if (i == 0) done = produce(out, bits[0]);
                valid[i] = static_cast<char>(
                    i == 0 ? now_.inflater.atBlock(bits[0]) && done >= deflateWindow
                           : ahead_[i - 1].decode(compressed_.text(), bits[i - 1], bits[i]));
            });
            const size_t usable = std::ranges::find(valid, 0) - valid.begin();
            std::vector<size_t> starts{done};
            for (; joined + 1 < usable && done + ahead_[joined].size() <= out.size(); ++joined)
                starts.push_back(done += ahead_[joined].size());
            if (joined > 0) join(out, starts, bits[joined]);
        }
        pause_ = joined > 0 ? 0 : std::clamp(2 * pause_, stepBytes, markSpacing);
        retryAt_ = now_.produced + pause_;
        return done;
    }

    /// Puts the stretches in `out`, between successive `starts`, and goes on from `endBit`.
    void join(std::span<std::byte> out, const std::vector<size_t>& starts, uint64_t endBit) {
        const size_t count = starts.size() - 1;
        const auto body = [&](size_t i) {
            return std::max(ahead_[i].size(), deflateWindow) - deflateWindow;
        };
        // Each one's tail is the next one's window; after the tails, the order is free.
        for (size_t i = 0; i < count; ++i)
            ahead_[i].resolve(out.data() + starts[i], body(i), ahead_[i].size());
        constexpr size_t parts = 8;
        parallelFor(static_cast<int64_t>(count * parts), [&](size_t item) {
            const size_t i = item / parts, part = item % parts;
            ahead_[i].resolve(out.data() + starts[i], body(i) * part / parts,
                              body(i) * (part + 1) / parts);
        });
        account(out.first(starts.back()).subspan(starts[0]));
        now_.inflater.start(compressed_.text(), endBit,
                            out.first(starts.back()).last(deflateWindow));
        effortAhead_ = 1 + static_cast<double>(ahead_[0].decodedTwice()) /
                               static_cast<double>(ahead_[0].size() + 1);
    }

    Deflate wrapper_;
    Bytes compressed_;
    Position now_;
    std::vector<Position> marks_;  ///< places to resume from, in order

    std::vector<InflatedAhead> ahead_;
    double ratio_ = 3;        ///< output over input, lately
    double effortAhead_ = 2;  ///< what a stretch costs another core, over what it would cost here
    uint64_t pause_ = 0, retryAt_ = 0;  ///< after a failure, this much output comes from one core
};

}  // namespace

SharedStream inflateStream(Deflate wrapper, Bytes compressed) {
    return std::make_shared<InflateStream>(wrapper, std::move(compressed));
}

}  // namespace lucivox
