#pragma once

#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// A coarse copy of a large volume that costs little to read: a level that its file has, or every
/// few of its rows. Nothing where there is no such way.
[[nodiscard]] std::optional<Volume> readPreview(VolumeSource& source, const Layer& layer, int frame,
                                                Progress& progress);

}  // namespace lucivox
