#include "decompress.hpp"

#include <gdcmImage.h>
#include <gdcmSequenceOfFragments.h>

#include <algorithm>

#include "run_length.hpp"

namespace lucivox::dicom {
namespace {

/// What comes before the compressed bytes in a request.
struct FrameHead {
    SampleFormat format;
    gdcm::TransferSyntax::TSType syntax;
};

gdcm::PhotometricInterpretation::PIType gdcmPhotometric(const SampleFormat& format) {
    using Kind = gdcm::PhotometricInterpretation;
    if (format.samples == 1) return Kind::MONOCHROME2;
    if (format.photometric == Photometric::Ybr422) return Kind::YBR_FULL_422;
    return format.photometric == Photometric::Ybr ? Kind::YBR_FULL : Kind::RGB;
}

size_t decodeWithGdcm(std::string_view request, std::span<std::byte> reply) {
    FrameHead head{};
    std::memcpy(&head, request.data(), sizeof head);
    request.remove_prefix(sizeof head);
    const SampleFormat& format = head.format;

    gdcm::Fragment fragment;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length is given
    fragment.SetByteValue(request.data(), static_cast<uint32_t>(request.size()));
    const gdcm::SmartPointer<gdcm::SequenceOfFragments> fragments = new gdcm::SequenceOfFragments;
    fragments->AddFragment(fragment);
    gdcm::DataElement element{gdcm::Tag{0x7fe0, 0x0010}};
    element.SetValue(*fragments);

    gdcm::Image image;
    image.SetNumberOfDimensions(2);
    image.SetDimension(0, format.size.x);
    image.SetDimension(1, format.size.y);
    // Unused bits and the sign are dealt with later, as for uncompressed frames.
    const int bits = 8 * static_cast<int>(byteSize(format.type));
    const bool jpeg = request.starts_with("\xff\xd8");
    const int stored = jpeg ? std::max(format.bitsStored, 2) : bits;
    image.SetPixelFormat(gdcm::PixelFormat(format.samples, bits, stored, stored - 1));
    image.SetPhotometricInterpretation(gdcmPhotometric(format));
    image.SetTransferSyntax(head.syntax);
    image.SetDataElement(element);

    const auto bytes = static_cast<size_t>(format.frameBytes());
    if (!image.GetBuffer(reinterpret_cast<char*>(reply.data())))
        fail("is damaged: a compressed frame cannot be decoded");
    if (image.GetBufferLength() != bytes)
        fail("is damaged: a compressed frame is not of the size that the header gives");
    return bytes;
}

/// Decoders make up the rest of a stream that breaks off.
void requireEndMarker(std::string_view frame) {
    if (!frame.starts_with('\xff')) return;
    constexpr size_t longestPadding = 64;
    const size_t end = frame.rfind("\xff\xd9");
    if (end == std::string_view::npos ||
        (frame.size() - end > longestPadding &&
         frame.find_first_not_of(frame.back(), end + 2) != std::string_view::npos))
        fail("is truncated: a compressed frame has no end marker");
}

/// GDCM does not compare a JPEG 2000 stream's size with the header's.
void requireStreamSize(std::string_view frame, const SampleFormat& format) {
    const size_t start = frame.find("\xff\x4f\xff\x51");
    if (frame.starts_with("\xff\xd8") || start == std::string_view::npos) return;
    const auto field = [&](size_t at) -> int64_t {
        return loadNumber<uint32_t>(frame, start + at, std::endian::big);
    };
    const Index2 size{field(8) - field(16), field(12) - field(20)};
    if (size != format.size)
        fail("is damaged: a compressed frame has {}x{} pixels, but the header gives {}x{}", size.x,
             size.y, format.size.x, format.size.y);
}

}  // namespace

Decompressor::Decompressor(int64_t largestFrameBytes)
    : sandbox_{"the decoder", static_cast<uint64_t>(largestFrameBytes), decodeWithGdcm} {}

std::vector<std::byte> Decompressor::decode(const PixelData& pixels, std::string_view frame) {
    if (pixels.transferSyntax == runLengthSyntax) return decodeRunLength(pixels.format, frame);
    const gdcm::TransferSyntax syntax{
        gdcm::TransferSyntax::GetTSType(pixels.transferSyntax.c_str())};
    if (!syntax.IsValid() || !syntax.IsEncapsulated() ||
        pixels.transferSyntax.starts_with("1.2.840.10008.1.2.4.10"))
        fail("is compressed in a way that is not supported (transfer syntax {:.64})",
             pixels.transferSyntax);
    requireEndMarker(frame);
    requireStreamSize(frame, pixels.format);
    const FrameHead head{pixels.format, syntax};
    std::string request{reinterpret_cast<const char*>(&head), sizeof head};
    request += frame;
    std::vector<std::byte> samples;
    sandbox_.call(request, std::min<uint64_t>(pixels.format.frameBytes(), 256 * frame.size()),
                  [&](auto reply) { samples.assign(reply.begin(), reply.end()); });
    if (std::ssize(samples) != pixels.format.frameBytes()) fail("is damaged: a frame is too short");
    return samples;
}

}  // namespace lucivox::dicom
