#include "segments.hpp"

#include <iconv.h>

#include <glm/common.hpp>
#include <map>

#include <lucivox/core/lab_color.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox::dicom {
namespace {

/// As far as it is text in the declared character set.
std::string inUtf8(std::string text, std::string_view characterSet) {
    static const std::map<std::string_view, const char*> names{{"ISO_IR 100", "ISO-8859-1"},
                                                               {"ISO_IR 101", "ISO-8859-2"},
                                                               {"ISO_IR 144", "ISO-8859-5"},
                                                               {"GB18030", "GB18030"}};
    const auto name = names.find(characterSet);
    std::string converted(4 * text.size(), 0);
    char *from = text.data(), *to = converted.data();
    size_t left = text.size(), room = converted.size();
    iconv_t converter = iconv_open("UTF-8", name == names.end() ? "UTF-8" : name->second);
    if (reinterpret_cast<intptr_t>(converter) == -1)
        fail("is in {}, which this system cannot convert", characterSet);
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    converted.resize(converted.size() - room);
    return converted;
}

}  // namespace

std::vector<LabelInfo> segmentsOf(const DataSet& data) {
    std::vector<LabelInfo> labels;
    for (const std::string_view item : data.items(Tag::Segments)) {
        const DataSet segment = data.parseItem(Tag::Segments, item);
        const auto number = segment.integer(Tag::SegmentNumber);
        if (!number) continue;
        LabelInfo& label = labels.emplace_back(*number);
        label.name = printable(
            inUtf8(std::string{segment.text(Tag::SegmentLabel)}, data.text(Tag::CharacterSet)));
        if (const auto lab = segment.words(Tag::SegmentColor); lab.size() == 3)
            label.color = clamp(
                labToRgb({lab[0] / 655.35, lab[1] / 257.0 - 128, lab[2] / 257.0 - 128}), 0.0, 1.0);
    }
    return labels;
}

}  // namespace lucivox::dicom
