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

/// A surface's colour under the scene's lights, with their shadows. `cosine` is from its normal to
/// the eye.
LUCIVOX_SHARED Real3 underLights(const LightingView& lighting, const Phong& phong,
                                 const Real3& color, const Real3& position, const Real3& normal,
                                 Real cosine, const Real3& direction) {
    Real4 reach{1.f, 1.f, 1.f, 1.f};
    if (lighting.hasShade)
        reach = fetchColor(
            lighting.shade,
            (position + normal * lighting.shadeLift) * lighting.shadeScale + lighting.shadeOrigin);
    Real3 light = color * ((phong.ambient + phong.diffuse * lighting.fill * cosine) * reach.w);
    const auto add = [&](int i, Real share, float atCamera) {
        const Real towards = dot(normal, lighting.directions[i]) + atCamera * cosine;
        const Real3 half = lighting.directions[i] - direction * (1 + atCamera);
        const Real towardsHalf = saturate((towards + cosine) * rsqrt(dot(half, half) + 1e-30f));
        light += phong.reflect(color, towards, towardsHalf) *
                 (lighting.colors[i] * select(towards > 0.f, share, Real(0.f)));
    };
    add(0, reach.x, lighting.atCamera);
    if (lighting.lightCount > 1) {
        // A light that is not there is black.
        add(1, reach.y, 0);
        add(2, reach.z, 0);
    }
    return light;
}

}  // namespace lucivox
