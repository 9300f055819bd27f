#include "plane_reader.hpp"

#include <algorithm>
#include <cmath>

#include <lucivox/io/byte_stream.hpp>
#include <lucivox/volume/vectorise.hpp>

namespace lucivox::dicom {
namespace {

using Samples = std::vector<std::byte>;

/// The bits above those stored may hold an overlay, or a sign that was not extended.
void keepStoredBits(const SampleFormat& format, std::span<std::byte> samples) {
    if (format.bitsStored == format.bitsAllocated) return;
    visitType(format.type, [&]<class T>(T) {
        if constexpr (std::is_integral_v<T>) {
            const int up = format.bitsAllocated - 1 - format.highBit;
            const int down = format.bitsAllocated - format.bitsStored;
            T* const values = reinterpret_cast<T*>(samples.data());
            const size_t count = samples.size() / sizeof(T);
            vectorised([=] {
                for (size_t i = 0; i < count; ++i)
                    values[i] = static_cast<T>(std::make_unsigned_t<T>(values[i]) << up) >> down;
            });
        }
    });
}

void copyRectangle(const std::byte* from, int64_t rowBytes, Index2 size, int64_t width,
                   std::byte* out) {
    for (int64_t y = 0; y < size.y; ++y)
        std::memcpy(out + y * size.x * width, from + y * rowBytes, size.x * width);
}

/// The common case: touches only the rows wanted, and whole rows go straight into place.
void readPlainRows(ByteStream& file, const PixelData& pixels, int frame, const Window& window,
                   std::byte* out) {
    const SampleFormat& format = pixels.format;
    const int64_t width = format.bitsAllocated / 8, rowBytes = format.size.x * width;
    const uint64_t offset = pixels.offset + frame * format.frameBytes() + window.first.y * rowBytes;
    const std::span result(out, window.size.x * window.size.y * width);
    if (window.size.x == format.size.x) {
        file.read(offset, result);
    } else {
        Samples rows(window.size.y * rowBytes);
        file.read(offset, rows);
        copyRectangle(&rows[window.first.x * width], rowBytes, window.size, width, out);
    }
    swapBytes(result, pixels.swapWidth);
    keepStoredBits(format, result);
}

/// An uncompressed frame, with single bits and 4:2:2 colour spread out.
Samples unpackFrame(ByteStream& file, const PixelData& pixels, int frame) {
    const SampleFormat& format = pixels.format;
    const bool subsampled = format.photometric == Photometric::Ybr422;
    const int64_t count = format.size.x * format.size.y * (subsampled ? 2 : format.samples);
    // Frames follow each other with no padding, so one may start inside a byte or a word.
    const int64_t wordBits = 8 * pixels.swapWidth, bits = count * format.bitsAllocated;
    const int64_t skipped = frame * bits % wordBits;
    Samples packed((skipped + bits + wordBits - 1) / wordBits * pixels.swapWidth);
    file.read(pixels.offset + (frame * bits - skipped) / 8, packed);
    swapBytes(packed, pixels.swapWidth);

    Samples samples(format.frameBytes());
    const std::byte* const from = &packed[skipped / 8];
    if (format.bitsAllocated == 1) {
        for (int64_t i = 0; i < count; ++i)
            samples[i] = packed[(skipped + i) / 8] >> ((skipped + i) % 8) & std::byte{1};
    } else if (subsampled) {
        for (int64_t pixel = 0; pixel < count / 2; ++pixel) {
            const std::byte* const pair = from + pixel / 2 * 4;
            std::ranges::copy(std::array{pair[pixel % 2], pair[2], pair[3]}, &samples[3 * pixel]);
        }
    } else {
        std::copy_n(from, samples.size(), samples.begin());
    }
    return samples;
}

Samples decompressFrame(ByteStream& file, const PixelData& pixels, int frame,
                        Decompressor& decompressor) {
    std::string compressed;
    for (const Extent& fragment : pixels.fragments[frame]) {
        compressed.resize(compressed.size() + fragment.length);
        file.read(fragment.offset,
                  std::as_writable_bytes(std::span{compressed}).last(fragment.length));
    }
    return decompressor.decode(pixels, compressed);
}

/// One channel of the pixel whose samples lie `step` apart.
template <class T>
T colourOf(const SampleFormat& format, const T* pixel, int64_t step, int channel) {
    if (format.photometric == Photometric::Rgb) return pixel[channel * step];
    // PS3.3, C.7.6.3.1.2
    constexpr std::array<std::array<double, 2>, 3> fromChroma{
        {{0, 1.402}, {-0.344136, -0.714136}, {1.772, 0}}};
    const double middle = std::ldexp(1, std::min<int>(format.bitsStored, 32) - 1);
    const double value = static_cast<double>(pixel[0]) +
                         fromChroma[channel][0] * (static_cast<double>(pixel[step]) - middle) +
                         fromChroma[channel][1] * (static_cast<double>(pixel[2 * step]) - middle);
    return static_cast<T>(std::lround(std::clamp(value, 0.0, 2 * middle - 1)));
}

template <class T>
void convertWindow(const PixelData& pixels, const T* samples, const Window& window,
                   std::byte* out) {
    const SampleFormat& format = pixels.format;
    const bool planar =
        format.planar && pixels.fragments.empty() && format.photometric != Photometric::Ybr422;
    const int64_t pixelStep = planar ? 1 : format.samples;
    const int64_t sampleStep = planar ? format.size.x * format.size.y : 1;
    for (int64_t y = 0, i = 0; y < window.size.y; ++y) {
        const T* pixel =
            samples + ((window.first.y + y) * format.size.x + window.first.x) * pixelStep;
        for (int64_t x = 0; x < window.size.x; ++x, ++i, pixel += pixelStep) {
            if (pixels.tables.empty()) {
                reinterpret_cast<T*>(out)[i] = colourOf(format, pixel, sampleStep, window.channel);
                continue;
            }
            const auto& [first, outputs] = pixels.tables[window.channel];
            reinterpret_cast<uint16_t*>(out)[i] = outputs[std::clamp<int64_t>(
                static_cast<int64_t>(*pixel) - first, 0, std::ssize(outputs) - 1)];
        }
    }
}

void readWindow(const Image& image, int frame, const Window& window, Decompressor& decompressor,
                std::byte* out) {
    const PixelData& pixels = image.pixels;
    const SampleFormat& format = pixels.format;
    const auto file = pixels.inflated.data ? memoryStream(pixels.inflated) : openFile(image.path);
    const bool plain = format.samples == 1 && pixels.tables.empty();
    const bool compressed = !pixels.fragments.empty();
    if (plain && !compressed && 8 * pixels.swapWidth <= format.bitsAllocated) {
        readPlainRows(*file, pixels, frame, window, out);
        return;
    }
    auto samples = compressed ? decompressFrame(*file, pixels, frame, decompressor)
                              : unpackFrame(*file, pixels, frame);
    keepStoredBits(format, samples);
    visitType(format.type, [&]<class T>(T) {
        const T* const values = reinterpret_cast<const T*>(samples.data());
        if (!plain) return convertWindow(pixels, values, window, out);
        const int64_t corner = window.first.y * format.size.x + window.first.x;
        copyRectangle(&samples[corner * sizeof(T)], format.size.x * sizeof(T), window.size,
                      sizeof(T), out);
    });
}

}  // namespace

void readPlane(const Plane& plane, const Window& window, Decompressor& decompressor,
               std::byte* out) {
    withContext(plane.image->path.filename().native(), [&] {
        readWindow(*plane.image, plane.frame,
                   {window.first + plane.corner, window.size, window.channel}, decompressor, out);
    });
}

}  // namespace lucivox::dicom
