#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <lucivox/core/error.hpp>

namespace lucivox {

inline constexpr std::string_view blanks = " \t\r\n\v\f";

[[nodiscard]] inline bool isBlank(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);
/// Changes ASCII letters only, whatever the locale.
[[nodiscard]] std::string lowerCase(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);

/// The non-empty pieces between any of the `separators`. They point into `text`.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text,
                                                  std::string_view separators = blanks);

/// `text` without the byte order mark that some editors put first.
[[nodiscard]] std::string_view withoutBom(std::string_view text);

/// Removes the first line from `text`, and returns it without its ending: LF, CRLF or CR.
std::string_view takeLine(std::string_view& text);

/// Removes the first word from `text`, and the blanks before it. Empty at the end of the text.
std::string_view takeWord(std::string_view& text);

/// Orders "z2" before "z10", ignoring letter case except to break ties.
[[nodiscard]] bool naturalLess(std::string_view a, std::string_view b);

/// Text from a file, safe for a terminal: control characters become '?'.
[[nodiscard]] std::string printable(std::string_view text);

/// Text from a file, cut short and put in quotes for a message.
[[nodiscard]] std::string excerpt(std::string_view text);

/// The number that is the whole of `text`, blanks aside. The locale plays no part.
[[nodiscard]] std::optional<double> toNumber(std::string_view text);
[[nodiscard]] std::optional<int64_t> toInteger(std::string_view text);

/// As above, but these fail with a message that starts with `what`.
[[nodiscard]] double parseNumber(std::string_view what, std::string_view text);
[[nodiscard]] int64_t parseInteger(std::string_view what, std::string_view text);

/// Numbers set apart by blanks, commas, backslashes or brackets; exactly `count`, if that is given.
[[nodiscard]] std::vector<double> parseNumbers(std::string_view what, std::string_view text,
                                               std::optional<size_t> count = {});
[[nodiscard]] std::vector<int64_t> parseIntegers(std::string_view what, std::string_view text,
                                                 std::optional<size_t> count = {});

/// The bytes that pairs of hexadecimal digits spell. Blanks are passed over.
[[nodiscard]] std::string decodeHex(std::string_view digits);

/// The value for `name`, in any letter case, in a table. Fails with the choices if it has none.
template <class Value>
[[nodiscard]] Value lookUp(std::string_view what, std::string_view name,
                           std::initializer_list<std::pair<std::string_view, Value>> table) {
    const auto wanted = lowerCase(trim(name));
    std::vector<std::string> known;
    for (const auto& [key, value] : table) {
        if (lowerCase(key) == wanted) return value;
        known.emplace_back(key);
    }
    constexpr size_t longestName = 100;
    fail("{} {} is not supported; {}", what, excerpt(name),
         suggest(wanted.substr(0, longestName), known));
}

}  // namespace lucivox
