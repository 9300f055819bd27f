#include "vtk_legacy.hpp"

#include <algorithm>
#include <cmath>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/ascii_numbers.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "vtk_arrays.hpp"

namespace lucivox {
namespace {

VoxelType legacyVoxelType(std::string_view name) {
    using enum VoxelType;
    return lookUp<VoxelType>("the type", name,
                             {{"unsigned_char", U8},
                              {"char", I8},
                              {"signed_char", I8},
                              {"unsigned_short", U16},
                              {"short", I16},
                              {"unsigned_int", U32},
                              {"int", I32},
                              {"vtkIdType", I32},
                              {"unsigned_long", U64},
                              {"long", I64},
                              {"vtktypeuint32", U32},
                              {"vtktypeint32", I32},
                              {"vtktypeuint64", U64},
                              {"vtktypeint64", I64},
                              {"float", F32},
                              {"double", F64}});
}

/// VTK writes a space in a name as "%20".
std::string unescapedName(std::string_view word) {
    std::string name;
    for (size_t i = 0; i < word.size(); ++i) {
        const auto digits = word.substr(i + 1, 2);
        const bool escape =
            word[i] == '%' && digits.size() == 2 &&
            digits.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
        name += escape ? decodeHex(digits)[0] : word[i];
        if (escape) i += digits.size();
    }
    return name;
}

/// Walks through a file, noting where each array is.
class LegacyScanner {
public:
    explicit LegacyScanner(std::string_view file) : rest_{withoutBom(file)} {
        if (!lowerCase(takeLine(rest_).substr(0, 32)).starts_with("# vtk datafile"))
            fail("is not a VTK file");
        takeLine(rest_);  // the title
        binary =
            lookUp<bool>("the encoding", takeWord(rest_), {{"ASCII", false}, {"BINARY", true}});
        if (lowerCase(takeWord(rest_)) != "dataset") fail("has no DATASET");
        if (const auto kind = takeWord(rest_); lowerCase(kind) != "structured_points")
            fail("holds {}, but only STRUCTURED_POINTS is a volume", excerpt(kind));
        for (auto word = takeWord(rest_); !word.empty(); word = takeWord(rest_))
            scanSection(lowerCase(word.substr(0, 64)));
    }

    bool binary = false;
    VtkGrid grid;
    std::vector<VtkArray> arrays;
    std::vector<std::string_view> data;  ///< of each array
    std::vector<bool> colorFractions;    ///< whether each holds colours as text, from 0 to 1

private:
    void scanSection(const std::string& keyword) {
        if (keyword == "dimensions") {
            const auto points = parseIntegers("DIMENSIONS", takeWords(3), 3);
            grid.extent.points = {points[0], points[1], points[2]};
        } else if (keyword == "extent") {
            grid.extent = VtkExtent::parse(takeWords(6));
        } else if (keyword == "spacing" || keyword == "aspect_ratio") {
            grid.spacing = parseVtkVector("SPACING", takeWords(3));
        } else if (keyword == "origin") {
            grid.origin = parseVtkVector("ORIGIN", takeWords(3));
        } else if (keyword == "direction") {
            grid.directions = parseVtkDirections(takeWords(9));
        } else if (keyword == "point_data" || keyword == "cell_data") {
            place_ = keyword == "point_data" ? VtkArray::Place::Points : VtkArray::Place::Cells;
            tuples_ = takeCount();
        } else if (keyword == "field") {
            scanField();
        } else if (keyword == "metadata") {
            skipMetadata();
        } else if (keyword == "lookup_table") {
            takeWord(rest_);
            takeValues("unsigned_char", checkedProduct(takeCount(), 4));
        } else {
            scanAttribute(keyword);
        }
    }

    void scanAttribute(const std::string& keyword) {
        constexpr int64_t stated = 0;
        auto components = lookUp<int64_t>("the keyword", keyword,
                                          {{"SCALARS", 1},
                                           {"COLOR_SCALARS", stated},
                                           {"VECTORS", 3},
                                           {"NORMALS", 3},
                                           {"TENSORS", 9},
                                           {"TENSORS6", 6},
                                           {"TEXTURE_COORDINATES", stated},
                                           {"GLOBAL_IDS", 1},
                                           {"PEDIGREE_IDS", 1},
                                           {"EDGE_FLAGS", 1}});
        if (tuples_ < 0) fail("has an array before POINT_DATA or CELL_DATA");
        const auto name = takeWord(rest_);
        if (components == stated) components = takeCount();
        const bool colors = keyword == "color_scalars";
        const auto type = colors ? "unsigned_char" : takeWord(rest_);
        if (keyword == "scalars") {
            auto ahead = rest_;
            if (!trim(takeLine(ahead)).empty()) components = takeCount();
            if (nextWordIs("lookup_table")) takeWords(2);
        }
        const size_t before = arrays.size();
        takeArray(name, type, components, tuples_);
        if (arrays.size() == before) return;
        arrays.back().active = colors || keyword == "scalars";
        colorFractions.back() = colors && !binary;
    }

