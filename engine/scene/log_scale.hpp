#pragma once

#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// The value `share` of the way along `range`: by ratio if `log` and both ends are above zero.
[[nodiscard]] double valueAlong(glm::dvec2 range, double share, bool log);

/// The inverse of valueAlong().
[[nodiscard]] double shareAlong(glm::dvec2 range, double value, bool log);

/// As TransferFunction::remapped(), on either scale.
[[nodiscard]] TransferFunction stretched(TransferFunction transfer, glm::dvec2 from, glm::dvec2 to,
                                         bool log);

/// With enough points added that straight ramps follow the logarithmic ones within 1/1000.
[[nodiscard]] TransferFunction withLogRamps(TransferFunction transfer);

/// The values above zero that matter, over six decades at most. Fails where there are none.
[[nodiscard]] glm::dvec2 positiveRange(const Volume& volume);

}  // namespace lucivox
