#include <array>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/ascii_numbers.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/data_files.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "bzip2_stream.hpp"
#include "nrrd_axes.hpp"
#include "nrrd_header.hpp"
#include "nrrd_segments.hpp"

namespace lucivox {
namespace {

VoxelType nrrdVoxelType(int type) {
    using enum VoxelType;
    constexpr std::array inTeemsOrder{I8, U8, I16, U16, I32, U32, I64, U64, F32, F64};
    if (type < nrrdTypeChar || type > nrrdTypeDouble) fail("holds blocks, not numbers");
    return inTeemsOrder.at(type - nrrdTypeChar);
}

/// How the data lies in each file that holds some.
struct NrrdStorage {
    const NrrdEncoding* encoding;
    VoxelType type;
    int64_t start, lineSkip, byteSkip;

    StreamAt operator()(const SharedStream& file, int64_t bytes) const {
        const auto whole = file->mapped();
        auto text = whole.from(start).text();
        for (int64_t line = 0; line < lineSkip && !text.empty(); ++line) takeLine(text);
        const auto offset = static_cast<int64_t>(whole.size - text.size());
        const auto data = whole.from(offset);

        if (encoding == nrrdEncodingRaw && byteSkip < 0) {
            requireBytes(whole.size, offset, bytes);
            return {file, offsetOfLast(*file, bytes)};
        }
        if (encoding == nrrdEncodingRaw) return {file, checkedSum(offset, byteSkip)};
        if (encoding == nrrdEncodingGzip || encoding == nrrdEncodingBzip2) {
            // Here bytes are skipped after expanding.
            const auto stream = encoding == nrrdEncodingGzip
                                    ? inflateStream(deflateWrapper(text), data)
                                    : bzip2Stream(data);
            if (encoding == nrrdEncodingBzip2 && std::cmp_greater(bytes, stream->sizeLimit()))
                fail(
                    "its bzip2 data would expand past the limit of 256 MiB and 100 times its size; "
                    "save it with gzip");
            return {stream, byteSkip < 0 ? offsetOfLast(*stream, bytes) : checkedSum(byteSkip)};
        }
        if (byteSkip < 0) fail("\"byte skip: -1\" cannot be used with text");
        const auto digits = data.from(byteSkip);
        if (encoding == nrrdEncodingAscii)
            return {asciiStream(digits, type, bytes / static_cast<int64_t>(byteSize(type)))};
        if (encoding != nrrdEncodingHex) fail("the encoding {} is not supported", encoding->name);
        return {
            lazyStream(digits.size / 2, [digits] { return Bytes::own(decodeHex(digits.text())); })};
    }
};

Content nrrdContent(const NrrdHeader& header, const std::filesystem::path& path) {
    const auto name = lowerCase(path.filename().native());
    if (header.segmentation || name.ends_with(".seg.nrrd") || name.ends_with(".seg.nhdr"))
        return Content::Labels;
    const auto& value = header.modality;
    if (value == "ct") return Content::Ct;
    return value == "dwmri" || value == "mr" || value == "mri" ? Content::Mr : Content::Unknown;
}

std::unique_ptr<VolumeSource> openNrrd(const OpenRequest& request) {
    const auto file = unzippedInMemory(openFile(request.path));
    const auto header = parseNrrdHeader(file->mapped().text());
    const Nrrd& array = *header.array.get();
    const NrrdIoState& fields = *header.storage.get();

    VolumeInfo info{.type = nrrdVoxelType(array.type),
                    .content = nrrdContent(header, request.path)};
    if (array.sampleUnits) info.valueUnit = array.sampleUnits;
    const auto axes = describeNrrdAxes(array, info);
    describeSegments(header, info);
    const auto order = fields.endian == airEndianBig ? std::endian::big : std::endian::little;
    auto layout = ArrayLayout::packed(
        info, axes, 0, fields.encoding == nrrdEncodingAscii ? std::endian::native : order);

    const bool attached = header.dataFiles.empty();
    const NrrdStorage storage{fields.encoding, info.type,
                              attached ? static_cast<int64_t>(header.length) : 0, fields.lineSkip,
                              fields.byteSkip};
    const auto data =
        attached ? storage(file, layout.end(info))
                 : openDataFiles(request.path, header.dataFiles, layout.end(info), storage);
    layout.offset = data.offset;
    return arraySource(std::move(info), data.stream, layout);
}

}  // namespace
}  // namespace lucivox

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::openNrrd};
