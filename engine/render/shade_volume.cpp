#include <lucivox/render/shade_volume.hpp>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include <lucivox/render/preparation.hpp>
#include <lucivox/render/scene_space.hpp>
#include <lucivox/scene/framing.hpp>

namespace lucivox {

LightingView lightingView(const Scene& scene) {
    std::vector<Light> lights = scene.lighting.lights;
    LightingView view{};
    if (scene.lighting.shadows && lights.empty()) {
        // The camera's light fills in, so that no side is dark as the scene turns.
        lights = {{keyLightDirection(scene), glm::dvec3{.75}}};
        view.fill = .45f;
    }
    if (lights.empty()) view.colors[0] = {1, 1, 1};
    for (const Light& light : lights) {
        view.directions[view.lightCount] = toFloat3(normalize(light.direction));
        view.colors[view.lightCount++] = toFloat3(light.color);
    }
    return view;
}

std::shared_ptr<const Texture> makeShadeVolume(Workshop& workshop, const RenderPlugin& plugin,
                                               const ParameterBlock& arguments,
                                               const Lighting& lighting, const Paging& paging,
                                               FrameView& frame) {
    constexpr float cellsAcross = 128;
    constexpr int margin = 2;
    const Float3 reach = frame.reach;
    const float cell = std::max(2 * std::max({reach.x, reach.y, reach.z}) / cellsAcross, 1.f);
    const Int3 size = perAxis(
        [&](float half) { return static_cast<int>(std::ceil(2 * half / cell)) + 2 * margin; },
        reach);
    LightingView& view = frame.lighting;
    view.shadeScale = 1 / cell;
    view.shadeOrigin = convert<float>(size) * .5f;

    const auto filled = [&](std::string_view what, TexelFormat format, const auto& fill) {
        return workshop.texture(what, [&] {
            const Surface surface{
                Array{workshop.device, ArrayDesc::plain3D(size, format).withLoadStore()}};
            fill(surface.view());
            return Texture{surface.array(), SamplerDesc::interpolating(format)};
        });
    };
    auto depths = filled("obstruction", {TexelType::U16, 1}, [&](SurfaceView target) {
        paging.run({{}, size}, [&](const Paging::Part& part) {
            launch(plugin.kernel("obstruct"), part.size,
                   ObstructArguments{frame, part.first, target, arguments});
        });
    });
    ShadeArguments job{.depths = depths->view(),
                       .lighting = view,
                       .shadows = lighting.shadows,
                       .occlusion = static_cast<float>(lighting.occlusion)};
    std::vector<std::shared_ptr<const Texture>> legs;
    for (int light = 0; lighting.shadows && light < view.lightCount; ++light) {
        legs.push_back(filled("shadow legs", {TexelType::U16, 1}, [&](SurfaceView target) {
            launch(workshop.kernels.kernel("measureLegs"), size,
                   LegArguments{depths->view(), target, view.directions[light]});
        }));
        job.legs[light] = legs.back()->view();
    }
    if (lighting.occlusion == 0) depths.reset();
    auto shade = filled("shade", {TexelType::U8, 4}, [&](SurfaceView target) {
        job.shade = target;
        launch(workshop.kernels.kernel("castShade"), size, job);
    });
    view.hasShade = true;
    view.shade = shade->view();
    return shade;
}

}  // namespace lucivox
