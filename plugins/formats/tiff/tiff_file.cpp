#include "tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>

#include <lucivox/io/compression.hpp>
#include <lucivox/io/sizes.hpp>

namespace lucivox::tiff {
namespace {

constexpr int64_t largestSegment = int64_t{1} << 31;
constexpr size_t mostPages = 1 << 20;

VoxelType sampleType(int format, int bits) {
    using enum VoxelType;
    const int width =
        std::has_single_bit<unsigned>(bits) ? std::countr_zero<unsigned>(bits) - 3 : -1;
    const bool whole = width >= 0 && width <= 3;
    if (format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID) {
        if (whole) return std::array{U8, U16, U32, U64}[width];
        if (bits > 0 && bits < 16) return bits < 8 ? U8 : U16;
    }
    if (format == SAMPLEFORMAT_INT && whole) return std::array{I8, I16, I32, I64}[width];
    if (format == SAMPLEFORMAT_IEEEFP && whole && width > 0)
        return std::array{F16, F32, F64}[width - 1];
    fail("has {}-bit samples of format {}, which are not supported", bits, format);
}

uint64_t largestRatio(int compression) {
    switch (compression) {
        case COMPRESSION_PACKBITS: return 64;
        case COMPRESSION_DEFLATE:
        case COMPRESSION_ADOBE_DEFLATE: return maxDeflateRatio;
        case COMPRESSION_LZW: return 4096;
        default: return 1 << 16;
    }
}

std::string formatFault(const char* format, va_list arguments) {
    std::array<char, 256> text{};
    vsnprintf(text.data(), text.size(), format, arguments);
    return text.data();
}

}  // namespace

struct TiffFile::Segments {
    Rows shape;  ///< of one, without data
    int64_t across = 1, down = 1, planes = 1;
    bool tiled = false;
    int compression = COMPRESSION_NONE;

    /// The last strip is short, but the last tile is not.
    [[nodiscard]] int64_t rowsIn(int64_t row, int64_t pageHeight) const {
        return tiled ? shape.height : std::min(shape.height, pageHeight - row * shape.height);
    }
};

TiffFile::TiffFile(SharedStream file, uint64_t directory) : cursor_{std::move(file)} {
    const auto read = [](thandle_t handle, void* out, tmsize_t size) -> tmsize_t {
        Cursor& cursor = *static_cast<Cursor*>(handle);
        try {
            const std::span room(static_cast<std::byte*>(out), size);
            const size_t count = cursor.file->readSome(cursor.offset, room, Progress::unwatched());
            cursor.offset += count;
            return static_cast<tmsize_t>(count);
        } catch (const Error&) {
            return -1;
        }
    };
    const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
        Cursor& cursor = *static_cast<Cursor*>(handle);
        if (whence == SEEK_CUR) offset += cursor.offset;
        return cursor.offset = offset + (whence == SEEK_END ? cursor.file->sizeLimit() : 0);
    };
    const auto size = [](thandle_t handle) -> toff_t {
        return static_cast<Cursor*>(handle)->file->sizeLimit();
    };
    const auto onError = [](TIFF*, void* faults, const char*, const char* format, va_list values) {
        static_cast<Faults*>(faults)->last = formatFault(format, values);
        return 1;
    };
    const auto onWarning = [](TIFF*, void* faults, const char* module, const char* format,
                              va_list values) {
        const std::string_view source = module ? module : "";
        const auto text = formatFault(format, values);
        if ((source == "JPEGLib" &&
             (text.starts_with("Corrupt") || text.starts_with("Premature"))) ||
            (source == "TIFFFetchStripThing" && text.starts_with("Incorrect count")))
            *static_cast<Faults*>(faults) = {text, true};
        return 1;
    };

    const Handle<TIFFOpenOptions*, TIFFOpenOptionsFree> options{TIFFOpenOptionsAlloc()};
    if (!options) throw std::bad_alloc{};
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), onError, &faults_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), onWarning, &faults_);
    const uint64_t allowance = (uint64_t{64} << 20) + 4 * cursor_.file->sizeLimit();
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(allowance));
    // No mapping, no chopping of strips, and with "h" no reading of the first directory.
    tiff_ = Handle<TIFF*, TIFFClose>{TIFFClientOpenExt(
        "TIFF", directory == 0 ? "rmc" : "rmch", &cursor_, read, read, seek,
        [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get())};
    require(tiff_ && (directory == 0 || TIFFSetSubDirectory(tiff_.get(), directory) != 0));
}

