#pragma once

#include <lucivox/plugin/render_plugin.hpp>
#include <lucivox/render/paging.hpp>

namespace lucivox {

/// Reads the textures that a plugin's parameters name, fills those that it prepares, and puts
/// their views into `arguments`.
[[nodiscard]] std::vector<std::shared_ptr<const Texture>> makePluginTextures(
    Workshop& workshop, const RenderPlugin& plugin, const ParameterValues& values,
    const Paging& paging, const FrameView& frame, ParameterBlock& arguments);

}  // namespace lucivox
