#pragma once

// The one header that a render plugin includes.

#include <lucivox/kernels/compositing.hpp>
#include <lucivox/kernels/extreme.hpp>
#include <lucivox/kernels/obstruction.hpp>
#include <lucivox/kernels/pixel.hpp>
#include <lucivox/kernels/preparation.hpp>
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
    info.walked = isWalked<Plugin>;
    info.usesMap = usesMap<Plugin>;
    info.wantsStatistics = requires { Plugin::wantsStatistics; };
    info.partsLayOver = requires { Plugin::partsLayOver; };
    if constexpr (requires { Plugin::samples; }) info.samples = Plugin::samples;
    for (unsigned i = 0; i < sizeof plugin; ++i)
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): padding is never read
        info.defaults.bytes[i] = reinterpret_cast<const Byte*>(&plugin)[i];
}

template <class Plugin>
LUCIVOX_KERNEL void needsKernel(const NeedsArguments& job, Int3 /*at*/) {
    const Plugin& plugin = pluginIn<Plugin>(job.plugin);
    Needs needs{lookOf<Plugin>() == Look::Matter};
    if constexpr (requires { plugin.usesGradients(); }) needs.gradients = plugin.usesGradients();
    if constexpr (hasPanels<Plugin>)
        needs.panels = {max(plugin.panels().x, 1), max(plugin.panels().y, 1)};
    *job.needs = needs;
}

template <class Plugin>
LUCIVOX_KERNEL void prepareKernel(const PrepareArguments& job, GridLanes at) {
    const Plugin& plugin = pluginIn<Plugin>(job.plugin);
    if constexpr (requires(const Preparation& where) { plugin.prepare(where); }) {
        at = at.movedBy(job.first);
        const Real3 place =
            (Real3{toReal(at.x), toReal(at.y), toReal(at.z)} + .5f) / convert<float>(job.size);
        const Real4 texel = plugin.prepare(Preparation{
            job.cubemap ? directionOnFace(at.z, place) : place, job.frame.first,
            reinterpret_cast<const TextureView*>(job.plugin.bytes + job.offset), at.inside});
        if (job.cubemap) {
            storeColor(job.target, inLayer(Vec2{at.x, at.y}, Int(at.z)), texel, at.inside);
        } else {
            storeColor(job.target, Vec3<Int>{at.x, at.y, at.z}, texel, at.inside);
        }
    }
}

template <class Plugin>
LUCIVOX_KERNEL void obstructKernel(const ObstructArguments& job, GridLanes at) {
    if constexpr (lookOf<Plugin>() == Look::Matter && isWalked<Plugin>)
        measureObstruction(pluginIn<Plugin>(job.plugin), job, at.movedBy(job.first));
}

template <class Plugin>
LUCIVOX_KERNEL void classifyKernel(const ClassifyArguments& job, Int3 at) {
    classifyBlock(pluginIn<Plugin>(job.plugin), job, at);
}

template <class Plugin, Variant Kind>
LUCIVOX_KERNEL void renderKernel(const RenderArguments& job, GridLanes at) {
    // Layers that do not mix are drawn one by one, so Many serves as well for one.
    constexpr bool matter = lookOf<Plugin>() == Look::Matter;
    constexpr bool used = Kind == Variant::Single     ? matter
                          : Kind == Variant::Shadowed ? onGpu && matter && isWalked<Plugin>
                                                      : Kind != Variant::Staged || onGpu;
    if constexpr (used && (onlyVariant < 0 || onlyVariant == static_cast<int>(Kind))) {
        if constexpr (hasPanels<Plugin>) {
            renderPanel<Kind>(pluginIn<Plugin>(job.plugin), job, at);
        } else {
            renderPixel<Kind>(pluginIn<Plugin>(job.plugin), job, at);
        }
    }
}

}  // namespace lucivox::detail

/// Makes a struct the plugin of this file.
#define LUCIVOX_PLUGIN(Type)                                                                     \
    LUCIVOX_EXPORT_AS(describe, 1, lucivox::detail::describeKernel<Type>);                       \
    LUCIVOX_EXPORT_AS(needs, 1, lucivox::detail::needsKernel<Type>);                             \
    LUCIVOX_EXPORT_AS(prepare, 1, lucivox::detail::prepareKernel<Type>);                         \
    LUCIVOX_EXPORT_AS(obstruct, 1, lucivox::detail::obstructKernel<Type>);                       \
    LUCIVOX_EXPORT_AS(classify, 1, lucivox::detail::classifyKernel<Type>);                       \
    LUCIVOX_EXPORT_AS(plain, 8, lucivox::detail::renderKernel<Type, lucivox::Variant::Plain>);   \
    LUCIVOX_EXPORT_AS(shadowed, 7,                                                               \
                      lucivox::detail::renderKernel<Type, lucivox::Variant::Shadowed>);          \
    LUCIVOX_EXPORT_AS(staged, 7, lucivox::detail::renderKernel<Type, lucivox::Variant::Staged>); \
    LUCIVOX_EXPORT_AS(paged, 7, lucivox::detail::renderKernel<Type, lucivox::Variant::Paged>);   \
    LUCIVOX_EXPORT_AS(single, 6, lucivox::detail::renderKernel<Type, lucivox::Variant::Single>); \
    LUCIVOX_EXPORT_AS(many, 8, lucivox::detail::renderKernel<Type, lucivox::Variant::Many>)