void TiffFile::require(bool succeeded) const {
    if (succeeded && !faults_.grave) return;
    fail("is damaged or truncated: {}",
         faults_.last.empty() ? "a directory cannot be read" : faults_.last);
}

TiffFile::Segments TiffFile::segments(const PageFormat& format) const {
    Segments cut{.tiled = TIFFIsTiled(tiff_.get()) != 0,
                 .compression = field<uint16_t>(TIFFTAG_COMPRESSION)};
    const bool separate = field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    cut.planes = separate ? format.samples : 1;
    cut.shape = {.width = cut.tiled ? field<uint32_t>(TIFFTAG_TILEWIDTH) : format.width,
                 .height = cut.tiled ? field<uint32_t>(TIFFTAG_TILELENGTH)
                                     : std::min<int64_t>(field<uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                                         format.height),
                 .samples = separate ? 1 : format.samples,
                 .bits = field<uint16_t>(TIFFTAG_BITSPERSAMPLE)};
    const int64_t bytes = checkedProduct(cut.shape.rowBytes(), cut.shape.height);
    if (bytes == 0 || (bytes > largestSegment && cut.compression != COMPRESSION_NONE))
        fail("has strips or tiles of {} bytes; expected from 1 byte to 2 GiB", bytes);
    cut.across = (format.width - 1) / cut.shape.width + 1;
    cut.down = (format.height - 1) / cut.shape.height + 1;
    return cut;
}

void TiffFile::checkSegments(const PageFormat& format) const {
    const Segments cut = segments(format);
    if (TIFFIsCODECConfigured(cut.compression) == 0)
        fail("uses compression {}, which this libtiff cannot decode", cut.compression);
    const uint64_t fileSize = cursor_.file->sizeLimit();
    const int64_t count = checkedProduct(cut.across, cut.down, cut.planes);
    const int64_t pageBytes = checkedProduct(count, cut.shape.rowBytes(), cut.shape.height);
    if (count > static_cast<int64_t>(fileSize) || pageBytes / largestRatio(0) > fileSize)
        fail("is damaged: its {} bytes cannot hold a page of {}", fileSize, format.text());
    for (int64_t i = 0; i < count; ++i) {
        const uint64_t offset = TIFFGetStrileOffset(tiff_.get(), i);
        const uint64_t stored = TIFFGetStrileByteCount(tiff_.get(), i);
        if (cut.tiled && stored == 0) continue;  // a sparse file leaves out empty tiles
        const uint64_t decoded =
            cut.shape.rowBytes() * cut.rowsIn(i / cut.across % cut.down, format.height);
        const bool plain = cut.compression == COMPRESSION_NONE;
        requireBytes(fileSize, offset, plain ? decoded : stored);
        if (offset == 0 ||
            (plain ? stored < decoded : decoded > stored * largestRatio(cut.compression)))
            fail("is damaged: a strip or tile of {} bytes cannot hold its part of a page of {}",
                 stored, format.text());
    }
    require(true);
}

