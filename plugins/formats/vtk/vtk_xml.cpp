#include "vtk_xml.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <pugixml.hpp>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/array_source.hpp>
#include <lucivox/io/ascii_numbers.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "vtk_arrays.hpp"
#include "vtk_pieces.hpp"
#include "vtk_xml_data.hpp"

namespace lucivox {
namespace {

struct XmlArray {
    VtkArray array;
    pugi::xml_node node;
};

/// The arrays of numbers in a Piece or, with the prefix "P", in a PImageData.
std::vector<XmlArray> arraysIn(pugi::xml_node parent, const std::string& prefix = "") {
    std::vector<XmlArray> arrays;
    for (const auto place : {VtkArray::Place::Points, VtkArray::Place::Cells}) {
        const auto group = parent.child(
            (prefix + (place == VtkArray::Place::Points ? "PointData" : "CellData")).c_str());
        for (const auto node : group.children()) {
            const auto typeText = lowerCase(node.attribute("type").value());
            const std::string name = node.attribute("Name").value();
            if (const auto type = typeNamed(typeText)) {
                const auto* components = node.attribute("NumberOfComponents").as_string("1");
                arrays.push_back({{name, place, name == group.attribute("Scalars").value(), *type,
                                   parseInteger("NumberOfComponents", components)},
                                  node});
            }
        }
    }
    return arrays;
}

/// A file's XML. Appended data is not XML, so the parser sees only what comes before it.
class VtkDocument {
public:
    explicit VtkDocument(SharedStream file) : file_{std::move(file)} {
        const auto [length, appended] = measureXml(file_->mapped().text());
        appendedStart_ = appended;
        const std::string_view closing = appended ? "</AppendedData></VTKFile>" : "";
        auto memory = allocateBytes(length + closing.size());
        file_->read(0, {memory.get(), length});
        std::ranges::copy(std::as_bytes(std::span{closing}), memory.get() + length);
        text_ = {memory, length + closing.size()};
        const auto result = xml_.load_buffer_inplace(memory.get(), text_.size,
                                                     pugi::parse_escapes | pugi::parse_trim_pcdata,
                                                     pugi::encoding_utf8);
        if (!result)
            fail("its XML is damaged or truncated at byte {}: {}", result.offset,
                 result.description());
        if (!root()) fail("has no VTKFile element");
    }

    [[nodiscard]] pugi::xml_node root() const { return xml_.child("VTKFile"); }

    [[nodiscard]] VtkPiece piece(pugi::xml_node node, const XmlArray& data, VolumeInfo info) const {
        const auto extent = VtkExtent::parse(node.attribute("Extent").value());
        info.size = data.array.sizeIn(extent);
        auto layout = ArrayLayout::packed(info, "cxyzt", 0, encoding().order);
        const auto format = lowerCase(data.node.attribute("format").value());
        StreamAt values;
        if (format == "ascii") {
            layout.order = std::endian::native;
            values.stream =
                asciiStream(textOf(data.node), info.type,
                            layout.end(info) / static_cast<int64_t>(byteSize(info.type)));
        } else if (format == "binary") {
            values = inlineData(data.node, layout.end(info));
        } else if (format == "appended") {
            values = appendedData(data.node, layout.end(info));
        } else {
            fail("an array's format is {}; expected ascii, binary or appended", excerpt(format));
        }
        layout.offset = values.offset;
        return {extent.first, arraySource(std::move(info), values.stream, layout)};
    }

private:
    /// The length of the XML, and where appended data starts, if there is any.
    static std::pair<size_t, std::optional<int64_t>> measureXml(std::string_view file) {
        const size_t tag = file.find("<AppendedData");
        if (tag == std::string_view::npos) return {file.size(), std::nullopt};
        const size_t end = file.find('>', tag), mark = file.find('_', end);
        if (mark == std::string_view::npos)
            fail("is truncated where its appended data should start");
        return {end + 1, mark + 1};
    }

    [[nodiscard]] VtkEncoding encoding() const {
        const auto attribute = [&](const char* name, const char* otherwise) {
            return root().attribute(name).as_string(otherwise);
        };
        using enum VtkEncoding::Compressor;
        return {lookUp<std::endian>(
                    "byte_order", attribute("byte_order", "LittleEndian"),
                    {{"LittleEndian", std::endian::little}, {"BigEndian", std::endian::big}}),
                lookUp<size_t>("header_type", attribute("header_type", "UInt32"),
                               {{"UInt32", 4}, {"UInt64", 8}}),
                lookUp<VtkEncoding::Compressor>("compressor", attribute("compressor", ""),
                                                {{"", None},
                                                 {"vtkZLibDataCompressor", Zlib},
                                                 {"vtkLZ4DataCompressor", Lz4},
                                                 {"vtkLZMADataCompressor", Lzma}})};
    }