    void scanField() {
        takeWord(rest_);
        for (int64_t left = takeCount(); left > 0; --left) {
            const auto name = takeWord(rest_);
            if (name == "NULL_ARRAY") continue;
            const int64_t components = takeCount(), tuples = takeCount();
            takeArray(name, takeWord(rest_), components, tuples);
            if (!nextWordIs("metadata")) continue;
            takeWord(rest_);
            skipMetadata();
        }
    }

    void takeArray(std::string_view name, std::string_view type, int64_t components,
                   int64_t tuples) {
        lastComponents_ = components;
        const auto lowerType = lowerCase(type);
        const auto values = takeValues(lowerType, checkedProduct(components, tuples));
        if (tuples != tuples_ || lowerType == "bit" || lowerType == "string") return;
        arrays.push_back({unescapedName(name), place_, false, legacyVoxelType(type), components});
        const auto size = arrays.back().sizeIn(grid.extent);
        if (checkedProduct(size.x, size.y, size.z) != tuples)
            fail("has {} values in {}, but its grid has {}x{}x{}", tuples, excerpt(name), size.x,
                 size.y, size.z);
        data.push_back(values);
        colorFractions.push_back(false);
    }

    /// The values that start on the next line.
    std::string_view takeValues(std::string_view type, int64_t count) {
        if (!binary && type != "string") return takeWords(count);
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        takeBytes(1);
        if (type != "string")
            return takeBytes(type == "bit"
                                 ? (count + 7) / 8
                                 : checkedProduct(count, byteSize(legacyVoxelType(type))));
        for (int64_t i = 0; i < count; ++i) skipString();
        return {};
    }

    /// A binary string's length comes first, and its top two bits say how wide that is.
    void skipString() {
        const auto first = loadNumber<uint8_t>(rest_, 0, std::endian::big);
        if (!binary) {
            takeLine(rest_);
            return;
        }
        uint64_t length = first & 0x3fU;
        for (const unsigned char byte : takeBytes(8U >> (first >> 6)).substr(1))
            length = length << 8U | byte;
        takeBytes(length);
    }

    /// It ends at a blank line, but a component's name may be one too.
    void skipMetadata() {
        takeLine(rest_);
        for (auto line = trim(takeLine(rest_)); !line.empty(); line = trim(takeLine(rest_))) {
            const int64_t names = lowerCase(line) == "component_names" ? lastComponents_ : 0;
            for (int64_t i = 0; i < names && !rest_.empty(); ++i) takeLine(rest_);
        }
    }

    std::string_view takeBytes(uint64_t count) {
        if (count > rest_.size())
            fail("is truncated: an array needs {} bytes, but {} are left", count, rest_.size());
        const auto bytes = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return bytes;
    }

    std::string_view takeWords(int64_t count) {
        const auto start = rest_;
        for (int64_t i = 0; i < count; ++i)
            if (takeWord(rest_).empty()) fail("is truncated: it has {} of {} numbers", i, count);
        return start.substr(0, start.size() - rest_.size());
    }

    int64_t takeCount() { return checkedProduct(parseInteger("a count", takeWord(rest_))); }

    [[nodiscard]] bool nextWordIs(std::string_view keyword) const {
        auto ahead = rest_.substr(0, 256);
        return lowerCase(takeWord(ahead)) == keyword;
    }

    std::string_view rest_;
    VtkArray::Place place_ = VtkArray::Place::Points;
    int64_t lastComponents_ = 0;
    int64_t tuples_ = -1;  ///< of the POINT_DATA or CELL_DATA that has begun
};

/// The bytes that a binary file would hold.
SharedStream colorBytes(const Bytes& text, int64_t count) {
    return lazyStream(count, [text, count] {
        const Voxels fractions{
            VoxelType::F32, {count, 1, 1}, asciiStream(text, VoxelType::F32, count)->mapped().data};
        std::string bytes;
        for (const float fraction : fractions.as<float>())
            bytes += static_cast<char>(std::lround(std::clamp(fraction, 0.f, 1.f) * 255));
        return Bytes::own(std::move(bytes));
    });
}

}  // namespace

std::unique_ptr<VolumeSource> openVtkLegacy(const SharedStream& file, std::string_view dataset) {
    const auto whole = file->mapped();
    const LegacyScanner scan{whole.text()};
    VolumeInfo info;
    const size_t index = chooseVtkArray(scan.grid, scan.arrays, dataset, info);
    const auto values = scan.data[index];
    const int64_t offset = values.data() - whole.text().data();
    if (scan.binary) {
        const auto layout = ArrayLayout::packed(info, "cxyzt", offset, std::endian::big);
        return arraySource(std::move(info), file, layout);
    }
    const auto layout = ArrayLayout::packed(info, "cxyzt", 0, std::endian::native);
    const auto text = whole.slice(offset, values.size());
    const int64_t count = info.size.x * info.size.y * info.size.z * info.channels;
    const auto numbers =
        scan.colorFractions[index] ? colorBytes(text, count) : asciiStream(text, info.type, count);
    return arraySource(std::move(info), numbers, layout);
}

}  // namespace lucivox
