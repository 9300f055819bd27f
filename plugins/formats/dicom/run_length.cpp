#include "run_length.hpp"

#include <algorithm>

namespace lucivox::dicom {
namespace {

constexpr int64_t longestRun = 128;

/// PS3.5, annex G. Writes `count` bytes that lie `step` apart.
void expandSegment(std::string_view segment, std::byte* out, int64_t step, int64_t count) {
    for (int64_t done = 0; done < count;) {
        if (segment.empty()) fail("is truncated: a run-length segment ends early");
        const int code = static_cast<uint8_t>(segment[0]);
        const bool literal = code < longestRun;
        const int64_t run = literal ? code + 1 : code == longestRun ? 0 : 2 * longestRun + 1 - code;
        const int64_t used = std::min(run, count - done);
        const size_t stored = 1 + (literal ? used : std::min<int64_t>(run, 1));
        requireBytes(segment.size(), 0, stored);
        for (int64_t i = 0; i < used; ++i)
            out[done++ * step] = static_cast<std::byte>(segment[literal ? 1 + i : 1]);
        segment.remove_prefix(stored);
    }
}

}  // namespace

std::vector<std::byte> decodeRunLength(const SampleFormat& format, std::string_view frame) {
    const auto word = [&](int64_t i) {
        return loadNumber<uint32_t>(frame, 4 * i, std::endian::little);
    };
    const auto width = static_cast<int64_t>(byteSize(format.type));
    const int64_t segments = width * format.samples;
    if (word(0) != segments || format.frameBytes() > longestRun / 2 * std::ssize(frame))
        fail("is damaged: a run-length frame does not match the size and type in the header");

    std::vector<std::byte> samples(format.frameBytes());
    for (int64_t i = 0; i < segments; ++i) {
        const uint64_t start = word(1 + i), end = i + 1 < segments ? word(2 + i) : frame.size();
        requireBytes(frame.size(), start, end - start);
        // Each sample's most significant byte comes first.
        const int64_t byte =
            std::endian::native == std::endian::big ? i % width : width - 1 - i % width;
        expandSegment(frame.substr(start, end - start), &samples[i / width * width + byte],
                      segments, format.size.x * format.size.y);
    }
    return samples;
}

}  // namespace lucivox::dicom
