#pragma once

#include <lucivox/scene/scene.hpp>

#include "command_line.hpp"

namespace lucivox::cli {

/// The flags that change layers, as typed.
struct LayerFlags {
    struct Use {
        std::string flag, text;
        std::string layer;  ///< what the last --layer before it said; empty for all
    };
    std::vector<Use> uses;
};

void declareLayerFlags(Command& command, LayerFlags& flags);

/// The presets and label tables that the flags name by a file.
[[nodiscard]] std::vector<std::string> filesNamedBy(const LayerFlags& flags);

/// Applies what must be known before the volumes are read, and reads the files that flags name.
void applyBeforeLoading(const LayerFlags& flags, Scene& scene);

/// Applies the rest, in an order of its own, so that the order typed does not matter.
void applyAfterLoading(const LayerFlags& flags, Scene& scene);

}  // namespace lucivox::cli
