#include <lucivox/io/text.hpp>

#include <algorithm>
#include <charconv>

namespace lucivox {
namespace {

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
char lowerLetter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Removes the digits at the front, and returns them without leading zeros.
std::string_view takeDigits(std::string_view& text) {
    auto digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    while (digits.starts_with('0')) digits.remove_prefix(1);
    return digits;
}

template <class Number>
std::optional<Number> wholeNumber(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && end == text.end() ? std::optional{number} : std::nullopt;
}

template <class Number>
std::vector<Number> parseList(Number (*parse)(std::string_view, std::string_view),
                              std::string_view what, std::string_view text,
                              std::optional<size_t> count) {
    std::vector<Number> numbers;
    for (const auto word : split(text, " \t\r\n,\\()[]")) numbers.push_back(parse(what, word));
    if (count && numbers.size() != *count)
        fail("{}: expected {} numbers, but found {}", what, *count, excerpt(text));
    return numbers;
}

}  // namespace

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string lowerCase(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const size_t end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::string_view withoutBom(std::string_view text) {
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string_view takeLine(std::string_view& text) {
    const auto endsLine = [](char letter) { return letter == '\n' || letter == '\r'; };
    const std::string_view line{text.begin(), std::ranges::find_if(text, endsLine)};
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::string_view takeWord(std::string_view& text) {
    const auto* start = std::ranges::find_if_not(text, isBlank);
    const std::string_view word{start, std::find_if(start, text.end(), isBlank)};
    text = {word.end(), text.end()};
    return word;
}

bool naturalLess(std::string_view a, std::string_view b) {
    auto left = a, right = b;
    while (!left.empty() && !right.empty()) {
        if (isDigit(left[0]) && isDigit(right[0])) {
            const auto x = takeDigits(left), y = takeDigits(right);
            if (x != y) return std::pair{x.size(), x} < std::pair{y.size(), y};
            continue;
        }
        const char x = lowerLetter(left[0]), y = lowerLetter(right[0]);
        if (x != y) return std::char_traits<char>::lt(x, y);
        left.remove_prefix(1);
        right.remove_prefix(1);
    }
    return left.empty() && right.empty() ? a < b : left.empty();
}

std::string printable(std::string_view text) {
    std::string safe;
    for (const unsigned char byte : text) {
        const bool endsC1Control = byte >= 0x80 && byte < 0xa0 && safe.ends_with('\xc2');
        if (endsC1Control) safe.pop_back();
        safe += byte < ' ' || byte == 0x7f || endsC1Control ? '?' : static_cast<char>(byte);
    }
    return safe;
}

std::string excerpt(std::string_view text) {
    constexpr size_t longest = 60;
    text = trim(text);
    return fmt::format("\"{}{}\"", printable(text.substr(0, longest)),
                       text.size() > longest ? "..." : "");
}

std::optional<double> toNumber(std::string_view text) { return wholeNumber<double>(text); }
std::optional<int64_t> toInteger(std::string_view text) { return wholeNumber<int64_t>(text); }

double parseNumber(std::string_view what, std::string_view text) {
    if (const auto number = toNumber(text)) return *number;
    fail("{}: expected a number, but found {}", what, excerpt(text));
}

int64_t parseInteger(std::string_view what, std::string_view text) {
    if (const auto number = toInteger(text)) return *number;
    fail("{}: expected a whole number, but found {}", what, excerpt(text));
}

std::vector<double> parseNumbers(std::string_view what, std::string_view text,
                                 std::optional<size_t> count) {
    return parseList(parseNumber, what, text, count);
}

std::vector<int64_t> parseIntegers(std::string_view what, std::string_view text,
                                   std::optional<size_t> count) {
    return parseList(parseInteger, what, text, count);
}

std::string decodeHex(std::string_view digits) {
    std::string bytes, pair;
    for (const char digit : digits) {
        if (isBlank(digit)) continue;
        pair += digit;
        if (pair.size() < 2) continue;
        uint8_t byte = 0;
        if (std::from_chars(pair.data(), pair.data() + 2, byte, 16).ptr != pair.data() + 2)
            fail("expected hexadecimal digits, but found {}", excerpt(pair));
        bytes += static_cast<char>(byte);
        pair.clear();
    }
    if (!pair.empty()) fail("has an odd number of hexadecimal digits");
    return bytes;
}

}  // namespace lucivox
