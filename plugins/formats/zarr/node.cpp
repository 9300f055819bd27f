#include "node.hpp"

#include <algorithm>

#include <lucivox/io/bytes.hpp>

namespace lucivox::zarr {
namespace {

/// Python writes NaN and Infinity bare, which JSON does not allow; this puts them in quotes.
std::string quoteNonFinite(std::string_view text) {
    std::string json;
    bool inString = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const auto rest = text.substr(i);
        if (!inString && (rest.starts_with("NaN") || rest.starts_with("Infinity") ||
                          rest.starts_with("-Infinity"))) {
            const auto word = rest.substr(0, rest.find_first_of(",]} \r\n"));
            json += fmt::format("\"{}\"", word);
            i += word.size() - 1;
            continue;
        }
        json += text[i];
        if (text[i] == '"') inString = !inString;
        if (inString && text[i] == '\\' && i + 1 < text.size()) json += text[++i];
    }
    return json;
}

/// Null where there is no such file.
Json readJson(const std::filesystem::path& path) {
    if (std::error_code ignored; !exists(path, ignored)) return {};
    return withContext((path.parent_path().filename() / path.filename()).native(), [&] {
        const auto limitDepth = [](int depth, Json::parse_event_t, const Json&) {
            if (constexpr int deepest = 64; depth > deepest)
                fail("nests more than {} deep", deepest);
            return true;
        };
        auto json = Json::parse(quoteNonFinite(mapFile(path).text()), limitDepth, false);
        if (!json.is_object()) fail("is damaged: it is not a JSON object");
        return json;
    });
}

}  // namespace

std::optional<Node> readNode(const std::filesystem::path& folder) {
    Node node{.folder = folder};
    if (Json metadata = readJson(folder / "zarr.json"); !metadata.is_null()) {
        node.version = 3;
        node.attributes = member(metadata, "attributes");
        if (textMember(metadata, "node_type") == "array") node.array = std::move(metadata);
    } else {
        node.array = readJson(folder / ".zarray");
        node.attributes = readJson(folder / ".zattrs");
        if (node.array.is_null() && node.attributes.is_null() &&
            readJson(folder / ".zgroup").is_null())
            return std::nullopt;
    }
    if (const Json ome = member(node.attributes, "ome"); ome.is_object())
        node.attributes.update(ome);
    return node;
}

const Json& member(const Json& object, const char* key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::string textMember(const Json& object, const char* key) {
    const Json& value = member(object, key);
    return value.is_string() ? value.get<std::string>() : "";
}

std::vector<int64_t> integersMember(const Json& object, const char* key) {
    const Json& list = member(object, key);
    constexpr size_t mostDimensions = 32;
    if (!list.is_array() || list.size() > mostDimensions ||
        !std::ranges::all_of(list, &Json::is_number_unsigned))
        fail("\"{}\" is not a list of up to {} whole numbers", key, mostDimensions);
    return list.get<std::vector<int64_t>>();
}

}  // namespace lucivox::zarr
