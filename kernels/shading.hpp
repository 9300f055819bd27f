#pragma once

#include <lucivox/kernels/lanes.hpp>
#include <lucivox/kernels/schema.hpp>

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

}  // namespace lucivox
