#include "siemens_header.hpp"

#include <lucivox/io/bytes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox::dicom {

std::vector<double> siemensNumbers(std::string_view header, std::string_view field) {
    if (!header.starts_with("SV10")) return {};
    const auto word = [&](uint64_t at) {
        return loadNumber<uint32_t>(header, at, std::endian::little);
    };
    const auto textAt = [&](uint64_t at, uint64_t length) {
        requireBytes(header.size(), at, length);
        const auto text = header.substr(at, length);
        return text.substr(0, text.find('\0'));
    };
    constexpr uint64_t nameLength = 64, itemCountAt = 76, fieldHead = 84, itemHead = 16;

    std::vector<double> numbers;
    uint64_t at = 16;
    for (uint32_t fields = word(8); fields > 0 && numbers.empty(); --fields) {
        const bool wanted = textAt(at, nameLength) == field;
        uint32_t items = word(at + itemCountAt);
        for (at += fieldHead; items > 0; --items) {
            const uint64_t length = word(at + 4);
            if (const auto number = toNumber(textAt(at + itemHead, length)); wanted && number)
                numbers.push_back(*number);
            at += itemHead + (length + 3) / 4 * 4;
        }
    }
    return numbers;
}

}  // namespace lucivox::dicom
