#pragma once

#include <tiffio.h>

#include <optional>
#include <vector>

#include <lucivox/core/handle.hpp>
#include <lucivox/io/byte_stream.hpp>

#include "page.hpp"

namespace lucivox::tiff {

/// libtiff's view of a file, which is at one directory at a time. For one thread.
class TiffFile {
public:
    /// At the directory with that offset, or else the first.
    explicit TiffFile(SharedStream file, uint64_t directory = 0);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    /// Checks that this directory's pixels can be read, and lie within the file.
    [[nodiscard]] Page page();

    /// This directory's page and all that follow. The file is then back at this one.
    [[nodiscard]] std::vector<Page> pages();

    /// Whether the file holds `count` uncompressed pages in a row, starting with this directory's.
    [[nodiscard]] bool holdsRunOf(int64_t count);

    void readWindow(const Page& page, const Window& window, std::byte* out);

    /// A field of a single value; `Value` must be the type that libtiff gives it.
    template <class Value>
    [[nodiscard]] Value field(uint32_t tag) const {
        Value value{};
        TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
        return value;
    }

    /// The values of a private tag, in this machine's byte order. Valid until the directory
    /// changes.
    [[nodiscard]] std::string_view privateField(uint32_t tag) const;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] std::endian byteOrder() const;

private:
    /// How a page is cut into strips or tiles.
    struct Segments;

    [[nodiscard]] Segments segments(const PageFormat& format) const;
    void checkSegments(const PageFormat& format) const;
    void decodeSegment(const Segments& segments, uint32_t index, std::span<std::byte> out);
    void require(bool succeeded) const;

    struct Cursor {
        SharedStream file;
        uint64_t offset = 0;
    } cursor_;
    struct Faults {
        std::string last;
        bool grave = false;  ///< libtiff carried on, by making up pixels or their offsets
    } faults_;
    Handle<TIFF*, TIFFClose> tiff_;
};

}  // namespace lucivox::tiff
