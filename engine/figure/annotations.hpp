#pragma once

#include <lucivox/figure/overlay.hpp>
#include <lucivox/kernels/plugin_info.hpp>
#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// The marks that a loaded scene's annotations ask for. `step` is the time stamp's time step.
[[nodiscard]] Overlay annotationsOf(const Scene& scene, const Camera& camera, Look look, int step);

/// Where a unit direction points: "R", or "AS" between two axes; "−X" where there is no patient.
[[nodiscard]] std::string directionName(const glm::dvec3& direction, WorldSpace space);

/// A world length with its unit, such as "500 µm" for half a millimetre.
[[nodiscard]] std::string lengthText(double length, const VolumeInfo& info);

}  // namespace lucivox
