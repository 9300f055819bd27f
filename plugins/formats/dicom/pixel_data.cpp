#include "pixel_data.hpp"

#include <algorithm>

#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox::dicom {
namespace {

constexpr int64_t largestCompressedFrame = int64_t{1} << 28;

Photometric photometricOf(const DataSet& data, int samples) {
    const auto name = data.text(Tag::Photometric);
    if (samples == 1) {
        if (name == "PALETTE COLOR") return Photometric::Palette;
        return name == "MONOCHROME1" ? Photometric::InvertedGrey : Photometric::Grey;
    }
    if (samples != 3) fail("has {} samples a pixel; expected 1 or 3", samples);
    if (name == "YBR_FULL") return Photometric::Ybr;
    if (name == "YBR_FULL_422") return Photometric::Ybr422;
    if (name.starts_with("YBR_PARTIAL")) fail("holds video colours, which are not supported");
    return Photometric::Rgb;  // JPEG 2000 undoes its own YBR_RCT and YBR_ICT
}

VoxelType sampleType(Tag pixels, int bits, bool isSigned) {
    if (pixels == Tag::FloatPixels && bits == 32) return VoxelType::F32;
    if (pixels == Tag::DoublePixels && bits == 64) return VoxelType::F64;
    switch (pixels == Tag::Pixels ? bits : 0) {
        case 1: return VoxelType::U8;
        case 8: return isSigned ? VoxelType::I8 : VoxelType::U8;
        case 16: return isSigned ? VoxelType::I16 : VoxelType::U16;
        case 32: return isSigned ? VoxelType::I32 : VoxelType::U32;
        case 64: return isSigned ? VoxelType::I64 : VoxelType::U64;
        default: fail("allocates {} bits a sample; expected 1, 8, 16, 32 or 64", bits);
    }
}

SampleFormat sampleFormat(const DataSet& data, Tag pixels) {
    const auto count = [&](const char* what, Tag tag, int64_t otherwise, int64_t most) {
        const uint32_t given = data.integer(tag).value_or(0);
        return checkedCount(what, given > 0 ? given : otherwise, most);
    };
    SampleFormat format;
    format.size = {count("columns", Tag::Columns, 0, 65535), count("rows", Tag::Rows, 0, 65535)};
    format.samples = count("samples a pixel", Tag::SamplesPerPixel, 1, 4);
    format.bitsAllocated = count("bits a sample", Tag::BitsAllocated, 0, 64);
    format.bitsStored =
        count("stored bits", Tag::BitsStored, format.bitsAllocated, format.bitsAllocated);
    format.highBit = std::clamp<int64_t>(data.integer(Tag::HighBit).value_or(0),
                                         format.bitsStored - 1, format.bitsAllocated - 1);
    format.type =
        sampleType(pixels, format.bitsAllocated, data.integer(Tag::PixelRepresentation) == 1U);
    format.photometric = photometricOf(data, format.samples);
    format.planar = format.samples > 1 && data.integer(Tag::PlanarConfiguration) == 1U;
    return format;
}

LookUpTable lookUpTable(const DataSet& data, Tag descriptorTag, Tag entriesTag, bool signedInput) {
    const auto descriptor = data.words(descriptorTag);
    LookUpTable table{.outputs = data.words(entriesTag)};
    if (descriptor.size() != 3 || table.outputs.empty())
        fail("has a look-up table that is incomplete or segmented, which is not supported");
    table.firstInput = signedInput ? static_cast<int16_t>(descriptor[1]) : descriptor[1];
    const size_t entries = descriptor[0] == 0 ? 1 << 16 : descriptor[0];
    if (descriptor[2] == 8 && table.outputs.size() < entries) {
        std::vector<uint16_t> unpacked;
        for (const uint16_t pair : table.outputs) {
            unpacked.push_back(pair & 0xff);
            unpacked.push_back(pair >> 8);
        }
        table.outputs = std::move(unpacked);
    }
    table.outputs.resize(std::min(entries, table.outputs.size()));
    return table;
}

std::vector<LookUpTable> lookUpTables(const DataSet& data, const SampleFormat& format) {
    const bool isSigned = data.integer(Tag::PixelRepresentation) == 1U;
    std::vector<LookUpTable> tables;
    if (format.bitsAllocated > 16 || format.samples > 1) return tables;
    if (format.photometric == Photometric::Palette) {
        for (uint32_t channel = 0; channel < 3; ++channel) {
            const auto after = [&](Tag red) { return Tag{static_cast<uint32_t>(red) + channel}; };
            tables.push_back(
                lookUpTable(data, after(Tag::RedDescriptor), after(Tag::RedTable), isSigned));
        }
    } else if (const auto lut = data.firstItem(Tag::ModalityLut); lut.find(Tag::LutData)) {
        tables.push_back(lookUpTable(lut, Tag::LutDescriptor, Tag::LutData, isSigned));
    }
    return tables;
}

bool startsCodeStream(std::string_view fragment) {
    return fragment.starts_with("\xff\xd8\xff") || fragment.starts_with("\xff\x4f\xff\x51") ||
           fragment.substr(std::min<size_t>(4, fragment.size())).starts_with("jP  ");
}

/// The offset table is often empty or wrong, so a frame begins where a code stream does.
std::vector<std::vector<Extent>> frameFragments(const DataSet& data, std::string_view bytes,
                                                size_t frames) {
    const auto items = data.items(Tag::Pixels);
    const bool oneEach = items.size() == frames + 1;
    std::vector<std::vector<Extent>> found;
    for (size_t i = 1; i < items.size(); ++i) {
        if (i == 1 || oneEach || startsCodeStream(items[i])) found.emplace_back();
        found.back().push_back(
            {static_cast<uint64_t>(items[i].data() - bytes.data()), items[i].size()});
    }
    if (found.size() < frames)
        fail("is truncated: it holds {} of its {} compressed frames", found.size(), frames);
    return found;
}

}  // namespace

