#pragma once

#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

/// Copies one channel of one frame, slab by slab, into a nameless file in $TMPDIR or /var/tmp, from
/// which any region can be read. The result has just that channel and frame.
[[nodiscard]] std::unique_ptr<VolumeSource> spool(VolumeSource& source, int channel, int frame,
                                                  uint64_t memory, Progress& progress);

}  // namespace lucivox
