#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tags.hpp"

namespace lucivox::dicom {

struct Encoding {
    bool explicitVr = true;
    bool bigEndian = false;
};

/// An attribute, as a view of the file's bytes.
struct Element {
    Tag tag{};
    std::string_view vr;     ///< empty where implicit
    std::string_view value;  ///< the items, for a sequence or encapsulated pixels
    bool delimited = false;  ///< of undefined length
};

/// One level of attributes. Sequences are parsed when they are asked for.
class DataSet {
public:
    DataSet() = default;
    explicit DataSet(Encoding encoding) : encoding_{encoding} {}

    /// Takes attributes off the front of `bytes`, up to the pixels or the end of `lastGroup`.
    /// Those before a fault are kept when it throws.
    void parse(std::string_view& bytes, uint16_t lastGroup = 0xffff);

    [[nodiscard]] Encoding encoding() const { return encoding_; }
    [[nodiscard]] const Element* find(Tag tag) const;

    /// Without padding; empty where absent.
    [[nodiscard]] std::string_view text(Tag tag) const;

    /// The values of a decimal or integer string; none if any is not a finite number.
    [[nodiscard]] std::vector<double> numbers(Tag tag) const;
    [[nodiscard]] std::optional<double> number(Tag tag) const;

    /// The first value of a binary unsigned attribute.
    [[nodiscard]] std::optional<uint32_t> integer(Tag tag) const;
    [[nodiscard]] std::vector<uint16_t> words(Tag tag) const;

    /// The bytes of each item of a sequence, or each fragment of encapsulated pixels.
    [[nodiscard]] std::vector<std::string_view> items(Tag tag) const;
    [[nodiscard]] DataSet parseItem(Tag sequence, std::string_view item) const;

    /// Empty where there is none.
    [[nodiscard]] DataSet firstItem(Tag sequence) const;

private:
    Encoding encoding_;
    std::vector<Element> elements_;
};

/// How the attribute at the front of `bytes` is written. Files often differ from what they declare.
[[nodiscard]] Encoding encodingAt(std::string_view bytes);

}  // namespace lucivox::dicom
