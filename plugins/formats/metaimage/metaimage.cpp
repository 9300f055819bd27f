#include <algorithm>
#include <map>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/ascii_numbers.hpp>
#include <lucivox/io/channels.hpp>
#include <lucivox/io/compression.hpp>
#include <lucivox/io/data_files.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

/// The "Key = value" lines up to ElementDataFile. Values point into the file.
class MetaHeader {
public:
    explicit MetaHeader(std::string_view file) : rest_{withoutBom(file.substr(0, maxHeaderBytes))} {
        while (!find({"ElementDataFile"})) {
            if (rest_.empty()) fail("its header has no ElementDataFile");
            if (fields_.size() > 200'000) fail("its header has more than 200000 fields");
            const auto line = trim(takeLine(rest_));
            if (const size_t mark = line.find_first_of("=:"); mark != std::string_view::npos)
                fields_[lowerCase(trim(line.substr(0, mark)))] = trim(line.substr(mark + 1));
        }
    }

    /// The value of the first of several synonyms that is there.
    [[nodiscard]] std::optional<std::string_view> find(
        std::initializer_list<std::string_view> keys) const {
        for (const auto key : keys)
            if (const auto field = fields_.find(lowerCase(key)); field != fields_.end())
                return field->second;
        return std::nullopt;
    }

    [[nodiscard]] std::string_view required(std::string_view key) const {
        if (const auto value = find({key})) return *value;
        fail("its header has no {}", key);
    }

    [[nodiscard]] bool flag(std::initializer_list<std::string_view> keys,
                            std::string_view otherwise) const {
        return lookUp<bool>(*keys.begin(), find(keys).value_or(otherwise),
                            {{"True", true}, {"False", false}, {"1", true}, {"0", false}});
    }

    [[nodiscard]] int64_t integer(std::string_view key, int64_t otherwise) const {
        const auto value = find({key});
        return value ? parseInteger(key, *value) : otherwise;
    }

    /// Empty where none of the keys is there. Writers of 2D images often give `countIn3d`.
    [[nodiscard]] std::vector<double> numbers(std::initializer_list<std::string_view> keys,
                                              size_t count, size_t countIn3d = 1) const {
        const auto value = find(keys);
        if (!value) return {};
        auto numbers = parseNumbers(*keys.begin(), *value);
        if (numbers.size() != count && numbers.size() != countIn3d)
            fail("{}: expected {} numbers, but found {}", *keys.begin(), count, excerpt(*value));
        return numbers;
    }

    /// What follows the header.
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::map<std::string, std::string_view> fields_;
    std::string_view rest_;
};

VoxelType metaVoxelType(std::string_view name) {
    constexpr std::string_view array = "_ARRAY";
    if (name.ends_with(array)) name.remove_suffix(array.size());
    using enum VoxelType;
    // MetaIO's "long" is 32 bits on every machine.
    return lookUp<VoxelType>("ElementType", name,
                             {{"MET_UCHAR", U8},
                              {"MET_CHAR", I8},
                              {"MET_USHORT", U16},
                              {"MET_SHORT", I16},
                              {"MET_UINT", U32},
                              {"MET_INT", I32},
                              {"MET_ULONG", U32},
                              {"MET_LONG", I32},
                              {"MET_ULONG_LONG", U64},
                              {"MET_LONG_LONG", I64},
                              {"MET_FLOAT", F32},
                              {"MET_DOUBLE", F64}});
}

/// AnatomicalOrientation is ignored, as in ITK: writers leave it at "RAI" whatever the matrix.
void placeMetaImage(const MetaHeader& header, size_t rank, VolumeInfo& info) {
    const size_t wide = std::max<size_t>(rank, 3);
    const auto spacings = header.numbers({"ElementSpacing", "ElementSize"}, rank, wide);
    const auto offsets = header.numbers({"Offset", "Position", "Origin"}, rank, wide);
    const auto matrix =
        header.numbers({"TransformMatrix", "Rotation", "Orientation"}, rank * rank, wide * wide);
    const size_t rowLength = matrix.size() == wide * wide ? wide : rank;
    glm::dvec3 spacing{0}, origin{0};
    glm::dmat3 directions{1};
    const int axes = std::min(static_cast<int>(rank), 3);
    for (int axis = 0; axis < axes; ++axis) {
        if (!spacings.empty()) spacing[axis] = spacings[axis];
        if (!offsets.empty()) origin[axis] = offsets[axis];
        for (int along = 0; along < axes && !matrix.empty(); ++along)
            directions[axis][along] = matrix[axis * rowLength + along];
    }
    setSpacing(info, spacing);
    const double unit = millimetresPer(header.find({"DistanceUnits"}).value_or("")).value_or(1);
    info.indexToWorld =
        lpsToRas(axisAligned(glm::dvec3{unit}) * affine(directions, origin) * info.indexToWorld);
    info.space = WorldSpace::Ras;
}

VolumeInfo describeMetaImage(const MetaHeader& header) {
    if (const auto type = header.find({"ObjectType"}); type && lowerCase(*type) != "image")
        fail("holds a {}, not an image", excerpt(*type));
    const size_t rank =
        checkedCount("dimensions", parseInteger("NDims", header.required("NDims")), 4);
    auto lengths = parseIntegers("DimSize", header.required("DimSize"), rank);
    lengths.resize(4, 1);
    VolumeInfo info{.size = {lengths[0], lengths[1], lengths[2]},
                    .channels = checkedCount(
                        "channels", header.integer("ElementNumberOfChannels", 1), maxChannels),
                    .frames = checkedCount("frames", lengths[3], maxFrames),
                    .type = metaVoxelType(header.required("ElementType"))};
    placeMetaImage(header, rank, info);
    if (const auto slope = header.numbers({"ElementToIntensityFunctionSlope"}, 1); !slope.empty())
        info.slope = slope[0];
    if (const auto offset = header.numbers({"ElementToIntensityFunctionOffset"}, 1);
        !offset.empty())
        info.intercept = offset[0];
    const auto modality = lowerCase(header.find({"Modality"}).value_or(""));
    if (modality == "met_mod_ct") info.content = Content::Ct;
    if (modality == "met_mod_mr") info.content = Content::Mr;
    if (info.type == VoxelType::U8) nameColorChannels(info);
    return info;
}

std::vector<std::string> metaDataFiles(const MetaHeader& header, const VolumeInfo& info) {
    const auto value = header.required("ElementDataFile");
    auto words = split(value);
    if (words.empty()) fail("its ElementDataFile is empty");
    if (lowerCase(words[0]) == "list") {
        std::vector<std::string> names;
        for (const auto line : split(header.rest(), "\r\n"))
            if (!trim(line).empty()) names.emplace_back(trim(line));
        return names;
    }
    std::vector<int64_t> range;  // first, last and step, of which the later may be left out
    for (; words.size() > 1 && range.size() < 3; words.pop_back()) {
        const auto number = toInteger(words.back());
        if (!number) break;
        range.insert(range.begin(), *number);
    }
    const size_t percent = value.find('%');
    const size_t letter = value.find_first_not_of("0123456789.", percent + 1);
    if (percent == std::string_view::npos || letter == std::string_view::npos ||
        (range.empty() && value[letter] != 'd'))
        return {std::string{value}};
    const int64_t files = checkedProduct(info.frames > 1 ? info.frames : info.size.z);
    if (range.empty()) range.push_back(1);
    if (range.size() < 2) range.push_back(checkedSum(range[0], files) - 1);
    if (range.size() < 3) range.push_back(1);
    return numberedNames({value.begin(), words.back().end()}, range[0], range[1], range[2]);
}

/// How the data lies in each file that holds some.
struct MetaStorage {
    bool binary, compressed;
    VoxelType type;
    int64_t start;           ///< -1 where the data is the end of the file
    int64_t compressedSize;  ///< needed only then; writers understate it

