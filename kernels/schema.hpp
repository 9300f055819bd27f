#pragma once

#include <lucivox/kernels/plugin_info.hpp>
#include <lucivox/kernels/texture/views.hpp>

namespace lucivox {

/// One member of a plugin, as users see it. Make it with param().
template <class Owner, class Value>
struct Parameter {
    Value Owner::* member;
    ParameterInfo info;

    [[nodiscard]] constexpr Parameter range(double min, double max) const {
        Parameter changed = *this;
        changed.info.min = static_cast<float>(min);
        changed.info.max = static_cast<float>(max);
        return changed;
    }

    [[nodiscard]] constexpr Parameter unit(ShortText text) const {
        Parameter changed = *this;
        changed.info.unit = text;
        return changed;
    }

    /// Names the values 0, 1, ... of an int or an enum, as in "max|min|mean".
    [[nodiscard]] constexpr Parameter choices(LongText names) const {
        static_assert(isSame<Value, int> || __is_enum(Value), "choices are for ints and enums");
        Parameter changed = *this;
        changed.info.type = ParameterType::Choice;
        changed.info.choices = names;
        return changed;
    }

    /// Shows a Float3 as red, green and blue.
    [[nodiscard]] constexpr Parameter color() const {
        static_assert(isSame<Value, Float3>, "a colour is a Float3");
        Parameter changed = range(0, 1);
        changed.info.type = ParameterType::Color;
        return changed;
    }

    LUCIVOX_KERNEL void write(const auto& plugin, PluginInfo& into) const {
        if (into.parameterCount++ >= PluginInfo::mostParameters) return;
        ParameterInfo& entry = into.parameters[into.parameterCount - 1];
        entry = info;
        entry.offset = static_cast<int>(reinterpret_cast<const Byte*>(&(plugin.*member)) -
                                        reinterpret_cast<const Byte*>(&plugin));
    }
};

template <class Value>
constexpr ParameterType parameterType() {
    if constexpr (isSame<Value, float>) {
        return ParameterType::Number;
    } else if constexpr (isSame<Value, bool>) {
        return ParameterType::Switch;
    } else if constexpr (isSame<Value, TextureView>) {
        return ParameterType::Texture;
    } else if constexpr (isSame<Value, NumberList>) {
        return ParameterType::List;
    } else if constexpr (isSame<Value, Float3>) {
        return ParameterType::Vector;
    } else {
        static_assert(isSame<Value, int> || (__is_enum(Value) && sizeof(Value) == sizeof(int)),
                      "a parameter is a float, int, bool, enum, Float3, NumberList or TextureView");
        return ParameterType::Integer;
    }
}

/// Declares a parameter. Its default is the member's initialiser.
template <class Owner, class Value>
constexpr Parameter<Owner, Value> param(ShortText name, Value Owner::* member, LongText help) {
    return {member, {.name = name, .help = help, .type = parameterType<Value>()}};
}

/// Declares a texture of four floats that the plugin's prepare() fills. By default it has the
/// first layer's size.
template <class Owner>
constexpr Parameter<Owner, TextureView> prepared(TextureView Owner::* member, Int3 size = {}) {
    return {member, {.type = ParameterType::Prepared, .size = size}};
}

template <class Owner>
constexpr Parameter<Owner, TextureView> preparedCubemap(TextureView Owner::* member, int side) {
    return {member, {.type = ParameterType::PreparedCubemap, .size = {side, side, 6}}};
}

/// Parameters that belong together, such as those of a base struct. It may stand for a param().
template <class... Members>
struct ParameterGroup {
    LUCIVOX_KERNEL void write(const auto& /*plugin*/, PluginInfo& /*info*/) const {}
};

template <class First, class... Rest>
struct ParameterGroup<First, Rest...> {
    First first;
    ParameterGroup<Rest...> rest;

    constexpr explicit ParameterGroup(First head, Rest... tail) : first{head}, rest{tail...} {}

    LUCIVOX_KERNEL void write(const auto& plugin, PluginInfo& info) const {
        first.write(plugin, info);
        rest.write(plugin, info);
    }
};

template <class... Members>
constexpr ParameterGroup<Members...> params(Members... members) {
    return ParameterGroup<Members...>{members...};
}

/// What a plugin's describe() returns: its name, a one-line summary, and its parameters.
template <class... Members>
struct Schema {
    ShortText name;
    LongText summary;
    ParameterGroup<Members...> parameters;

    constexpr Schema(ShortText pluginName, LongText line, Members... members)
        : name{pluginName}, summary{line}, parameters{members...} {}
};

}  // namespace lucivox
