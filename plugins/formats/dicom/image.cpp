#include "image.hpp"

#include <algorithm>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/text.hpp>

#include "planes.hpp"
#include "segments.hpp"

namespace lucivox::dicom {
namespace {

constexpr size_t preambleLength = 128;
constexpr std::string_view magic = "DICM";
constexpr std::string_view deflatedSyntax = "1.2.840.10008.1.2.1.99";
constexpr uint64_t largestDeflated = 256 << 20;

/// Where the attributes start, if the file has the magic word.
std::optional<size_t> afterMagic(std::string_view file) {
    for (const size_t at : {preambleLength, size_t{0}})
        if (file.substr(std::min(at, file.size())).starts_with(magic)) return at + magic.size();
    return std::nullopt;
}

bool startsWithFirstGroup(std::string_view file) {
    using namespace std::string_view_literals;
    return file.starts_with("\2\0"sv) || file.starts_with("\10\0"sv) || file.starts_with("\0\10"sv);
}

Bytes inflateDataSet(const Bytes& compressed) {
    const auto stream = inflateStream(Deflate::Bare, compressed);
    const uint64_t room = std::min(stream->sizeLimit(), largestDeflated);
    const auto memory = allocateBytes(room);
    const size_t length = stream->readSome(0, {memory.get(), room}, Progress::unwatched());
    if (length == largestDeflated)
        fail("is deflated, and expands past the limit of {}", formatBytes(largestDeflated));
    return Bytes::own(std::string{Bytes{memory, length}.text()});
}

/// HHMMSS.FFFFFF, or the older HH:MM:SS.
std::optional<double> secondOfDay(std::string_view time) {
    std::string digits{time};
    std::erase(digits, ':');
    const auto number = toNumber(digits);
    if (!number || digits.size() < 6) return std::nullopt;
    return std::floor(*number / 1e4) * 3600 + std::fmod(std::floor(*number / 100), 100) * 60 +
           std::fmod(*number, 100);
}

std::string valueUnitOf(const DataSet& data, std::string_view modality) {
    const auto shared = data.firstItem(Tag::SharedGroups).firstItem(Tag::ValueTransformation);
    auto code = data.text(modality == "RTDOSE" ? Tag::DoseUnits : Tag::Units);
    if (code.empty()) code = data.text(Tag::RescaleType);
    if (code.empty()) code = shared.text(Tag::RescaleType);
    // Only known codes, since free text could name the patient.
    constexpr std::array<std::pair<std::string_view, const char*>, 7> known{{{"HU", "HU"},
                                                                             {"GY", "Gy"},
                                                                             {"BQML", "Bq/ml"},
                                                                             {"GML", "g/ml"},
                                                                             {"MGML", "mg/ml"},
                                                                             {"CNTS", "counts"},
                                                                             {"PCT", "%"}}};
    for (const auto& [name, unit] : known)
        if (code == name) return unit;
    return modality == "CT" && code != "Z_EFF" && code != "ED" && code != "EDW" ? "HU" : "";
}

Content contentOf(const DataSet& data, const Image& image) {
    if (image.modality == "SEG" && data.text(Tag::SegmentationType) != "FRACTIONAL")
        return Content::Labels;
    if (image.pixels.channels() == 3) return Content::Color;
    if (image.valueUnit == "HU") return Content::Ct;
    return image.modality == "MR" ? Content::Mr : Content::Unknown;
}

void describeImage(const DataSet& data, Image& image) {
    const auto modality = data.text(Tag::Modality);
    image.modality = modality.substr(0, modality.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    image.seriesNumber = toInteger(data.text(Tag::SeriesNumber)).value_or(0);
    if (image.pixels.channels() == 1) image.valueUnit = valueUnitOf(data, image.modality);
    image.content = contentOf(data, image);
    if (image.content == Content::Labels) image.segments = segmentsOf(data);

    const auto seconds = [&](Tag milliseconds) -> std::optional<double> {
        const double value = data.number(milliseconds).value_or(0);
        return value > 0 ? std::optional{value / 1000} : std::nullopt;
    };
    image.frameSeconds = seconds(Tag::FrameTime);
    if (!image.frameSeconds) image.frameSeconds = seconds(Tag::TemporalResolution);
    image.repetitionSeconds = seconds(Tag::RepetitionTime);
    image.secondOfDay = secondOfDay(data.text(Tag::AcquisitionTime));
    findPlanes(data, image);
}

void parseImage(Bytes bytes, size_t start, Image& image) {
    std::string_view rest = bytes.text().substr(start);
    DataSet meta{encodingAt(rest)};
    meta.parse(rest, 0x0002);
    image.sopClass = meta.text(Tag::StorageClass);
    if (image.sopClass == directoryClass) return;
    const std::string syntax{meta.text(Tag::TransferSyntax)};
    if (syntax == deflatedSyntax) {
        bytes = inflateDataSet(bytes.from(bytes.size - rest.size()));
        rest = bytes.text();
    }

    DataSet data{encodingAt(rest)};
    try {
        data.parse(rest);
    } catch (const Error& error) {
        image.fault = error.what();
    }
    if (data.find(Tag::SopClass)) image.sopClass = data.text(Tag::SopClass);
    image.series = data.text(Tag::Series);
    image.sopInstance = data.text(Tag::SopInstance);
    if (!image.fault.empty()) return;
    if (!findPixels(data)) {
        if (data.find(Tag::BitsAllocated)) fail("is truncated: it ends before its pixels");
        return;
    }
    image.pixels = describePixels(data, bytes.text());
    image.pixels.transferSyntax = syntax;
    if (syntax == deflatedSyntax) image.pixels.inflated = bytes;
    describeImage(data, image);
}

}  // namespace

std::unique_ptr<Image> readImage(const std::filesystem::path& path) {
    auto image = std::make_unique<Image>();
    image->path = path;
    bool claimsDicom = lowerCase(path.extension().native()) == ".dcm";
    try {
        const Bytes file = mapFile(path);
        const auto start = afterMagic(file.text());
        claimsDicom |= start.has_value();
        if (!start && !startsWithFirstGroup(file.text()))
            fail("{}", file.size == 0 ? "the file is empty" : "does not start as DICOM does");
        parseImage(file, start.value_or(0), *image);
    } catch (const Error& error) {
        image->fault = error.what();
        image->planes.clear();
    }
    if (!claimsDicom && image->planes.empty() && image->sopClass.empty()) return nullptr;
    return image;
}

}  // namespace lucivox::dicom
