#include <lucivox/io/stored_info.hpp>

#include <glm/common.hpp>
#include <nlohmann/json.hpp>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

using Json = nlohmann::json;

const std::vector<std::string>& spaceNames() {
    static const std::vector<std::string> names{"unoriented", "file", "ras"};
    return names;
}

Json colorJson(const std::optional<glm::dvec3>& color) {
    return color ? Json{color->x, color->y, color->z} : Json{};
}

std::optional<glm::dvec3> colorFrom(const Json& color) {
    if (color.is_null()) return {};
    const auto [red, green, blue] = color.get<std::array<double, 3>>();
    return glm::clamp(glm::dvec3{red, green, blue}, 0.0, 1.0);
}

}  // namespace

std::string storedInfo(const VolumeInfo& info) {
    Json json{{"space", spaceNames().at(static_cast<size_t>(info.space))},
              {"spacing_known", info.spacingKnown},
              {"length_unit", info.lengthUnit},
              {"slope", info.slope},
              {"intercept", info.intercept},
              {"value_unit", info.valueUnit},
              {"content", choices(Content{}).at(static_cast<size_t>(info.content))},
              {"low_is_bright", info.lowIsBright},
              {"channels", Json::array()}};
    for (int i = 0; i < 12; ++i)
        json["index_to_world"][i / 4][i % 4] = info.indexToWorld[i % 4][i / 4];
    for (const ChannelInfo& channel : info.channelInfo) {
        Json labels = Json::array();
        for (const LabelInfo& label : channel.labels)
            labels.push_back(
                {{"id", label.id}, {"name", label.name}, {"color", colorJson(label.color)}});
        json["channels"].push_back(
            {{"name", channel.name}, {"color", colorJson(channel.color)}, {"labels", labels}});
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void applyStoredInfo(const std::string& json, VolumeInfo& info) {
    const Json stored = Json::parse(json);
    info.space =
        static_cast<WorldSpace>(choose(stored.at("space").get<std::string>(), spaceNames()));
    info.content =
        static_cast<Content>(choose(stored.at("content").get<std::string>(), choices(Content{})));
    stored.at("spacing_known").get_to(info.spacingKnown);
    stored.at("length_unit").get_to(info.lengthUnit);
    stored.at("slope").get_to(info.slope);
    stored.at("intercept").get_to(info.intercept);
    stored.at("value_unit").get_to(info.valueUnit);
    stored.at("low_is_bright").get_to(info.lowIsBright);
    for (int i = 0; i < 12; ++i)
        stored.at("index_to_world").at(i / 4).at(i % 4).get_to(info.indexToWorld[i % 4][i / 4]);
    info.channelInfo.clear();
    for (const Json& channel : stored.at("channels")) {
        info.channelInfo.push_back({channel.at("name"), colorFrom(channel.at("color"))});
        for (const Json& label : channel.at("labels"))
            info.channelInfo.back().labels.push_back(
                {label.at("id"), label.at("name"), colorFrom(label.at("color"))});
    }
}

}  // namespace lucivox