    StreamAt operator()(const SharedStream& file, int64_t bytes) const {
        const int64_t offset =
            start < 0 ? offsetOfLast(*file, compressed ? checkedSum(compressedSize) : bytes)
                      : start;
        if (binary && !compressed) return {file, checkedSum(offset)};
        const auto data = file->mapped().from(offset);
        if (binary) return {inflateStream(deflateWrapper(data.text()), data)};
        return {asciiStream(data, type, bytes / static_cast<int64_t>(byteSize(type)))};
    }
};

std::unique_ptr<VolumeSource> openMetaImage(const OpenRequest& request) {
    const auto file = unzippedInMemory(openFile(request.path));
    const auto whole = file->mapped();
    const MetaHeader header{whole.text()};
    auto info = describeMetaImage(header);

    MetaStorage storage{header.flag({"BinaryData"}, "True"),
                        header.flag({"CompressedData"}, "False"), info.type,
                        header.integer("HeaderSize", 0), header.integer("CompressedDataSize", 0)};
    const bool big = header.flag({"BinaryDataByteOrderMSB", "ElementByteOrderMSB"}, "False");
    const auto order = big ? std::endian::big : std::endian::little;
    auto layout =
        ArrayLayout::packed(info, "cxyzt", 0, storage.binary ? order : std::endian::native);

    const bool local = lowerCase(header.required("ElementDataFile")) == "local";
    if (local && storage.start == 0) storage.start = header.rest().data() - whole.text().data();
    const auto data =
        local ? storage(file, layout.end(info))
              : openDataFiles(request.path, metaDataFiles(header, info), layout.end(info), storage);
    layout.offset = data.offset;
    return arraySource(std::move(info), data.stream, layout);
}

}  // namespace
}  // namespace lucivox

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::openMetaImage};
