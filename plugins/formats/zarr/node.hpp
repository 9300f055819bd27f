#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

namespace lucivox::zarr {

using Json = nlohmann::json;

/// A group or an array, of Zarr version 2 or 3.
struct Node {
    std::filesystem::path folder;
    int version = 2;
    Json array;       ///< its metadata; null for a group
    Json attributes;  ///< with OME's, which version 3 nests under "ome", at the top
};

/// Nothing where the folder has no Zarr metadata.
[[nodiscard]] std::optional<Node> readNode(const std::filesystem::path& folder);

/// Null where `object` is no object or has no such member.
[[nodiscard]] const Json& member(const Json& object, const char* key);

/// Empty where the member is missing or no string.
[[nodiscard]] std::string textMember(const Json& object, const char* key);

/// Fails unless the member is a list of whole numbers.
[[nodiscard]] std::vector<int64_t> integersMember(const Json& object, const char* key);

}  // namespace lucivox::zarr
