#pragma once

// The one header that a render plugin includes.

#include <lucivox/kernels/compositing.hpp>
#include <lucivox/kernels/pixel.hpp>
#include <lucivox/kernels/schema.hpp>

namespace lucivox::detail {

/// The Variant to compile, by number, when only one is needed.
#ifdef LUCIVOX_VARIANT
inline constexpr int onlyVariant = LUCIVOX_VARIANT;
#else
inline constexpr int onlyVariant = -1;
#endif

template <class Plugin>
LUCIVOX_KERNEL const Plugin& pluginIn(const ParameterBlock& block) {
    static_assert(sizeof(Plugin) <= sizeof(ParameterBlock) && __is_trivially_copyable(Plugin),
                  "a plugin is a plain struct of at most 256 bytes");
    return *reinterpret_cast<const Plugin*>(block.bytes);
}

template <class Plugin>
LUCIVOX_KERNEL void describeKernel(const DescribeArguments& job, Int3 /*at*/) {
    PluginInfo& info = *job.info;
    const Plugin plugin{};
    constexpr auto schema = Plugin::describe();
    info.version = renderInterfaceVersion;
    info.parameterCount = 0;
    info.name = schema.name;
    info.summary = schema.summary;
    schema.parameters.write(plugin, info);
    info.look = lookOf<Plugin>();
    info.usesMap = usesMap<Plugin>;
    if constexpr (requires { Plugin::samples; }) info.samples = Plugin::samples;
    for (unsigned i = 0; i < sizeof plugin; ++i)
        info.defaults.bytes[i] = reinterpret_cast<const Byte*>(&plugin)[i];
}

template <class Plugin>
LUCIVOX_KERNEL void classifyKernel(const ClassifyArguments& job, Int3 at) {
    classifyBlock(pluginIn<Plugin>(job.plugin), job, at);
}

template <class Plugin, Variant Kind>
LUCIVOX_KERNEL void renderKernel(const RenderArguments& job, GridLanes at) {
    if constexpr (onlyVariant < 0 || onlyVariant == static_cast<int>(Kind))
        renderPixel<Kind>(pluginIn<Plugin>(job.plugin), job, at);
}

}  // namespace lucivox::detail

/// Makes a struct the plugin of this file.
#define LUCIVOX_PLUGIN(Type)                                                                  \
    LUCIVOX_EXPORT_AS(describe, lucivox::detail::describeKernel<Type>);                       \
    LUCIVOX_EXPORT_AS(classify, lucivox::detail::classifyKernel<Type>);                       \
    LUCIVOX_EXPORT_AS(plain, lucivox::detail::renderKernel<Type, lucivox::Variant::Plain>);   \
    LUCIVOX_EXPORT_AS(single, lucivox::detail::renderKernel<Type, lucivox::Variant::Single>); \
    LUCIVOX_EXPORT_AS(many, lucivox::detail::renderKernel<Type, lucivox::Variant::Many>)
