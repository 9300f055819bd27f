#include <lucivox/scene/json_fields.hpp>

#include <fmt/ranges.h>

#include <set>

namespace lucivox::json {
namespace {

constexpr int deepestNesting = 64;

std::string compact(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string indented(const Json& value, const std::string& margin) {
    if (!value.is_structured() || value.empty()) return compact(value);
    const std::string inner = margin + "  ";
    std::vector<std::string> parts;
    for (const auto& item : value.items())
        parts.push_back((value.is_object() ? compact(item.key()) + ": " : "") +
                        indented(item.value(), inner));
    if (value.is_array() && value[0].is_number())
        return fmt::format("[{}]", fmt::join(parts, ", "));
    const std::string_view brackets = value.is_array() ? "[]" : "{}";
    return fmt::format("{}\n{}{}\n{}{}", brackets[0], inner, fmt::join(parts, ",\n" + inner),
                       margin, brackets[1]);
}

}  // namespace

Json parse(std::string_view text) {
    std::vector<std::set<std::string>> keys;
    const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > deepestNesting) fail("nested more than {} levels deep", deepestNesting);
        if (event == Json::parse_event_t::object_start) keys.emplace_back();
        if (event == Json::parse_event_t::object_end) keys.pop_back();
        if (event == Json::parse_event_t::key &&
            !keys.back().insert(parsed.get<std::string>()).second)
            fail("the key {} is given twice", compact(parsed));
        return true;
    };
    try {
        return Json::parse(text, check, true, true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        fail("not valid JSON in UTF-8: {}", message.substr(message.find("] ") + 2));
    }
}

std::string pretty(const Json& value) { return indented(value, "") + "\n"; }

void failExpecting(const std::string& path, std::string_view expected, const Json& found) {
    fail("{}expected {}, found {}", path.empty() ? "" : path + ": ", expected,
         compact(found).substr(0, 60));
}

}  // namespace lucivox::json
