#include "data_set.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <lucivox/io/text.hpp>

namespace lucivox::dicom {
namespace {

constexpr uint32_t undefinedLength = 0xffff'ffff;
constexpr int deepestNesting = 32;
constexpr size_t mostElements = 1 << 20;

uint32_t unsignedFrom(std::string_view bytes, bool bigEndian) {
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
        value = value << 8 | static_cast<uint8_t>(bytes[bigEndian ? i : bytes.size() - 1 - i]);
    return value;
}

bool isVr(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
}

bool hasLongLength(std::string_view vr) {
    if (vr[0] == 'O' || vr == "SQ" || vr == "SV") return true;
    return vr[0] == 'U' && vr != "UI" && vr != "UL" && vr != "US";
}

/// The items of a sequence of unknown type are implicit little-endian (PS3.5, 6.2.2).
Encoding encodingInside(const Element& element, Encoding outside) {
    return element.vr == "UN" ? Encoding{.explicitVr = false} : outside;
}

Element takeElement(std::string_view& bytes, Encoding encoding, int depth) {
    const auto take = [&](size_t count) {
        if (bytes.size() < count) fail("is truncated: it ends inside an attribute");
        const auto front = bytes.substr(0, count);
        bytes.remove_prefix(count);
        return front;
    };
    const auto takeUnsigned = [&](size_t count) {
        return unsignedFrom(take(count), encoding.bigEndian);
    };
    const uint32_t group = takeUnsigned(2), number = takeUnsigned(2);
    Element element{.tag = static_cast<Tag>(group << 16 | number)};
    size_t lengthBytes = 4;
    // Some writers slip into implicit VR inside private sequences.
    if (encoding.explicitVr && group != 0xfffe && bytes.size() >= 2 && isVr(bytes.substr(0, 2))) {
        element.vr = take(2);
        if (hasLongLength(element.vr))
            take(2);
        else
            lengthBytes = 2;
    }
    const uint32_t length = takeUnsigned(lengthBytes);
    if (element.tag == Tag::ItemEnd || element.tag == Tag::SequenceEnd) return element;
    if (length != undefinedLength) {
        if (length > bytes.size())
            fail("is truncated: attribute ({:04X},{:04X}) has {} of its {} bytes", group, number,
                 bytes.size(), length);
        element.value = take(length);
        return element;
    }

    if (depth == deepestNesting) fail("nests sequences more than {} deep", deepestNesting / 2);
    element.delimited = true;
    const Tag end = element.tag == Tag::Item ? Tag::ItemEnd : Tag::SequenceEnd;
    const std::string_view start = bytes;
    do {
        element.value = start.substr(0, start.size() - bytes.size());
    } while (takeElement(bytes, encodingInside(element, encoding), depth + 1).tag != end);
    return element;
}

std::string_view withoutPadding(std::string_view text) {
    constexpr std::string_view padding{" \0", 2};
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

}  // namespace

void DataSet::parse(std::string_view& bytes, uint16_t lastGroup) {
    while (!bytes.empty() && unsignedFrom(bytes.substr(0, 2), encoding_.bigEndian) <= lastGroup) {
        if (elements_.size() == mostElements) fail("has more than {} attributes", mostElements);
        const Tag tag = elements_.emplace_back(takeElement(bytes, encoding_, 0)).tag;
        if (tag >= Tag::FloatPixels && tag <= Tag::Pixels) return;
    }
}

const Element* DataSet::find(Tag tag) const {
    const auto found = std::ranges::find(elements_, tag, &Element::tag);
    return found == elements_.end() ? nullptr : &*found;
}

std::string_view DataSet::text(Tag tag) const {
    const Element* element = find(tag);
    return element ? withoutPadding(element->value) : "";
}

std::vector<double> DataSet::numbers(Tag tag) const {
    std::vector<double> values;
    for (const auto piece : split(text(tag), "\\")) {
        std::string word{piece};
        std::ranges::replace(word, ',', '.');  // written under a European locale
        const auto value = toNumber(word);
        if (!value || !std::isfinite(*value)) return {};
        values.push_back(*value);
    }
    return values;
}

std::optional<double> DataSet::number(Tag tag) const {
    const auto values = numbers(tag);
    return values.empty() ? std::nullopt : std::optional{values[0]};
}

std::optional<uint32_t> DataSet::integer(Tag tag) const {
    const Element* element = find(tag);
    if (!element || element->value.size() < 2) return std::nullopt;
    const size_t width = element->vr == "US" ? 2 : 4;
    return unsignedFrom(element->value.substr(0, width), encoding_.bigEndian);
}

std::vector<uint16_t> DataSet::words(Tag tag) const {
    const Element* element = find(tag);
    std::vector<uint16_t> values(element ? element->value.size() / 2 : 0);
    for (size_t i = 0; i < values.size(); ++i)
        values[i] = unsignedFrom(element->value.substr(2 * i, 2), encoding_.bigEndian);
    return values;
}

std::vector<std::string_view> DataSet::items(Tag tag) const {
    std::vector<std::string_view> values;
    const Element* sequence = find(tag);
    for (std::string_view rest = sequence ? sequence->value : ""; !rest.empty();) {
        const Element item = takeElement(rest, encodingInside(*sequence, encoding_), 0);
        if (item.tag == Tag::SequenceEnd) break;
        if (item.tag != Tag::Item) fail("is damaged: a sequence holds something other than items");
        values.push_back(item.value);
    }
    return values;
}

DataSet DataSet::parseItem(Tag sequence, std::string_view item) const {
    DataSet inside{encodingInside(*find(sequence), encoding_)};
    inside.parse(item);
    return inside;
}

DataSet DataSet::firstItem(Tag sequence) const {
    const auto all = items(sequence);
    return all.empty() ? DataSet{} : parseItem(sequence, all[0]);
}

Encoding encodingAt(std::string_view bytes) {
    if (bytes.size() < 6 || !isVr(bytes.substr(4, 2))) return {.explicitVr = false};
    // The first group number is small, so its high byte is zero.
    return {.bigEndian = bytes[0] == 0 && bytes[1] != 0};
}

}  // namespace lucivox::dicom