const Element* findPixels(const DataSet& data) {
    for (const Tag tag : {Tag::Pixels, Tag::FloatPixels, Tag::DoublePixels})
        if (const Element* element = data.find(tag)) return element;
    return nullptr;
}

PixelData describePixels(const DataSet& data, std::string_view bytes) {
    const Element& element = *findPixels(data);
    PixelData pixels{.format = sampleFormat(data, element.tag)};
    const SampleFormat& format = pixels.format;
    const auto listed = data.text(Tag::NumberOfFrames);
    const int64_t frames = listed.empty() ? 0 : parseInteger("the number of frames", listed);
    pixels.frames = checkedCount("frames", frames == 0 ? 1 : frames, maxFrames);
    pixels.tables = lookUpTables(data, format);

    if (element.delimited) {
        if (format.frameBytes() > largestCompressedFrame)
            fail("has compressed frames of {}x{} pixels, past the limit of 256 MiB each",
                 format.size.x, format.size.y);
        pixels.fragments = frameFragments(data, bytes, pixels.frames);
        return pixels;
    }
    const bool subsampled = format.photometric == Photometric::Ybr422;
    if (subsampled && (format.size.x % 2 != 0 || format.bitsAllocated != 8))
        fail("has 4:2:2 colour, which needs an even width and 8 bits a sample");
    const int64_t bits = checkedProduct(format.size.x, format.size.y, pixels.frames,
                                        subsampled ? 2 : format.samples, format.bitsAllocated);
    if (std::ssize(element.value) < (bits + 7) / 8)
        fail("is truncated: it has {} bytes of pixels, but {}x{}x{} of {} bits need {}",
             element.value.size(), format.size.x, format.size.y, pixels.frames,
             format.bitsAllocated * format.samples, (bits + 7) / 8);
    pixels.offset = element.value.data() - bytes.data();
    if (data.encoding().bigEndian)
        pixels.swapWidth = std::max(format.bitsAllocated / 8, element.vr == "OW" ? 2 : 1);
    return pixels;
}

}  // namespace lucivox::dicom