Page TiffFile::page() {
    const auto photometric = field<uint16_t>(TIFFTAG_PHOTOMETRIC);
    if (photometric == PHOTOMETRIC_YCBCR &&
        field<uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_JPEG)
        fail("holds YCbCr colour outside JPEG, which is not supported");
    if (field<uint32_t>(TIFFTAG_IMAGEDEPTH) > 1)
        fail("holds SGI's 3D pages, which are not supported");
    const PageFormat format{
        .width = checkedCount("columns", field<uint32_t>(TIFFTAG_IMAGEWIDTH), maxAxisLength),
        .height = checkedCount("rows", field<uint32_t>(TIFFTAG_IMAGELENGTH), maxAxisLength),
        .samples = checkedCount("samples", field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL), maxChannels),
        .type = sampleType(field<uint16_t>(TIFFTAG_SAMPLEFORMAT),
                           field<uint16_t>(TIFFTAG_BITSPERSAMPLE)),
        .colour = photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR};
    checkSegments(format);
    return {.format = format,
            .directory = TIFFCurrentDirOffset(tiff_.get()),
            .thumbnail = (field<uint32_t>(TIFFTAG_SUBFILETYPE) &
                          (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0};
}

std::vector<Page> TiffFile::pages() {
    std::vector<Page> all{page()};
    while (TIFFLastDirectory(tiff_.get()) == 0) {
        if (all.size() == mostPages) fail("has more than {} pages", mostPages);
        withContext(fmt::format("page {}", all.size() + 1), [&] {
            require(TIFFReadDirectory(tiff_.get()) != 0);
            all.push_back(page());
        });
    }
    if (all.size() > 1) require(TIFFSetDirectory(tiff_.get(), 0) != 0);
    return all;
}

bool TiffFile::holdsRunOf(int64_t count) {
    const PageFormat format = page().format;
    const Segments cut = segments(format);
    if (cut.tiled || cut.compression != COMPRESSION_NONE || cut.shape.bits % 8 != 0) return false;
    const uint64_t bytes = checkedProduct(count, cut.shape.rowBytes(), format.height, cut.planes);
    return TIFFGetStrileOffset(tiff_.get(), 0) + bytes <= cursor_.file->sizeLimit();
}

void TiffFile::decodeSegment(const Segments& cut, uint32_t index, std::span<std::byte> out) {
    const auto decode = cut.tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    require(decode(tiff_.get(), index, out.data(), std::ssize(out)) == std::ssize(out));
}

void TiffFile::readWindow(const Page& page, const Window& window, std::byte* out) {
    const Segments cut = segments(page.format);
    if (cut.compression == COMPRESSION_JPEG && page.format.colour)
        TIFFSetField(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    const bool plain = cut.compression == COMPRESSION_NONE &&
                       field<uint16_t>(TIFFTAG_FILLORDER) == FILLORDER_MSB2LSB;
    const int64_t rowBytes = cut.shape.rowBytes(), bottom = window.y + window.height;
    const bool wholeRows = cut.shape.samples == 1 && cut.shape.bits % 8 == 0 && window.x == 0 &&
                           cut.shape.width == window.width;
    // Not cleared, so that a size that the data does not live up to costs no memory.
    std::unique_ptr<std::byte[]> buffer;

    for (int64_t row = window.y / cut.shape.height; row * cut.shape.height < bottom; ++row) {
        for (int64_t column = window.x / cut.shape.width;
             column * cut.shape.width < window.x + window.width; ++column) {
            const int64_t index =
                ((cut.planes > 1 ? window.sample : 0) * cut.down + row) * cut.across + column;
            if (TIFFGetStrileByteCount(tiff_.get(), index) == 0) continue;
            const int64_t top = row * cut.shape.height,
                          end = top + cut.rowsIn(row, page.format.height);
            Rows rows = cut.shape;
            rows.x = column * cut.shape.width;
            rows.y = plain ? std::max(top, window.y) : top;
            rows.height = (plain ? std::min(end, bottom) : end) - rows.y;

            const bool inPlace = wholeRows && rows.y >= window.y && rows.y + rows.height <= bottom;
            if (!inPlace && !buffer)
                buffer.reset(new std::byte[rowBytes * std::min(cut.shape.height,
                                                               plain ? window.height : INT64_MAX)]);
            const std::span target(inPlace ? out + (rows.y - window.y) * rowBytes : buffer.get(),
                                   rows.height * rowBytes);
            if (plain) {
                const uint64_t start = TIFFGetStrileOffset(tiff_.get(), index) + page.skip;
                cursor_.file->read(start + (rows.y - top) * rowBytes, target);
                if (byteOrder() != std::endian::native && rows.bits % 8 == 0)
                    swapBytes(target, rows.bits / 8);
            } else {
                decodeSegment(cut, index, target);
            }
            rows.data = target.data();
            if (!inPlace) copyRows(rows, window, page.format.type, out);
        }
    }
}

std::string_view TiffFile::privateField(uint32_t tag) const {
    const TIFFField* known = TIFFFindField(tiff_.get(), tag, TIFF_ANY);
    uint32_t count = 0;
    const char* values = nullptr;
    if (!known || TIFFFieldPassCount(known) == 0 || TIFFFieldReadCount(known) != TIFF_VARIABLE2 ||
        TIFFGetField(tiff_.get(), tag, &count, &values) == 0 || !values)
        return {};
    return {values, count * static_cast<size_t>(TIFFFieldSetGetSize(known))};
}

std::string TiffFile::description() const {
    const char* text = nullptr;
    return TIFFGetField(tiff_.get(), TIFFTAG_IMAGEDESCRIPTION, &text) != 0 && text ? text : "";
}

std::endian TiffFile::byteOrder() const {
    return TIFFIsBigEndian(tiff_.get()) != 0 ? std::endian::big : std::endian::little;
}

}  // namespace lucivox::tiff
