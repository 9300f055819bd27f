#include <lucivox/plugin/parameters.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include <lucivox/io/text.hpp>
#include <lucivox/scene/scene_file.hpp>

namespace lucivox {
namespace {

constexpr double unbounded = 1e38;
constexpr double shortestStep = 1.0 / 64;

/// The double that prints as the float does: 0.3, not 0.30000001192.
double widened(float value) { return *toNumber(fmt::format("{}", value)); }

template <class T>
T readAt(const ParameterBlock& block, int offset) {
    T value;
    std::memcpy(&value, block.bytes + offset, sizeof value);
    return value;
}

template <class T>
void writeAt(ParameterBlock& block, int offset, T value) {
    std::memcpy(block.bytes + offset, &value, sizeof value);
}

ParameterValue unpack(const ParameterSpec& spec, const ParameterBlock& block) {
    const int at = *spec.offset;
    const auto number = [&](int index) { return widened(readAt<float>(block, at + 4 * index)); };
    switch (spec.type) {
        case ParameterType::Number: return number(0);
        case ParameterType::Integer: return static_cast<double>(readAt<int>(block, at));
        case ParameterType::Switch: return readAt<bool>(block, at);
        case ParameterType::Choice:
            if (const auto index = readAt<unsigned>(block, at); index < spec.choices.size())
                return spec.choices[index];
            fail("its default is not one of its choices");
        case ParameterType::Texture: return std::string{};
        case ParameterType::List: {
            std::vector<double> numbers(std::clamp(readAt<int>(block, at), 0, NumberList::most));
            for (int i = 0; i < std::ssize(numbers); ++i) numbers[i] = number(1 + i);
            return numbers;
        }
        default: return std::vector{number(0), number(1), number(2)};
    }
}

void pack(const ParameterSpec& spec, const ParameterValue& value, ParameterBlock& block) {
    const int at = *spec.offset;
    switch (spec.type) {
        case ParameterType::Number: return writeAt<float>(block, at, std::get<double>(value));
        case ParameterType::Integer: return writeAt<int>(block, at, std::get<double>(value));
        case ParameterType::Switch: return writeAt(block, at, std::get<bool>(value));
        case ParameterType::Choice:
            return writeAt<int>(block, at, choose(std::get<std::string>(value), spec.choices));
        case ParameterType::Texture: return;
        case ParameterType::List: {
            const auto& numbers = std::get<std::vector<double>>(value);
            NumberList list{static_cast<int>(numbers.size())};
            std::ranges::copy(numbers, list.values);
            return writeAt(block, at, list);
        }
        default:
            for (int i = 0; i < 3; ++i)
                writeAt<float>(block, at + 4 * i, std::get<std::vector<double>>(value)[i]);
    }
}

ParameterSpec specOf(const ParameterInfo& info, const ParameterBlock& defaults) {
    ParameterSpec spec{info.name.letters, info.help.letters, info.unit.letters, info.type};
    if (info.min > -unbounded) spec.min = widened(info.min);
    if (info.max < unbounded) spec.max = widened(info.max);
    for (const auto choice : split(info.choices.letters, "|")) spec.choices.emplace_back(choice);
    spec.offset = info.offset;
    spec.initial = withContext(spec.name, [&] { return spec.checked(unpack(spec, defaults)); });
    return spec;
}

std::optional<bool> toSwitch(const std::string& text) {
    const std::string word = lowerCase(trim(text));
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
    return {};
}

}  // namespace

std::string formatValue(const ParameterValue& value) {
    if (const auto* numbers = std::get_if<std::vector<double>>(&value))
        return fmt::format("{}", fmt::join(*numbers, ","));
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::string ParameterSpec::expectation() const {
    const std::string range = min && max ? fmt::format(" from {} to {}", *min, *max)
                              : min      ? fmt::format(" of {} or more", *min)
                              : max      ? fmt::format(" up to {}", *max)
                                         : "";
    switch (type) {
        case ParameterType::Number: return "a number" + range;
        case ParameterType::Integer: return "a whole number" + range;
        case ParameterType::Switch: return "true or false";
        case ParameterType::Choice: return fmt::format("{}", fmt::join(choices, ", "));
        case ParameterType::Texture: return "a volume file";
        case ParameterType::List: return fmt::format("up to {} numbers{}", NumberList::most, range);
        default: return "three numbers" + range;
    }
}

ParameterValue ParameterSpec::checked(const ParameterValue& given) const {
    // Everything goes through its text, so that a flag and a scene file obey one rule.
    const std::string text = formatValue(given);
    if (type == ParameterType::Texture)
        return text.empty() || text.starts_with(filePrefix) ? text : std::string{filePrefix} + text;
    if (type == ParameterType::Choice) return choices[choose(trim(text), choices)];
    if (type == ParameterType::Switch) {
        if (const auto on = toSwitch(text)) return *on;
    } else {
        const bool whole = type == ParameterType::Integer,
                   single = whole || type == ParameterType::Number;
        const double limit = whole ? 2e9 : unbounded;
        std::vector<double> numbers;
        for (const auto part : split(text, ", []()"))
            numbers.push_back(toNumber(part).value_or(NAN));
        const auto fits = [&](double number) {
            return number >= min.value_or(-limit) && number <= max.value_or(limit) &&
                   (!whole || number == std::floor(number));
        };
        const bool enough = type == ParameterType::List ? numbers.size() <= NumberList::most
                                                        : numbers.size() == (single ? 1 : 3);
        if (enough && std::ranges::all_of(numbers, fits))
            return single ? ParameterValue{numbers[0]} : numbers;
    }
    fail("expected {}, found {}", expectation(), excerpt(text));
}

PluginSchema::PluginSchema(const PluginInfo& info)
    : name{info.name.letters},
      summary{info.summary.letters},
      look{info.look},
      usesMap{info.usesMap},
      walked{info.walked},
      wantsStatistics{info.wantsStatistics},
      partsLayOver{info.partsLayOver},
      samples{info.samples},
      defaults{info.defaults} {
    if (info.parameterCount > PluginInfo::mostParameters)
        fail("has {} parameters, but the limit is {}", info.parameterCount,
             PluginInfo::mostParameters);
    for (const ParameterInfo& entry : std::span{info.parameters}.first(info.parameterCount)) {
        if (entry.type >= ParameterType::Prepared) {
            prepared.push_back(entry);
        } else {
            parameters.push_back(specOf(entry, defaults));
        }
    }
    parameters.push_back({.name = "step",
                          .help = "The distance between samples; 0 adapts it to the data",
                          .unit = "voxels",
                          .min = 0,
                          .max = 16,
                          .initial = 0.0});
    parameters.push_back({.name = "skipping",
                          .help = "Leap over space that adds nothing to the image",
                          .type = ParameterType::Switch,
                          .initial = true});
    for (const ParameterSpec& spec : parameters)
        if (&parameter(spec.name) != &spec) fail("the parameter name \"{}\" is taken", spec.name);
}

const ParameterSpec& PluginSchema::parameter(const std::string& key) const {
    const auto found = std::ranges::find(parameters, key, &ParameterSpec::name);
    if (found != parameters.end()) return *found;
    std::vector<std::string> names(parameters.size());
    std::ranges::transform(parameters, names.begin(), &ParameterSpec::name);
    fail("{} has no such parameter; {}", name, suggest(key, names));
}

PluginSettings PluginSchema::settings(const ParameterValues& values) const {
    PluginSettings result{defaults};
    for (const auto& entry : values) {
        withContext("params." + entry.first, [&] {
            const ParameterSpec& spec = parameter(entry.first);
            const ParameterValue value = spec.checked(entry.second);
            if (spec.offset) {
                pack(spec, value, result.block);
            } else if (spec.type == ParameterType::Switch) {
                result.skipping = std::get<bool>(value);
            } else if (const double step = std::get<double>(value); step > 0) {
                if (step < shortestStep)
                    fail("is {}, but the shortest step is {}", step, shortestStep);
                result.step = step;
            }
        });
    }
    return result;
}

ParameterValues PluginSchema::accepted(const ParameterValues& values) const {
    ParameterValues kept = values;
    std::erase_if(kept, [&](const auto& entry) {
        try {
            (void)settings({entry});
            return false;
        } catch (const Error&) {
            return true;
        }
    });
    return kept;
}

}  // namespace lucivox
