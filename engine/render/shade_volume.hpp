#pragma once

#include <lucivox/plugin/render_plugin.hpp>
#include <lucivox/render/paging.hpp>

namespace lucivox {

/// The scene's lights as kernels take them. Shadows without any get one from above.
[[nodiscard]] LightingView lightingView(const Scene& scene);

/// The most that makeShadeVolume() takes while it works.
[[nodiscard]] inline uint64_t shadeVolumeBytes(const Lighting& lighting) {
    const uint64_t legs = lighting.shadows ? std::max<size_t>(lighting.lights.size(), 1) : 0;
    return (4 + 2 * legs + (lighting.occlusion > 0 ? 2 : 0)) * 133 * 133 * 133;
}

/// Works out how much light reaches each cell of a coarse grid over the scene, and puts that
/// texture into `frame.lighting`. It does not depend on the camera.
[[nodiscard]] std::shared_ptr<const Texture> makeShadeVolume(
    Workshop& workshop, const RenderPlugin& plugin, const ParameterBlock& arguments,
    const Lighting& lighting, const Paging& paging, FrameView& frame);

}  // namespace lucivox
