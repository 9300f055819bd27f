#pragma once

#include <lucivox/scene/transfer_function.hpp>
#include <lucivox/volume/volume.hpp>

namespace lucivox {

/// A transfer function that shows a volume well in 3D, judged from its histogram. It follows the
/// data's scale, in value and in space.
[[nodiscard]] TransferFunction automaticTransfer(const Volume& volume);

/// The values that a slice's grey ramp should span.
[[nodiscard]] glm::dvec2 automaticWindow(const Volume& volume);

/// Whether the file says that it is CT, or its values look like Hounsfield units.
[[nodiscard]] bool isCt(const Volume& volume);

}  // namespace lucivox
