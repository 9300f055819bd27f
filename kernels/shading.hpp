#pragma once

#include <lucivox/kernels/frame.hpp>
#include <lucivox/kernels/schema.hpp>
#include <lucivox/kernels/span.hpp>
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
    LUCIVOX_KERNEL Real3 reflect(const Real3& color, Real towardsLight, Real towardsHalf,
                                 Real strength = 1.f) const {
        return color * (diffuse * strength * towardsLight) +
               specular * strength * pow(towardsHalf, Real(shininess));
    }
};

/// A surface's colour under the scene's lights, with their shadows. `across` times `toNormal` is
/// its normal, or NaN; `cosine` is from that to the eye. `Known` promises a shade volume, and no
/// second light.
template <bool Known>
LUCIVOX_SHARED Real3 underLights(const LightingView& lighting, const Phong& phong,
                                 const Real3& color, const Line& line, Real distance,
                                 const Real3& across, Real toNormal, Real cosine) {
    constexpr float shadeLift = 1.5f;  // in cells: off a surface, it is not in its own shadow
    const Real3& direction = line.direction;
    Real4 reach{1.f, 1.f, 1.f, 1.f};
    if (Known || lighting.hasShade)
        reach =
            fetchColor(lighting.shade, line.at(distance) * lighting.shadeScale +
                                           lighting.shadeOrigin + across * (toNormal * shadeLift));
    Real3 light = color * ((phong.ambient + phong.diffuse * lighting.fill * cosine) * reach.w);
    const auto add = [&](const Real3& towards, const Float3& lightColor, Real share) {
        const Real toLight = saturate(dot(across, towards) * toNormal);
        const Real3 half = towards - direction;
        const Real toHalf = saturate((toLight + cosine) * rsqrt(dot(half, half) + 1e-30f));
        light += phong.reflect(color, toLight, toHalf, select(toLight > 0.f, share, Real(0.f))) *
                 lightColor;
    };
    add(lighting.lightCount == 0 ? -direction : convert<Real>(lighting.directions[0]),
        lighting.colors[0], reach.x);
    if (!Known && lighting.lightCount > 1) {
        // A light that is not there is black.
        add(convert<Real>(lighting.directions[1]), lighting.colors[1], reach.y);
        add(convert<Real>(lighting.directions[2]), lighting.colors[2], reach.z);
    }
    return light;
}

}  // namespace lucivox
