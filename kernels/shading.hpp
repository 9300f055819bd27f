#pragma once

#include <lucivox/kernels/frame.hpp>
#include <lucivox/kernels/schema.hpp>
#include <lucivox/kernels/voxel_fetch.hpp>

namespace lucivox {

/// How a surface answers light.
struct Phong {
    float ambient = .3f, diffuse = .7f, specular = .2f, shininess = 20;

    static constexpr auto parameters() {
        return params(
            param("ambient", &Phong::ambient, "Light that comes from everywhere").range(0, 2),
            param("diffuse", &Phong::diffuse, "Light that fades as a surface turns away")
                .range(0, 2),
            param("specular", &Phong::specular, "The strength of highlights").range(0, 2),
            param("shininess", &Phong::shininess, "How tight highlights are").range(1, 200));
    }

    /// Under one light, given the cosines from the normal to the light and to the half vector.
    LUCIVOX_KERNEL Real3 reflect(const Real3& color, Real towardsLight, Real towardsHalf) const {
        return color * (diffuse * towardsLight) + specular * pow(towardsHalf, Real(shininess));
    }
};

/// A surface's colour under the scene's lights, or the camera's where it has none, with shadows.
LUCIVOX_SHARED Real3 underLights(const LightingView& lighting, const Phong& phong,
                                 const Real3& color, const Real3& position, const Real3& normal,
                                 const Real3& direction) {
    Real4 reach{1.f, 1.f, 1.f, 1.f};
    if (lighting.hasShade)
        reach = fetchColor(
            lighting.shade,
            (position + normal * lighting.shadeLift) * lighting.shadeScale + lighting.shadeOrigin);
    const Real cosine = max(-dot(normal, direction), 0.f);
    if (lighting.lightCount == 0)
        return (color * phong.ambient + phong.reflect(color, cosine, cosine)) * reach.w;
    Real3 light = color * ((phong.ambient + phong.diffuse * lighting.fill * cosine) * reach.w);
    const auto add = [&](int i, Real share) {
        const Real towards = max(dot(normal, lighting.directions[i]), 0.f);
        const Real towardsHalf =
            saturate(dot(normal, normalize(lighting.directions[i] - direction)));
        light += phong.reflect(color, towards, select(towards > 0.f, towardsHalf, Real(0.f))) *
                 (lighting.colors[i] * share);
    };
    // Outside the loop, what depends only on the ray is worked out once for it.
    add(0, reach.x);
    for (int i = 1; i < lighting.lightCount; ++i) add(i, i == 1 ? reach.y : reach.z);
    return light;
}

}  // namespace lucivox
