#pragma once

// What the engine assumes of a plugin that leaves an optional member out.

#include <lucivox/kernels/block.hpp>

namespace lucivox {

template <class Plugin>
constexpr Look lookOf() {
    if constexpr (requires { Plugin::look; }) {
        return Plugin::look;
    } else {
        return Look::Projection;
    }
}

/// Whether the engine walks its rays.
template <class Plugin>
inline constexpr bool isWalked = requires { typename Plugin::Ray; };

/// How many samples are fetched together. Fewer suit a rule that ends rays early.
template <class Rule>
constexpr int runOf() {
    if constexpr (requires { Rule::run; }) {
        static_assert(Rule::run >= 1 && Rule::run <= longestRun);
        return Rule::run;
    } else {
        return lookOf<Rule>() == Look::Matter ? 3 : longestRun;
    }
}

template <class Plugin>
inline constexpr bool hasPanels = requires(const Plugin& plugin) { Int2{plugin.panels()}; };

struct VoxelField;

template <class Plugin>
inline constexpr bool reconstructs = requires(const Plugin& plugin, const VoxelField& field,
                                              Real3 at) { plugin.reconstruct(field, at); };

/// A plugin's own reconstruction may give any value, unless it promises to blend nearby voxels.
template <class Plugin>
inline constexpr bool blocksBoundSamples =
    !reconstructs<Plugin> || requires { Plugin::reconstructsWithinTwoVoxels; };

template <class Plugin>
inline constexpr bool usesMap =
    blocksBoundSamples<Plugin> &&
    (isWalked<Plugin> ||
     requires(const Plugin& plugin, const Block& block) { plugin.ignores(block); });

template <class Rule, class Ray>
LUCIVOX_KERNEL Mask unfinished(const Rule& rule, const Ray& ray) {
    if constexpr (requires { rule.done(ray); }) {
        return !Mask(rule.done(ray));
    } else {
        return true;
    }
}

template <class Rule, class Ray>
LUCIVOX_KERNEL Real slackOf(const Rule& rule, const Ray& ray) {
    if constexpr (requires { rule.slack(ray); }) {
        return rule.slack(ray);
    } else {
        return 1.f;
    }
}

/// The extinction with which a sample casts shadows.
template <class Plugin>
LUCIVOX_KERNEL Real obstructionOf(const Plugin& plugin, const auto& sample) {
    if constexpr (requires { plugin.obstruction(sample); }) {
        return plugin.obstruction(sample);
    } else {
        return sample.unlit().extinction;
    }
}

}  // namespace lucivox
