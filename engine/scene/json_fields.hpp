#pragma once

// Reads and writes structs as JSON from one list of their keys:
//     void fields(auto& field, Box& box) { field("min", box.min); field("max", box.max); }
// An enum lists its names in `choices(Enum)`, and a struct kept as one row of numbers lists them
// in `row(Struct&)`. Reading refuses unknown keys; writing leaves out defaults.

#include <algorithm>
#include <cmath>
#include <glm/ext/vector_double3.hpp>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>

#include <lucivox/core/error.hpp>

namespace lucivox::json {

using Json = nlohmann::ordered_json;

/// Accepts comments and a byte-order mark. Fails with the line and column of a mistake.
[[nodiscard]] Json parse(std::string_view text);

/// Indented, with each row of numbers on one line.
[[nodiscard]] std::string pretty(const Json& value);

[[noreturn]] void failExpecting(const std::string& path, std::string_view expected,
                                const Json& found);

template <class T>
concept List = requires(T list) { list.emplace_back(); };
template <class T>
concept Optional = requires(T optional) { optional.has_value(); };
template <class T>
concept Vector = requires { typename T::bool_type; };

/// Specialise for a type with a form of its own, giving `read` and `write`.
template <class T>
struct Form;

template <class T>
void read(const Json& from, T& into, const std::string& path);
template <class T>
Json write(const T& value);

template <class T>
void readObject(const Json& from, T& into, const std::string& path) {
    if (!from.is_object()) failExpecting(path, "an object", from);
    const std::string prefix = path.empty() ? "" : path + ".";
    std::vector<std::string> known;
    auto field = [&](const char* key, auto& member) {
        known.emplace_back(key);
        if (from.contains(key) && !from[key].is_null()) read(from[key], member, prefix + key);
    };
    fields(field, into);
    for (const auto& item : from.items())
        if (std::ranges::find(known, item.key()) == known.end())
            fail("{}{}: unknown key; {}", prefix, item.key(), suggest(item.key(), known));
}

template <class T>
void readRow(const Json& from, const std::vector<T*>& numbers, const std::string& path) {
    if (!from.is_array() || from.size() != numbers.size())
        failExpecting(path, fmt::format("a list of {} numbers", numbers.size()), from);
    for (size_t i = 0; i < numbers.size(); ++i) read(from[i], *numbers[i], path);
}

template <Vector T>
auto row(T& vector) {
    std::vector<typename T::value_type*> numbers(T::length());
    for (int i = 0; i < T::length(); ++i) numbers[i] = &vector[i];
    return numbers;
}

template <class T>
void read(const Json& from, T& into, const std::string& path) {
    if constexpr (requires { sizeof(Form<T>); }) {
        Form<T>::read(from, into, path);
    } else if constexpr (std::is_same_v<T, bool>) {
        if (!from.is_boolean()) failExpecting(path, "true or false", from);
        into = from.get<bool>();
    } else if constexpr (std::is_arithmetic_v<T>) {
        if (!from.is_number()) failExpecting(path, "a number", from);
        const auto number = from.get<double>();
        const auto limit = static_cast<double>(std::numeric_limits<T>::max());
        if (std::is_integral_v<T> && (number != std::floor(number) || std::abs(number) >= limit))
            failExpecting(path, "a whole number of a sensible size", from);
        into = from.get<T>();
    } else if constexpr (std::is_same_v<T, std::string>) {
        if (!from.is_string()) failExpecting(path, "text in quotes", from);
        into = from.get<std::string>();
    } else if constexpr (std::is_enum_v<T>) {
        std::string name;
        read(from, name, path);
        into = withContext(path, [&] { return static_cast<T>(choose(name, choices(T{}))); });
    } else if constexpr (Optional<T>) {
        read(from, into.emplace(), path);
    } else if constexpr (List<T>) {
        if (!from.is_array()) failExpecting(path, "a list", from);
        into.clear();
        for (size_t i = 0; i < from.size(); ++i)
            read(from[i], into.emplace_back(), fmt::format("{}[{}]", path, i));
    } else if constexpr (requires { row(into); }) {
        readRow(from, row(into), path);
    } else {
        readObject(from, into, path);
    }
}

template <class T>
Json writeAllFields(T value) {
    Json object = Json::object();
    auto field = [&](const char* key, const auto& member) { object[key] = write(member); };
    fields(field, value);
    return object;
}

template <class T>
Json write(const T& value) {
    if constexpr (requires { sizeof(Form<T>); }) {
        return Form<T>::write(value);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        return choices(value).at(static_cast<size_t>(value));
    } else if constexpr (Optional<T>) {
        return value ? write(*value) : Json{};
    } else if constexpr (List<T>) {
        Json list = Json::array();
        for (const auto& item : value) list.push_back(write(item));
        return list;
    } else if constexpr (requires(T copy) { row(copy); }) {
        T copy = value;
        Json list = Json::array();
        for (const auto* number : row(copy)) list.push_back(*number);
        return list;
    } else {
        Json object = writeAllFields(value);
        const Json defaults = writeAllFields(T{});
        for (const auto& item : defaults.items())
            if (object[item.key()] == item.value()) object.erase(item.key());
        return object;
    }
}

}  // namespace lucivox::json
