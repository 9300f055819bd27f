#pragma once

#include <cmath>
#include <glm/ext/vector_double4.hpp>

#include <lucivox/io/text.hpp>

// Values as they are typed after a flag. Those ending in "In" leave naming the flag to the caller.

namespace lucivox::cli {

[[nodiscard]] inline double numberIn(std::string_view text) {
    const auto number = toNumber(text);
    if (!number || !std::isfinite(*number)) fail("expected a number, but found {}", excerpt(text));
    return *number;
}

template <int Count>
[[nodiscard]] glm::vec<Count, double> vectorIn(std::string_view text) {
    const auto words = split(text, ", ()[]");
    if (words.size() != Count) fail("expected {} numbers with commas between them", Count);
    glm::vec<Count, double> numbers;
    for (int i = 0; i < Count; ++i) numbers[i] = numberIn(words[i]);
    return numbers;
}

template <class Enum>
[[nodiscard]] Enum choiceIn(std::string_view text) {
    return static_cast<Enum>(choose(text, choices(Enum{})));
}

template <class Enum>
[[nodiscard]] Enum parseChoice(std::string_view flag, std::string_view text) {
    return withContext(flag, [&] { return choiceIn<Enum>(text); });
}

}  // namespace lucivox::cli
