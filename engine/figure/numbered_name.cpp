#include <lucivox/figure/numbered_name.hpp>

#include <optional>

#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

std::optional<NumberedName> splitAtPlace(const std::filesystem::path& pattern) {
    const std::string& text = pattern.native();
    std::optional<NumberedName> found;
    for (size_t at = text.find('%', text.rfind('/') + 1); at != std::string::npos;
         at = text.find('%', at + 1)) {
        const size_t end = text.find_first_not_of("0123456789", at + 1);
        // Not "%20d", which is how a space looks in an address.
        const bool isWidth = end - at <= 2 || (end - at == 3 && text[at + 1] == '0');
        if (end == std::string::npos || text[end] != 'd' || !isWidth) continue;
        if (found) fail("{}: has two places for the frame's number", text);
        found = {text.substr(0, at), text.substr(end + 1),
                 static_cast<int>(toInteger(text.substr(at + 1, end - at - 1)).value_or(1))};
    }
    return found;
}

}  // namespace

bool NumberedName::hasPlace(const std::filesystem::path& pattern) {
    return splitAtPlace(pattern).has_value();
}

NumberedName NumberedName::from(const std::filesystem::path& pattern) {
    return splitAtPlace(pattern).value_or(
        NumberedName{(pattern.parent_path() / pattern.stem()).string() + "-", pattern.extension()});
}

std::filesystem::path NumberedName::operator()(int frame) const {
    return fmt::format("{}{:0{}}{}", before, frame, digits, after);
}

}  // namespace lucivox
