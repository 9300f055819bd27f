#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/ascii_numbers.hpp>

#include "io/support/stored_bytes.hpp"
#include "support/errors.hpp"

namespace lucivox::test {
namespace {

/// Hides mapped(), and counts what is read.
class CountingStream final : public ByteStream {
public:
    explicit CountingStream(std::string bytes)
        : inner_{memoryStream(Bytes::own(std::move(bytes)))} {}
    [[nodiscard]] uint64_t sizeLimit() const override { return inner_->sizeLimit(); }
    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& progress) override {
        bytesRead += out.size();
        return inner_->readSome(offset, out, progress);
    }
    std::atomic<size_t> bytesRead = 0;

private:
    SharedStream inner_;
};

/// Each number's place in the array, which is its value in a ramp.
std::vector<double> placesOf(const Selection& box, const ArrayLayout& layout, int64_t width) {
    std::vector<double> places;
    for (int64_t i = 0; i < box.size.x * box.size.y * box.size.z; ++i) {
        const Index3 within{i % box.size.x, i / box.size.x % box.size.y,
                            i / box.size.x / box.size.y};
        const Index3 at = (box.first + within) * layout.step;
        const int64_t place =
            (at.x + at.y + at.z + box.channel * layout.channelStep + box.frame * layout.frameStep) /
            width;
        places.push_back(static_cast<double>(place));
    }
    return places;
}

TEST(ArraySource, AnyBoxOfAnyLayoutHasTheRightNumbers) {
    const VolumeInfo info{.size = {5, 4, 3}, .channels = 3, .frames = 6, .type = VoxelType::U16};
    std::minstd_rand random{byteSize(info.type)};
    const auto below = [&](int64_t end) { return static_cast<int>(random() % end); };
    for (const auto* axes : {"xyzct", "xyztc", "cxyzt", "txyzc", "ctxyz", "xcyzt", "xyczt"}) {
        for (int variant = 0; variant < 8; ++variant) {
            const auto order = (variant & 1) != 0 ? std::endian::big : std::endian::little;
            const int offset = (variant & 2) != 0 ? 3 : 0;
            const auto bytes = std::string(offset, '!') + storedRamp(info.type, 60 * 18, order);
            const auto layout = ArrayLayout::packed(info, axes, offset, order);
            const auto source = arraySource(
                info, unzipped(memoryStream(Bytes::own(variant < 4 ? bytes : deflated(bytes)))),
                layout);
            auto box = Selection::whole(info);
            for (int read = 1; read < 60; ++read) {
                for (int axis = 0; axis < 3 && read % 6 == 0; ++axis) {
                    box.first[axis] = below(info.size[axis]);
                    box.size[axis] = 1 + below(info.size[axis] - box.first[axis]);
                }
                box.channel = below(info.channels);
                box.frame = below(info.frames);
                ASSERT_EQ(realValues(*source, box), placesOf(box, layout, 2)) << axes << variant;
            }
        }
    }
}

TEST(ArraySource, RowsLongerThanOneReadAreWhole) {
    const VolumeInfo info{.size = {50'000, 2, 1}, .channels = 2, .type = VoxelType::I32};
    const auto source = arraySource(info, memoryStream(Bytes::own(storedRamp(info.type, 200'000))),
                                    ArrayLayout::packed(info, "cxyzt"));
    EXPECT_EQ(realValues(*source, 1), ramp(100'000, 1, 2));
}

TEST(ArraySource, PlainBytesAreNotCopied) {
    const VolumeInfo info{.size = {4, 4, 4}, .frames = 2, .type = VoxelType::F32};
    const auto bytes = Bytes::own(storedRamp(info.type, 128));
    const auto source = arraySource(info, memoryStream(bytes), ArrayLayout::packed(info));
    EXPECT_EQ(source->read(Selection::whole(info, 0, 1), Progress::unwatched()).data.get(),
              bytes.data.get() + 256);
}

TEST(ArraySource, ARegionReadsOnlyItsOwnRows) {
    const VolumeInfo info{.size = {8192, 16, 4}, .frames = 2};
    const auto stream = std::make_shared<CountingStream>(std::string(1 << 20, '\0'));
    realValues(*arraySource(info, stream, ArrayLayout::packed(info)),
               {{9, 2, 1}, {10, 3, 2}, 0, 1});
    EXPECT_EQ(stream->bytesRead, 60);
}

TEST(ArraySource, InterleavedFramesTakeTwoPassesInAll) {
    const VolumeInfo info{.size = {8, 8, 8}, .frames = 50};
    const auto stream = std::make_shared<CountingStream>(std::string(25'600, '\0'));
    const auto source = arraySource(info, stream, ArrayLayout::packed(info, "txyzc"));
    for (int frame = 0; frame < info.frames; ++frame) realValues(*source, 0, frame);
    EXPECT_LE(stream->bytesRead, 2 * stream->sizeLimit());
}

TEST(ArraySource, RefusesSizesThatTheDataCannotHold) {
    const auto opening = [](Index3 size, const std::string& bytes) {
        return [=] {
            const VolumeInfo info{.size = size, .type = VoxelType::F64};
            (void)arraySource(info, unzipped(memoryStream(Bytes::own(bytes))),
                              ArrayLayout::packed(info));
        };
    };
    EXPECT_THAT(opening({2, 2, 2}, "short"), failsWith("has 5 bytes", "2x2x2 float64", "need 64"));
    EXPECT_THAT(opening(Index3{999}, deflated("short")), failsWith("can expand to at most"));
    EXPECT_THAT(opening(Index3{1 << 24}, ""), failsWith("1 PiB"));
    EXPECT_THAT(opening({2, -2, 2}, ""), failsWith("-2 voxels"));
}

TEST(ArraySource, ACancelledReadStops) {
    const VolumeInfo info{.size = {9, 9, 9}};
    const auto source = arraySource(info, std::make_shared<CountingStream>(std::string(729, '\0')),
                                    ArrayLayout::packed(info));
    Progress progress;
    progress.cancel();
    EXPECT_THROW((void)source->read(Selection::whole(info), progress), Cancelled);
}

std::vector<double> parsedNumbers(const std::string& text, VoxelType type, int count) {
    const VolumeInfo info{.size = {count, 1, 1}, .type = type};
    return realValues(
        *arraySource(info, asciiStream(Bytes::own(text), type, count), ArrayLayout::packed(info)));
}

TEST(AsciiStream, ParsesNumbersHoweverTheyAreSpelt) {
    EXPECT_EQ(parsedNumbers(" -1,0\r\n+1\t2.0 3e0 ignored", VoxelType::I8, 5), ramp(5, -1));
    std::string text;
    for (int i = 0; i < 150'000; ++i) text += std::to_string(i) + ' ';
    EXPECT_EQ(parsedNumbers(text, VoxelType::F32, 150'000), ramp(150'000));
}

TEST(AsciiStream, NamesANumberThatDoesNotFit) {
    EXPECT_THAT([] { parsedNumbers("1 256", VoxelType::U8, 2); }, failsWith("\"256\"", "uint8"));
    EXPECT_THAT([] { parsedNumbers("1.5", VoxelType::I32, 1); }, failsWith("\"1.5\""));
    EXPECT_THAT([] { parsedNumbers("1 2   ", VoxelType::F32, 3); }, failsWith("2 numbers"));
}

}  // namespace
}  // namespace lucivox::test