    /// Parsed in place, an element's text lies within `text_`.
    [[nodiscard]] Bytes textOf(pugi::xml_node node) const {
        const std::string_view text = node.child_value();
        if (text.empty()) fail("an array has no data");
        return text_.slice(text.data() - text_.text().data(), text.size());
    }

    [[nodiscard]] StreamAt inlineData(pugi::xml_node node, int64_t bytes) const {
        auto letters = textOf(node);
        if (const auto text = letters.text(); std::ranges::any_of(
                blanks, [&](char blank) { return text.find(blank) != std::string_view::npos; })) {
            std::string joined{text};
            std::erase_if(joined, isBlank);
            letters = Bytes::own(std::move(joined));
        }
        auto stored = encoding();
        stored.base64 = true;
        return vtkArrayData(memoryStream(letters), 0, stored, bytes);
    }

    [[nodiscard]] StreamAt appendedData(pugi::xml_node node, int64_t bytes) const {
        if (!appendedStart_) fail("has no AppendedData element");
        auto stored = encoding();
        stored.base64 =
            lookUp<bool>("the encoding", root().child("AppendedData").attribute("encoding").value(),
                         {{"base64", true}, {"raw", false}});
        const int64_t offset = parseInteger("offset", node.attribute("offset").value());
        return vtkArrayData(file_, checkedSum(*appendedStart_, offset), stored, bytes);
    }

    SharedStream file_;
    Bytes text_;
    std::optional<int64_t> appendedStart_;
    pugi::xml_document xml_;
};

VtkGrid gridOf(pugi::xml_node image) {
    return {VtkExtent::parse(image.attribute("WholeExtent").value()),
            parseVtkVector("Origin", image.attribute("Origin").as_string("0 0 0")),
            parseVtkVector("Spacing", image.attribute("Spacing").as_string("1 1 1")),
            parseVtkDirections(image.attribute("Direction").as_string("1 0 0 0 1 0 0 0 1"))};
}

/// Adds the pieces in a .vti that hold the `namesake`th array like `wanted`.
void addPieces(const VtkDocument& document, const VtkArray& wanted, int64_t namesake,
               const VolumeInfo& info, std::vector<VtkPiece>& pieces) {
    for (const auto node : document.root().child("ImageData").children("Piece")) {
        const auto points = VtkExtent::parse(node.attribute("Extent").value()).points;
        if (any(equal(points, Index3{0}))) continue;  // a process that had no share
        auto arrays = arraysIn(node);
        std::erase_if(arrays, [&](const XmlArray& other) { return !other.array.isLike(wanted); });
        if (std::ssize(arrays) <= namesake)
            fail("a piece lacks the array {}", excerpt(wanted.name));
        if (pieces.size() == 4096) fail("has more than 4096 pieces");
        pieces.push_back(document.piece(node, arrays[namesake], info));
    }
}

}  // namespace

std::unique_ptr<VolumeSource> openVtkXml(const SharedStream& file, const OpenRequest& request) {
    const VtkDocument document{file};
    const auto parallel = document.root().child("PImageData");
    const auto image = parallel ? parallel : document.root().child("ImageData");
    if (!image)
        fail("holds {}, but only ImageData is a volume",
             excerpt(document.root().attribute("type").value()));

    std::vector<VtkArray> arrays;
    for (const auto& found : parallel ? arraysIn(image, "P") : arraysIn(image.child("Piece")))
        arrays.push_back(found.array);
    const auto grid = gridOf(image);
    VolumeInfo info;
    const size_t index = chooseVtkArray(grid, arrays, request.options.dataset, info);
    const auto& array = arrays[index];
    const int64_t namesake = std::ranges::count_if(
        std::span{arrays}.first(index), [&](const VtkArray& other) { return other.isLike(array); });

    const VolumeInfo ofPiece{.channels = info.channels, .type = info.type};
    std::vector<VtkPiece> pieces;
    addPieces(document, array, namesake, ofPiece, pieces);
    for (const auto node : parallel.children("Piece")) {
        const std::string_view source = node.attribute("Source").value();
        if (source.empty()) continue;
        const auto path = request.path.parent_path() / source;
        withContext("its piece " + path.string(), [&] {
            // Mapped, so that thousands of pieces hold no descriptors open.
            addPieces(VtkDocument{memoryStream(mapFile(path))}, array, namesake, ofPiece, pieces);
        });
    }
    for (auto& piece : pieces) piece.first -= grid.extent.first;
    return joinVtkPieces(std::move(info), std::move(pieces));
}

}  // namespace lucivox
